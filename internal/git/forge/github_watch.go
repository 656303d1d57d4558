package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// githubRounds gathers the questions of many repositories, and has them answered together.
type githubRounds struct {
	period time.Duration

	mu sync.Mutex
	// next is nil until someone joins it.
	next *githubRound

	// turn is held for a round, and guards the rest. It passes on the earliest start of the next.
	turn    chan time.Time
	glancer *githubGlancer
	asks    []*githubAsk
	grant   grant
}

type githubRound struct {
	asks []*githubAsk
	done chan struct{}
}

func newGitHubRounds(a *api, app *app, period time.Duration) *githubRounds {
	r := &githubRounds{period: period, turn: make(chan time.Time, 1), glancer: newGitHubGlancer(a)}
	if app != nil {
		a.token = func(ctx context.Context) (string, error) { return r.readingToken(ctx, app) }
	}
	r.turn <- time.Time{}
	return r
}

func (r *githubRounds) join(ctx context.Context, ask *githubAsk) (map[int]Glance, error) {
	r.mu.Lock()
	if r.next == nil {
		r.next = &githubRound{done: make(chan struct{})}
		// The round is for the others too. Each of its requests has a time limit.
		go r.run(context.WithoutCancel(ctx), r.next)
	}
	round := r.next
	round.asks = append(round.asks, ask)
	r.mu.Unlock()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-round.done:
		return ask.glances, ask.err
	}
}

func (r *githubRounds) run(ctx context.Context, round *githubRound) {
	time.Sleep(time.Until(<-r.turn))
	following := time.Now().Add(r.period)
	r.mu.Lock()
	r.next, r.asks = nil, round.asks
	r.mu.Unlock()
	r.glancer.answer(ctx, round.asks)
	close(round.done)
	r.turn <- following
}

// readingToken is good for all of an installation's repositories, and can change nothing. To name
// the repositories would lose the token for all of them when the App is taken off one.
func (r *githubRounds) readingToken(ctx context.Context, app *app) (string, error) {
	if time.Until(r.grant.Expires) > renewBefore {
		return r.grant.Token, nil
	}
	type installation struct {
		ID          int64
		Permissions map[string]string
	}
	var found installation
	var err error
	for _, ask := range r.asks {
		if found, err = call[installation](ctx, app.api, http.MethodGet, ask.site.resource()+"/installation", nil); !errors.Is(err, ErrNotFound) {
			break
		}
	}
	if err != nil {
		return "", fmt.Errorf("finding the App's installation: %w", err)
	}
	// To ask for a permission that the installation lacks is an error.
	wanted := fields{"metadata": "read"}
	for _, name := range []string{"contents", "pull_requests", "checks", "statuses", "merge_queues"} {
		if found.Permissions[name] != "" {
			wanted[name] = "read"
		}
	}
	r.grant, err = call[grant](ctx, app.api, http.MethodPost, fmt.Sprintf("/app/installations/%d/access_tokens", found.ID), map[string]fields{"permissions": wanted})
	if err != nil {
		return "", fmt.Errorf("getting the App's token: %w", err)
	}
	return r.grant.Token, nil
}
