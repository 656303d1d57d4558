// Package model is the agent's only way to a model. It adds the key, which the
// agent never sees, and holds the agent to the contract's model and budget.
package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	// maxBodySize bounds one request, and also all that are in flight together.
	maxBodySize = 32 << 20
	maxInFlight = 16
	patience    = time.Minute
)

// Options configure a proxy or a probe.
type Options struct {
	Model     protocol.ResolvedModel
	Key       string
	Transport http.RoundTripper
	// Spent gets the totals so far, after every change and in order. It must not block.
	Spent func(protocol.ModelUsage)
	// Stop ends the agent. It is called at most once, with ErrBudget or a *protocol.Problem.
	Stop func(cause error)
}

type proxy struct {
	provider provider
	meter    *meter
	room     *semaphore.Weighted

	stop    func(error)
	stopped atomic.Pointer[refusal]
}

// NewProxy serves the model's API, at paths relative to its base URL.
func NewProxy(o Options) http.Handler {
	m := &meter{model: o.Model, spent: o.Spent, settled: make(chan struct{})}
	return &proxy{provider: newProvider(o, patience), meter: m, room: semaphore.NewWeighted(maxBodySize), stop: o.Stop}
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if refusal := p.serve(w, r); refusal != nil {
		refusal.write(w, p.provider.model.API)
	}
}

func (p *proxy) serve(w http.ResponseWriter, r *http.Request) *refusal {
	model := p.provider.model
	out := request{route: routes[model.API][r.URL.Path], path: r.URL.Path, header: r.Header}
	if out.route == 0 || r.Method != http.MethodPost {
		return &refusal{http.StatusNotFound, fmt.Sprintf("only POST to the inference routes of the %s API is allowed", model.API)}
	}
	if encoding := strings.Join(r.Header.Values("Content-Encoding"), ","); encoding != "" && encoding != "identity" {
		return &refusal{http.StatusUnsupportedMediaType, "send the body uncompressed"}
	}
	if r.URL.Query().Get("beta") == "true" {
		out.path += "?beta=true"
	}

	tooLarge := &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d MiB", maxBodySize>>20)}
	share := max(r.ContentLength, maxBodySize/maxInFlight)
	if r.ContentLength < 0 {
		share = maxBodySize
	} else if share > maxBodySize {
		return tooLarge
	}
	if err := p.room.Acquire(r.Context(), share); err != nil {
		return p.fail(err)
	}
	defer p.room.Release(share)
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodySize))
	if errors.As(err, new(*http.MaxBytesError)) {
		return tooLarge
	}
	if err == nil {
		out.call, err = inspect(model, body)
	}
	if err != nil {
		return &refusal{http.StatusBadRequest, err.Error()}
	}
	return p.forward(r.Context(), w, out)
}

func (p *proxy) forward(ctx context.Context, w http.ResponseWriter, r request) *refusal {
	var read reading
	charge, finish := func(tokens) {}, func() {}
	if r.route != routeCount {
		ticket, err := p.meter.admit(ctx, r.call)
		if err != nil {
			return p.fail(err)
		}
		defer ticket.settle()
		charge, finish = ticket.charge, func() { ticket.charge(read.total(ticket.estimatedInput)) }
	}
	if refusal := p.stopped.Load(); refusal != nil {
		return refusal
	}

	a, err := p.provider.ask(ctx, r)
	if errors.Is(err, errOversized) {
		read.uncounted = maxAnswerSize
	}
	if errors.Is(err, errAbandoned) || errors.Is(err, errOversized) {
		finish()
	}
	if err != nil {
		return p.fail(err)
	}

	// Each charge comes before the bytes that it is for, since the agent may exit on seeing them.
	key := p.provider.key
	for _, name := range answerHeaders {
		if value := a.header.Get(name); value != "" {
			w.Header().Set(name, string(key.redactAnswer([]byte(value))))
		}
	}
	switch {
	case a.events != nil:
		defer a.events.Close()
		defer finish()
		events := &stream{event: read.event, pass: func(lines []byte) error {
			charge(read.reported)
			if _, err := w.Write(key.redactAnswer(lines)); err != nil {
				return err
			}
			return http.NewResponseController(w).Flush()
		}}
		// Break the agent's connection if the provider's broke, so that half an answer does not pass for a whole one.
		if _, err := io.Copy(events, a.events); err != nil || events.finish() != nil {
			panic(http.ErrAbortHandler)
		}
		return nil
	case a.status < http.StatusMultipleChoices:
		read.whole(a.body)
		finish()
		a.body = key.redactAnswer(a.body)
	default:
		charge(tokens{})
		a.body = key.redact(a.body)
	}
	w.WriteHeader(a.status)
	_, _ = w.Write(a.body) // the agent may have left
	return nil
}

// fail ends the agent too, unless the error concerns only one request.
func (p *proxy) fail(cause error) *refusal {
	r := &refusal{http.StatusBadGateway, cause.Error()}
	problem, isProblem := errors.AsType[*protocol.Problem](cause)
	switch {
	case errors.Is(cause, ErrBudget):
		r.status = http.StatusForbidden
	case !isProblem:
		return r
	case problem.Obstacle != "":
		// The provider's words are for people: some quote a part of the key.
		r = &refusal{http.StatusForbidden, "the provider refused access to the model; the lane's status has the cause"}
	}
	if p.stopped.CompareAndSwap(nil, r) && p.stop != nil {
		p.stop(cause)
	}
	return r
}
