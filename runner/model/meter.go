package model

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// ErrBudget is wrapped by the cause given to Stop when an allowance is used up.
var ErrBudget = errors.New("the model budget is used up")

type spending struct {
	requests int64
	tokens   tokens
}

func (s spending) usage(prices protocol.MicroPrices) protocol.ModelUsage {
	return protocol.ModelUsage{
		Requests:     s.requests,
		InputTokens:  s.tokens.allInput(),
		CachedTokens: s.tokens.cacheRead,
		OutputTokens: s.tokens.output,
		CostMicros:   s.tokens.cost(prices),
	}
}

// exhausted names an allowance that has nothing left.
func exhausted(used protocol.ModelUsage, allowed protocol.Allowance) error {
	reached := func(n, limit int64) bool { return limit > 0 && n >= limit }
	switch {
	case reached(used.InputTokens+used.OutputTokens, allowed.Tokens):
		return fmt.Errorf("%w: no tokens are left", ErrBudget)
	case reached(used.CostMicros, allowed.CostMicros):
		return fmt.Errorf("%w: the limit on cost is reached", ErrBudget)
	case reached(used.Requests, allowed.Requests):
		return fmt.Errorf("%w: no requests are left", ErrBudget)
	}
	return nil
}

// meter keeps a run's totals, and admits requests while its allowance lasts.
type meter struct {
	model protocol.ResolvedModel
	spent func(protocol.ModelUsage)

	mu   sync.Mutex
	used spending
	// held is what the requests in flight are expected to take.
	held spending
	// longest is the largest conversation so far, in tokens.
	longest int64
	// settled is closed, and replaced, when a request ends.
	settled chan struct{}
}

// ticket is one admitted request.
type ticket struct {
	meter          *meter
	estimatedInput int64
	charged        spending
}

// admit waits while the requests in flight may use up the allowance. So they
// arrive before the agent is stopped, and one that fails leaves its share to the next.
func (m *meter) admit(ctx context.Context, c call) (*ticket, error) {
	for {
		t, settled, err := m.tryAdmit(c)
		if settled == nil {
			return t, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-settled:
		}
	}
}

func (m *meter) tryAdmit(c call) (*ticket, <-chan struct{}, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	expected := spending{m.used.requests + m.held.requests, m.used.tokens.plus(m.held.tokens)}
	if err := exhausted(expected.usage(m.model.Prices), m.model.Allowance); err != nil {
		if m.held.requests > 0 {
			return nil, m.settled, nil
		}
		return nil, nil, err
	}
	t := &ticket{meter: m, estimatedInput: estimate(len(c.body))}
	if c.continues {
		t.estimatedInput += m.longest
	}
	m.held.requests++
	m.held.tokens.input += t.estimatedInput
	return t, nil, nil
}

// charge counts the request, with these tokens in all. Totals never go down.
func (t *ticket) charge(total tokens) {
	m, now := t.meter, spending{1, total.atLeast(t.charged.tokens)}
	if now == t.charged {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.used.requests += now.requests - t.charged.requests
	m.used.tokens = m.used.tokens.plus(now.tokens.minus(t.charged.tokens))
	m.longest = max(m.longest, min(now.tokens.allInput()+now.tokens.output, maxCount))
	t.charged = now
	if m.spent != nil {
		m.spent(m.used.usage(m.model.Prices)) // under the lock, to keep them in order
	}
}

func (t *ticket) settle() {
	m := t.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	m.held.requests--
	m.held.tokens.input -= t.estimatedInput
	close(m.settled)
	m.settled = make(chan struct{})
}
