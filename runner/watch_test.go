package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const watchedShop, watchedSlow = "https://forge.test/acme/shop.git", "https://forge.test/acme/slow.git"

// watchWorld is the gateway and the forge of a watcher with two repositories. The slow one never answers.
type watchWorld struct {
	t       *testing.T
	secrets string
	ended   chan error

	mu                       sync.Mutex
	orders                   protocol.WatchOrders
	heard                    protocol.Glances
	mark                     string
	forgeFault, gatewayFault error
	tokens                   []string
	glances                  int
}

func inWatchWorld(t *testing.T, test func(*testing.T, *watchWorld)) {
	synctest.Test(t, func(t *testing.T) {
		w := &watchWorld{t: t, secrets: t.TempDir(), ended: make(chan error, 1), mark: "first", orders: protocol.WatchOrders{Repositories: map[string]protocol.Watched{
			protocol.WatchID(watchedShop): {Numbers: []int{7}}, protocol.WatchID(watchedSlow): {Numbers: []int{1}},
			protocol.WatchID("https://elsewhere.test/not/in-the-task.git"): {Numbers: []int{1}},
		}}}
		w.setToken("one")
		access := &protocol.ForgeAccess{Type: "Gitea", Secret: "reader"}
		pod := &watcher{
			task:       protocol.Task{Watch: []protocol.RepositoryAccess{{URL: watchedSlow, Forge: access}, {URL: watchedShop, Forge: access}}},
			secretsDir: w.secrets, exchange: w.exchange, connect: w.connect,
		}
		go func() { w.ended <- pod.run(t.Context()) }()
		w.after(15*time.Second, func() {})
		test(t, w)
	})
}

func (w *watchWorld) setToken(token string) {
	expect.NoError(w.t, errors.Join(os.MkdirAll(filepath.Join(w.secrets, "reader"), 0o700), os.WriteFile(filepath.Join(w.secrets, "reader", "token"), []byte(token), 0o600)))
}

func (w *watchWorld) exchange(_ context.Context, glances protocol.Glances) (protocol.WatchOrders, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.heard = glances
	return w.orders, w.gatewayFault
}

func (w *watchWorld) connect(_ context.Context, config forge.Config) (forge.Watch, error) {
	if config.RepositoryURL == watchedSlow {
		return forge.Watch{Glance: func(ctx context.Context, _ []int) (map[int]forge.Glance, error) { <-ctx.Done(); return nil, ctx.Err() }}, nil
	}
	expect.Equal(w.t, "the repository", config.RepositoryURL, watchedShop)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tokens = append(w.tokens, config.Credentials.Token)
	return forge.Watch{Glance: func(_ context.Context, numbers []int) (map[int]forge.Glance, error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.glances++; w.forgeFault != nil {
			return nil, fmt.Errorf("request %d: %w", w.glances, w.forgeFault)
		}
		return map[int]forge.Glance{numbers[0]: {Mark: w.mark}}, nil
	}}, nil
}

// after makes a change, lets some time pass, and returns what the gateway has then of the shop and how many glances that took.
func (w *watchWorld) after(period time.Duration, change func()) (protocol.Glanced, int) {
	w.mu.Lock()
	w.glances = 0
	change()
	w.mu.Unlock()
	time.Sleep(period)
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.heard[protocol.WatchID(watchedShop)], w.glances
}

func marked(mark, problem string) protocol.Glanced {
	return protocol.Glanced{Pulls: map[int]protocol.Glance{7: {Mark: mark}}, Problem: problem}
}

func TestWatcherPassesOnAChangeWhileAnotherRepositoryHangs(t *testing.T) {
	inWatchWorld(t, func(t *testing.T, w *watchWorld) {
		seen, _ := w.after(12*time.Second, func() { w.mark = "second" })
		expect.Equal(t, "the glance", seen, marked("second", ""))
		_, glances := w.after(time.Minute, func() {})
		expect.Equal(t, "glances in a minute", glances, 6)
		expect.Equal(t, "sign-ins", w.tokens, []string{"one"})

		seen, glances = w.after(time.Minute, func() { w.orders = protocol.WatchOrders{Repositories: map[string]protocol.Watched{}} })
		if seen.Pulls != nil || glances > 1 {
			t.Errorf("with nothing to watch: %+v after %d glances", seen, glances)
		}
	})
}

func TestWatcherBacksOffAndKeepsItsMarks(t *testing.T) {
	for name, c := range map[string]struct {
		fault   func() error
		atOnce  bool
		problem string
		most    int
	}{
		"down":    {func() error { return errors.New("502") }, false, "does not answer", 10},
		"refused": {func() error { return forge.ErrAccess }, true, "denies access with the Secret reader", 10},
		"hidden":  {func() error { return forge.ErrNotFound }, true, "does not show the repository", 10},
		"limited": {func() error { return &forge.RateLimited{Until: time.Now().Add(11 * time.Minute)} }, true, "rate limit", 0},
	} {
		t.Run(name, func(t *testing.T) {
			inWatchWorld(t, func(t *testing.T, w *watchWorld) {
				early, _ := w.after(12*time.Second, func() { w.forgeFault = c.fault() })
				expect.Equal(t, "told at once", early.Problem != "", c.atOnce)
				told, _ := w.after(2*time.Minute, func() {})
				expect.Contains(t, told.Problem, c.problem)
				late, glances := w.after(8*time.Minute, func() {})
				expect.Equal(t, "the glance", late, marked("first", told.Problem))
				if glances > c.most {
					t.Errorf("%d glances in 8 minutes, want %d at most", glances, c.most)
				}
				healed, _ := w.after(150*time.Second, func() { w.forgeFault = nil })
				expect.Equal(t, "afterwards", healed, marked("first", ""))
			})
		})
	}
}

func TestWatcherFollowsItsSecretAndTheNetworkSettings(t *testing.T) {
	inWatchWorld(t, func(t *testing.T, w *watchWorld) {
		w.after(10*time.Minute, func() { w.forgeFault = forge.ErrAccess })
		seen, _ := w.after(12*time.Second, func() { w.forgeFault = nil; w.setToken("two") })
		expect.Equal(t, "after a rotation", seen, marked("first", ""))
		expect.Equal(t, "sign-ins", w.tokens, []string{"one", "two"})

		seen, _ = w.after(12*time.Second, func() { expect.NoError(t, os.RemoveAll(filepath.Join(w.secrets, "reader"))) })
		expect.Equal(t, "without the Secret", seen, marked("first", "the Secret reader does not exist, or has no keys: it needs the key token"))

		w.after(3*time.Second, func() { w.orders.Problem = "correct the proxy" })
		seen, glances := w.after(12*time.Second, func() { w.setToken("three") })
		expect.Equal(t, "with broken settings", seen, marked("first", "correct the proxy"))
		expect.Equal(t, "glances past the proxy", glances, 0)
	})
}

func TestWatcherEndsWithoutOrders(t *testing.T) {
	inWatchWorld(t, func(t *testing.T, w *watchWorld) {
		w.after(4*time.Minute, func() { w.gatewayFault = errors.New("away") })
		w.after(4*time.Minute, func() { w.gatewayFault = nil })
		expect.Equal(t, "endings after a short outage", len(w.ended), 0)
		w.after(6*time.Minute, func() { w.gatewayFault = errors.New("away") })
		expect.Equal(t, "endings after a long one", len(w.ended), 1)
		expect.Error(t, <-w.ended, "no orders", "away")
	})
}
