package feedback

import (
	"context"
	"errors"
)

var errBusy = errors.New("too many requests are waiting: try again when one has its answer")

// turnstile lets a few in, lets some more wait, and turns the rest away.
type turnstile struct{ inside, present chan struct{} }

func newTurnstile(inside, waiting int) *turnstile {
	return &turnstile{inside: make(chan struct{}, inside), present: make(chan struct{}, inside+waiting)}
}

func (t *turnstile) enter(ctx context.Context) (leave func(), err error) {
	select {
	case t.present <- struct{}{}:
	default:
		return nil, errBusy
	}
	select {
	case t.inside <- struct{}{}:
		return func() { <-t.inside; <-t.present }, nil
	case <-ctx.Done():
		<-t.present
		return nil, ctx.Err()
	}
}
