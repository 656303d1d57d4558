//go:build e2e

package chaos

import (
	"slices"
	"strconv"
	"sync"
	"testing"

	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// witness remembers every state of every lane, and all Evidence, by namespace.
// It misses only what comes and goes while it reconnects to the API server.
type witness struct {
	mu       sync.Mutex
	lanes    map[string][]invariants.Lane
	evidence map[string][]invariants.Evidence
}

func watch(t *testing.T) *witness {
	w := &witness{lanes: map[string][]invariants.Lane{}, evidence: map[string][]invariants.Evidence{}}
	config, kinds := fixture.Connection(t)
	informers, err := cache.New(config, cache.Options{Scheme: kinds})
	expect.NoError(t, err)
	for kind, handler := range map[client.Object]toolscache.ResourceEventHandlerFuncs{
		&v1alpha1.Evidence{}: {AddFunc: func(o any) { w.sawEvidence(o.(*v1alpha1.Evidence)) }},
		&v1alpha1.AgentLane{}: {
			AddFunc:    func(o any) { w.sawLane(o.(*v1alpha1.AgentLane), false) },
			UpdateFunc: func(_, o any) { w.sawLane(o.(*v1alpha1.AgentLane), false) },
			DeleteFunc: func(o any) {
				if missed, ok := o.(toolscache.DeletedFinalStateUnknown); ok {
					o = missed.Obj
				}
				w.sawLane(o.(*v1alpha1.AgentLane), true)
			},
		},
	} {
		informer, err := informers.GetInformer(t.Context(), kind)
		expect.NoError(t, err)
		_, err = informer.AddEventHandler(handler)
		expect.NoError(t, err)
	}
	stopped := make(chan error)
	go func() { stopped <- informers.Start(t.Context()) }()
	t.Cleanup(func() { expect.NoError(t, <-stopped) })
	if !informers.WaitForCacheSync(t.Context()) {
		t.Fatal("the watch did not start")
	}
	return w
}

func (w *witness) sawLane(lane *v1alpha1.AgentLane, deleted bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	lanes := w.lanes[lane.Namespace]
	i := slices.IndexFunc(lanes, func(l invariants.Lane) bool { return l.UID == lane.UID })
	if i < 0 {
		i, lanes = len(lanes), append(lanes, invariants.Lane{Namespace: lane.Namespace, Name: lane.Name, UID: lane.UID})
	}
	lanes[i].States = append(lanes[i].States, invariants.State{Version: version(lane), LaneStatus: lane.Status})
	lanes[i].Deleted = deleted
	w.lanes[lane.Namespace] = lanes
}

func (w *witness) sawEvidence(e *v1alpha1.Evidence) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.evidence[e.Namespace] = append(w.evidence[e.Namespace], invariants.Evidence{Version: version(e), EvidenceSpec: e.Spec})
}

func (w *witness) testify(namespace string) invariants.Record {
	w.mu.Lock()
	defer w.mu.Unlock()
	return invariants.Record{Lanes: slices.Clone(w.lanes[namespace]), Evidence: slices.Clone(w.evidence[namespace])}
}

func version(object client.Object) uint64 {
	// Anything but a number becomes 0, at which nothing is proved.
	n, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return n
}
