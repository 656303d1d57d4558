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
type recent[K comparable, V any] struct{ answers sync.Map }

// get shares one call of load among those who ask together, so none of them can cancel it.
func (r *recent[K, V]) get(ctx context.Context, key K, lifetime time.Duration, load func(context.Context) (V, error)) (V, error) {
	answer, _ := r.answers.LoadOrStore(key, sync.OnceValues(func() (V, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookupTimeout)
		defer cancel()
		value, err := load(ctx)
		if err != nil {
			r.answers.Delete(key)
		} else {
			time.AfterFunc(lifetime, func() { r.answers.Delete(key) })
		}
		return value, err
	}))
	return answer.(func() (V, error))()
}
