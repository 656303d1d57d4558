package gateway

import (
	"context"
	"sync"
	"time"
)

// lookupTimeout bounds one question to the API server.
const lookupTimeout = 15 * time.Second

// recent remembers answers for a short while, because a package manager opens
// dozens of connections at once. It forgets an error at once.
type recent[K comparable, V any] struct {
	lifetime time.Duration

	mu      sync.Mutex
	answers map[K]func() (V, error)
}

func newRecent[K comparable, V any](lifetime time.Duration) *recent[K, V] {
	return &recent[K, V]{lifetime: lifetime, answers: map[K]func() (V, error){}}
}

// get shares one call of load among those who ask together, so none of them can cancel it.
func (r *recent[K, V]) get(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error) {
	r.mu.Lock()
	answer := r.answers[key]
	if answer == nil {
		answer = sync.OnceValues(func() (V, error) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookupTimeout)
			defer cancel()
			value, err := load(ctx)
			if err != nil {
				r.forget(key)
			} else {
				time.AfterFunc(r.lifetime, func() { r.forget(key) })
			}
			return value, err
		})
		r.answers[key] = answer
	}
	r.mu.Unlock()
	return answer()
}

func (r *recent[K, V]) forget(key K) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.answers, key)
}
