package runner

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/proxy"
)

const (
	// exchangeInterval is between two calls of the gateway, and glanceInterval between two looks at a repository.
	exchangeInterval, glanceInterval = 2 * time.Second, 10 * time.Second
	// watcherPatience is how long the watcher goes on without orders.
	watcherPatience = 5 * time.Minute
)

// watcher looks at each repository in a goroutine of its own, so that none waits for another.
type watcher struct {
	task       protocol.Task
	secretsDir string
	exchange   func(context.Context, protocol.Glances) (protocol.WatchOrders, error)
	connect    func(context.Context, forge.Config) (forge.Watch, error)

	mu      sync.Mutex
	orders  protocol.WatchOrders
	glances protocol.Glances
	// transports are shared, because each idle connection may hold one of the pod's tunnels, and so that rounds can be.
	transports map[forgeRoute]http.RoundTripper
}

// Watch is the watcher's pod. It runs until it is stopped, or the gateway no longer knows it.
func Watch(ctx context.Context) error {
	task, err := protocol.DecodeTask(os.Getenv(protocol.TaskVariable))
	if err != nil {
		return err
	}
	store := newStore(task)
	store.Patience = 0 // the next exchange is the retry
	// On GitHub repositories share rounds. Those are a little slower than the glances, so that no repository misses one.
	forges := &forge.Watcher{Period: glanceInterval + glanceInterval/20}
	return (&watcher{task: task, secretsDir: protocol.SecretsDir, exchange: store.Glanced, connect: forges.Watch}).run(ctx)
}

func (w *watcher) run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	w.glances, w.transports = protocol.Glances{}, map[forgeRoute]http.RoundTripper{}
	for i, repo := range w.task.Watch {
		running.Go(func() {
			// Spread over the period, since forges limit how many requests may be under way.
			if pause(ctx, glanceInterval*time.Duration(i)/time.Duration(len(w.task.Watch))) {
				(&watchedRepository{watcher: w, access: repo, id: protocol.WatchID(repo.URL)}).run(ctx)
			}
		})
	}
	for answered, failing := time.Now(), false; ; {
		err := w.report(ctx)
		switch {
		case err == nil:
			answered = time.Now()
		case time.Since(answered) > watcherPatience:
			return fmt.Errorf("the gateway has given no orders for %s: %w", watcherPatience, err)
		case !failing:
			log.Printf("waiting for the gateway: %v", err)
		}
		if failing = err != nil; !pause(ctx, exchangeInterval) {
			return nil
		}
	}
}

// report trades the glances for new orders.
func (w *watcher) report(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	w.mu.Lock()
	glances := w.glances.Within(protocol.WatchList{Repositories: w.orders.Repositories})
	w.mu.Unlock()
	orders, err := w.exchange(ctx, glances)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.orders = orders
	return nil
}

// forgeRoute is all that decides how a forge is reached.
type forgeRoute struct {
	network protocol.Network
	ca      string
}

func (w *watcher) transport(route forgeRoute) http.RoundTripper {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.transports[route] == nil {
		w.transports[route] = proxy.New(w.task, route.network, nil).ForgeTransport(route.ca)
	}
	return w.transports[route]
}

// pause reports whether the time has passed before the context ended.
func pause(ctx context.Context, period time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(period):
	}
	return ctx.Err() == nil
}
