package gate_test

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is a cluster with one moving lane. This file plays the controller,
// world_pods_test.go and world_checks_test.go the runner, and
// world_people_test.go users and admission.
//
// Each action lets the controller come to rest, unless stop was called. Every
// decision and write is held to invariants_test.go and oracle_test.go, so a
// scenario asserts only what is particular to it.
type world struct {
	// heldOut stands for the content of the held-out tests.
	heldOut string
	// oldRunner lists no tests, as an earlier release did not.
	oldRunner bool
	t         tester
	now       time.Time

	lane *v1alpha1.AgentLane
	// contracts are all that were ever written, and deleted names those that are gone.
	contracts []v1alpha1.BackpressureContract
	deleted   map[string]bool
	evidence  []v1alpha1.Evidence
	pods      []*pod
	events    []gate.Event
	pins      signature.Pins
	// peers are the workspace's other lanes.
	peers []v1alpha1.AgentLane

	// tip is where the ref stands, bases holds what each commit says, and head is the branch's change.
	tip   string
	bases map[string]tree
	head  tree
	// tips are the commits that the ref has gained, oldest first.
	tips []string
	// pull is nil unless the lane may stay with its pull request, and hint is what the watcher last said of it.
	pull *pull
	hint gate.Hint

	// tag is what every image's name stands for.
	tag string

	// hasty leaves out two checks that take half of a walk's time: deciding twice, and the status' schema.
	hasty   bool
	stopped bool
	// writesLeft is how many writes the controller lives to make, or negative for all.
	writesLeft int
	recheck    time.Time
	// refusal, if set, is the answer to creating a pod.
	refusal *gate.Pod

	truth truth
}

const (
	repositoryURL = "https://git.example.com/acme/shop.git"
	baseCommit    = "1111111111111111111111111111111111111111"
	requester     = "author"
)

func shopContract() v1alpha1.BackpressureContract {
	return v1alpha1.BackpressureContract{
		ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "shop"},
		Spec: v1alpha1.ContractSpec{
			Repositories: []v1alpha1.Repository{{URL: repositoryURL, Credentials: &v1alpha1.SecretReference{Name: "read"}}},
			Image:        "node:24",
			Agents:       []v1alpha1.Agent{{Name: "codemod", Harness: v1alpha1.HarnessCustom, Command: v1alpha1.Command{"codemod"}}},
			Policy: v1alpha1.Policy{
				Forbid:  []v1alpha1.ForbidRule{{Name: "frozen", Paths: []v1alpha1.Glob{"src/legacy/**"}, Reason: "Frozen."}},
				Require: []v1alpha1.RequireRule{{Reviewer: "security", OnPaths: []v1alpha1.Glob{"src/auth/**"}}},
			},
			Checks: []v1alpha1.Check{
				{Name: "lint", Command: v1alpha1.Command{"make", "lint"}, Inputs: []v1alpha1.Glob{"src/**"}, Bypassable: true},
				{Name: "test", Command: v1alpha1.Command{"make", "test"}, DefinedBy: []v1alpha1.Glob{"Makefile"}, Reports: v1alpha1.Reports{Coverage: "lcov.info"}},
			},
			Safeguards: v1alpha1.Safeguards{Disable: []v1alpha1.Safeguard{"Uncovered"}},
		},
	}
}

// newWorld creates the lane under the contract shop. The controller has not seen it yet.
func newWorld(t tester, edits ...func(*v1alpha1.AgentLane)) *world {
	t.Helper()
	w := &world{
		t: t, now: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), writesLeft: -1,
		contracts: []v1alpha1.BackpressureContract{shopContract()}, deleted: map[string]bool{},
		tip: baseCommit, bases: map[string]tree{}, head: harmless,
		truth: truth{trees: map[string]tree{}, launched: map[int32]bool{}, seen: map[string]int{}},
	}
	lane := &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "demo", Name: "fix", UID: "uid-1", Generation: 1,
			CreationTimestamp: metav1.NewTime(w.now), Annotations: map[string]string{},
		},
		Spec: v1alpha1.LaneSpec{Brief: "Fix the redirect"},
	}
	for _, edit := range edits {
		edit(lane)
	}
	w.must(w.admit(requester, lane))
	return w
}

// acting returns a world whose first attempt is under way.
func acting(t tester, edits ...func(*v1alpha1.AgentLane)) *world {
	t.Helper()
	return newWorld(t, edits...).settle().prepare()
}

// reviewing returns a world that waits for security to sign off.
func reviewing(t tester) *world {
	t.Helper()
	return acting(t).attempt(sensitive).verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

func (w *world) status() *v1alpha1.LaneStatus { return &w.lane.Status }

func (w *world) inForce() []v1alpha1.BackpressureContract {
	return slices.DeleteFunc(slices.Clone(w.contracts), func(c v1alpha1.BackpressureContract) bool { return w.deleted[c.Name] })
}

// stop holds the controller, so that it finds several things changed at once.
func (w *world) stop() *world {
	w.stopped = true
	return w
}

func (w *world) start() *world {
	w.t.Helper()
	w.stopped = false
	return w.settle()
}

// settle reconciles until there is nothing left to write.
func (w *world) settle() *world {
	w.t.Helper()
	if w.stopped {
		return w
	}
	// The longest way to rest: reserve a run, then create its pod.
	for range 3 {
		if !w.reconcile() {
			w.checkRest()
			return w
		}
	}
	w.t.Fatalf("the gate does not come to rest: %+v", w.status())
	return w
}

// once reconciles one time, which leaves a newly reserved run without its pod.
func (w *world) once() *world {
	w.t.Helper()
	w.reconcile()
	return w
}

// crashAfter reconciles one time, and dies after so many writes.
func (w *world) crashAfter(writes int) *world {
	w.t.Helper()
	w.writesLeft = writes
	w.reconcile()
	w.writesLeft = -1
	return w
}

// wait lets time pass until the gate asked to be called again.
func (w *world) wait() *world {
	w.t.Helper()
	if w.recheck.After(w.now) {
		w.now = w.recheck
	}
	return w.settle()
}

// reconcile makes the writes of laneReconciler.act in their order, and reports
// whether there were any.
func (w *world) reconcile() (wrote bool) {
	w.t.Helper()
	alive := func() bool {
		if w.writesLeft == 0 {
			w.truth.seen["crash"]++
			return false
		}
		w.writesLeft--
		wrote = true
		return true
	}
	in := w.observe()
	decision := w.decide(in)
	for _, launch := range decision.Launches {
		switch {
		case w.refusal != nil:
			in.Pods[launch.Run.Pod] = *w.refusal
		case alive():
			w.checkLaunch(launch, decision)
			in.Pods[launch.Run.Pod] = w.createPod(launch).state
		default:
			return wrote
		}
	}
	if len(decision.Launches) > 0 {
		decision = w.decide(in)
	}
	if decision.Ledger != "" {
		if !alive() {
			return wrote
		}
		w.relay(decision.Ledger)
		if w.writesLeft == 0 {
			w.truth.seen["a crash after the ledger"]++
		}
	}
	for _, e := range decision.Evidence {
		if !alive() {
			return wrote
		}
		w.checkEvidence(e)
		w.evidence = append(w.evidence, e)
	}
	if !equality.Semantic.DeepEqual(w.lane.Status, decision.Status) {
		if !alive() {
			return wrote
		}
		old := w.lane.Status
		w.lane.Status = decision.Status
		w.checkStatus(old, decision.Events)
	}
	w.events, w.recheck = append(w.events, decision.Events...), decision.Recheck
	w.pods = slices.DeleteFunc(w.pods, func(p *pod) bool { return !w.current(p) && alive() })
	return wrote
}

func (w *world) observe() gate.Input {
	in := gate.Input{
		Lane: w.lane, Contracts: w.inForce(), Pins: w.pins, Evidence: w.evidence, Hint: w.hint, Now: w.now, Pods: map[string]gate.Pod{},
		Artifacts: v1alpha1.ArtifactAccess{Namespace: "lanekeeper-system"},
	}
	for _, p := range w.pods {
		if w.current(p) {
			in.Pods[p.Run.Pod] = p.state
		}
	}
	return in
}
