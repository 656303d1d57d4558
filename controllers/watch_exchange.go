package controllers

import (
	"context"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// exchangeInterval is how often a workspace's list is traded for its watcher's glances.
const exchangeInterval = 2 * time.Second

// Watch says what a workspace's watcher is to look at, and returns what it has seen.
func (g *Gateway) Watch(ctx context.Context, workspace string, list protocol.WatchList) (report protocol.WatchReport, err error) {
	anyLane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: workspace}}
	err = g.read(ctx, anyLane, patience, func(ctx context.Context, store *gatewayclient.Client) (err error) {
		report, err = store.Watch(ctx, list)
		return err
	})
	return report, err
}

// watches has the hints of all workspaces in memory. Each workspace calls the gateway
// from a goroutine of its own, and never with the lock held, so nothing waits for that.
type watches struct {
	call func(ctx context.Context, workspace string, list protocol.WatchList) (protocol.WatchReport, error)

	mu     sync.Mutex
	states map[string]*watchState
	// lanes is the lane controller's queue, once that has started.
	lanes workqueue.TypedRateLimitingInterface[ctrl.Request]
}

// wakeLanes is a source of the lane controller, which looks at every lane once it has started.
func (w *watches) wakeLanes(_ context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lanes = queue
	return nil
}

func (w *watches) hint(lane *v1alpha1.AgentLane) gate.Hint {
	w.mu.Lock()
	defer w.mu.Unlock()
	if state := w.states[lane.Namespace]; state != nil {
		return state.hints[lane.UID].shown
	}
	return gate.Hint{}
}

func (w *watches) silent(workspace string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	state := w.states[workspace]
	return state != nil && state.silent(time.Now())
}

// set starts or changes a workspace's watch. One whose plan has no lanes ends by itself, as all do with the context.
func (w *watches) set(ctx context.Context, workspace string, plan watchPlan, pod types.UID, podProblem string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	state := w.states[workspace]
	if state == nil {
		if len(plan.lanes) == 0 {
			return
		}
		state = &watchState{}
		w.states[workspace] = state
		go w.exchange(ctx, workspace, state)
	}
	if len(state.plan.list) == 0 {
		state.heard = time.Now() // until now there was nothing to hear
	}
	state.plan, state.pod, state.podProblem = plan, pod, podProblem
}

func (w *watches) exchange(ctx context.Context, workspace string, state *watchState) {
	ticks := time.NewTicker(exchangeInterval)
	defer ticks.Stop()
	for w.exchangeOnce(ctx, workspace, state) {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
	}
}

func (w *watches) exchangeOnce(ctx context.Context, workspace string, state *watchState) (again bool) {
	w.mu.Lock()
	list, ending := state.list(), len(state.plan.lanes) == 0
	w.mu.Unlock()

	var report protocol.WatchReport
	var err error
	// The last list has no pod, and clears the store. If that fails, the gateway's sweep does it.
	if list.Pod != "" || ending {
		report, err = w.call(ctx, workspace, list)
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil && !state.cutOff && ctx.Err() == nil {
		ctrl.Log.Error(err, "Could not ask the gateway for the watcher's glances", "workspace", workspace)
	}
	if ending && len(state.plan.lanes) == 0 {
		delete(w.states, workspace)
		return false
	}
	state.cutOff = err != nil
	for _, name := range state.absorb(report, time.Now()) {
		if w.lanes != nil {
			w.lanes.Add(ctrl.Request{NamespacedName: types.NamespacedName{Namespace: workspace, Name: name}})
		}
	}
	return true
}
