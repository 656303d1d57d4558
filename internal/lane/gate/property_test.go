package gate_test

import (
	"flag"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// TestMain fixes the walks. To search further: go test -rapid.seed=N -rapid.checks=5000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "160", "rapid.nofailfile": "true", "rapid.shrinktime": "5s"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	debug.SetGCPercent(800) // the walks make much garbage and keep little
	os.Exit(m.Run())
}

// TestRandomWalks plays random moves in a world that checks every write, then
// removes each fault and expects the lane to end as its mode says.
func TestRandomWalks(t *testing.T) {
	walks, reached := 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newWalk(t)
		for range 70 {
			// Half of the lanes that succeed are verified once more.
			if gate.Closed(w.lane) && (w.roll(2) == 0 || w.try(requester, decisions.Verify, "", "afterwards") != nil || gate.Closed(w.lane)) {
				break
			}
			w.step()
		}
		walks++
		for situation := range w.truth.seen {
			reached[situation]++
		}
		w.heal()
	})

	if testing.Short() {
		return // rapid then plays a fifth of the walks, too few to reach every state
	}
	// Counted before healing: walks that stay far from the gate prove nothing about it.
	for situation, percent := range map[string]int{
		"publish": 35, "Published": 30, "AwaitingSignOff": 25, "crash": 50, "reuse": 4, "return to a revision": 4,
		"Policy Failed": 10, "Check Failed": 20, "Check Error": 2, "Check Stale": 5, "Check Bypassed": 10, "Check Skipped": 25,
		"SignOff Passed": 20, "SignOff Failed": 10, "SignOff Stale": 2, "Report Failed": 1, "Report Stale": 3,
		"Plan Passed": 5, "Plan Failed": 1, "a plan in review": 4, "Coverage Passed": 4, "Coverage Failed": 1,
		"External Passed": 5, "AwaitingExternalCheck": 5, "diagnose": 15, "RepeatedFailure": 3, "BrokenOnBase": 5, "AgentAsked": 4,
		"rebased": 15, "Queued": 2, "DependencyMissing": 4, "verified afterwards": 15,
		"Reported": 3, "NotPublished": 5, "Verified": 1, "RequirementFailed": 3,
		"AttemptsExhausted": 5, "TimeExhausted": 1, "BackingOff": 30,
		"ContractMissing": 1, "NoContract": 5, "Suspended": 5, "Cancelled": 1,
	} {
		if reached[situation]*100 < percent*walks {
			t.Errorf("%d of %d walks reached %q, want %d%%", reached[situation], walks, situation, percent)
		}
	}
	t.Logf("of %d walks: %v", walks, reached)
}

type walk struct {
	*world
	random *rapid.T
	// tests, if set, holds what the work may do to the tests.
	tests []string
}

// newWalk chooses a kind of lane, and what its contract asks for at first.
func newWalk(t *rapid.T) walk {
	w := walk{random: t}
	plain := func(*v1alpha1.AgentLane) {}
	w.world = newWorld(t, oneOf(w, plain, plain, plain, plain, plain, plain, fromHead, dependent,
		inMode(v1alpha1.ModeReadOnly), inMode(v1alpha1.ModeScratch), inMode(v1alpha1.ModeVerifyOnly))).stop()
	w.head = w.someWork()
	if w.roll(2) == 1 {
		w.under(withScenarios, oneOf(w, func(*v1alpha1.ContractSpec) {}, withPlan(""), withPlan("architect")))
		w.lane.Spec.Scenario = oneOf[v1alpha1.Name](w, "", "feature", "structural")
	}
	for _, edit := range []func(*v1alpha1.ContractSpec){withCoverage, withRegression, withExternal, oneAtATime} {
		if w.roll(4) == 3 {
			edit(w.shop())
		}
	}
	w.bases[w.tip] = tree{"base": w.someBase()}
	return w
}

func (w walk) someBase() string {
	return oneOf(w, "good", "good", "good", "good", "breaks lint", unmeasured, marker)
}

// roll is uniform, which rapid's ranges are not: they favour small values. It still shrinks towards 0.
func (w walk) roll(n int) int {
	return rapid.Custom(func(t *rapid.T) (sum int) {
		for range 10 {
			if sum *= 2; rapid.Bool().Draw(t, "bit") {
				sum++
			}
		}
		return sum % n
	}).Draw(w.random, "roll")
}

func oneOf[T any](w walk, choices ...T) T { return choices[w.roll(len(choices))] }

// move is something that may happen next. It does nothing where it cannot happen.
type move struct {
	name   string
	weight int
	play   func(walk)
}

var moves = []move{
	{"progress", 64, func(w walk) { w.progress(w.someWork()) }},
	{"mishap", 8, walk.mishap},
	{"lose the pod", 3, func(w walk) {
		if w.pod() != nil {
			w.losePod()
		}
	}},
	{"refuse a pod", 2, func(w walk) {
		w.refusal = oneOf(w, &gate.Pod{Waiting: "no room", Recheck: w.now.Add(time.Second)},
			&gate.Pod{Problem: &protocol.Problem{Obstacle: oneOf(w, "", "PodRefused"), Message: "refused"}})
		w.crashAfter(w.roll(4)).refusal = nil
	}},
	{"decide", 14, walk.someDecision},
	{"rebase", 3, func(w walk) {
		if w.roll(4) > 0 {
			w.push(oneOf(w, w.someBase(), marker))
		}
		w.refused(w.try(requester, decisions.Rebase, "", w.unique("now")))
	}},
	{"another lane moves", 3, func(w walk) {
		w.setPeer(oneOf(w, activePeer, activePeer, succeededPeer, v1alpha1.LaneStatus{Phase: v1alpha1.PhaseFailed}))
	}},
	{"amend", 3, func(w walk) {
		scope := oneOf(w, nil, []v1alpha1.Glob{"src/**"}, []v1alpha1.Glob{"src/**", "test/**", "Makefile"})
		w.refused(w.tryAmend(oneOf(w, requester, requester, "second"), oneOf(w,
			func(s *v1alpha1.LaneSpec) { s.Scope = scope },
			func(s *v1alpha1.LaneSpec) { s.Brief += " now" })))
	}},
	{"suspend", 2, func(w walk) { w.suspend(!w.lane.Spec.Suspend) }},
	{"edit the contract", 8, func(w walk) { w.edit(oneOf(w, contractEdits...)) }},
	{"set a policy", 3, func(w walk) {
		w.setPolicy("cluster", oneOf(w, requires("legal"), requires("security", "src/**"), forbids("test/**"), forbids("src/auth/**"), v1alpha1.Policy{}))
	}},
	{"delete a contract", 2, func(w walk) { w.deleteContract(oneOf(w, w.contracts...).Name) }},
	{"delete Evidence", 4, func(w walk) {
		if n := len(w.evidence); n > 0 {
			i := n - 1 - w.roll(min(n, 6))
			w.evidence = slices.Delete(w.evidence, i, i+1)
		}
	}},
}

// contractEdits undo themselves when repeated, so that terms also return to what they were.
var contractEdits = []func(*v1alpha1.ContractSpec){
	func(s *v1alpha1.ContractSpec) { toggle(&s.Image, "node:24", "node:26") },
	func(s *v1alpha1.ContractSpec) {
		toggle(&s.Setup, nil, &v1alpha1.Setup{Command: v1alpha1.Command{"make"}})
	},
	func(s *v1alpha1.ContractSpec) { toggle(&s.Budget.Attempts, 1, 5) },
	func(s *v1alpha1.ContractSpec) {
		toggle(&s.Budget.Timeout, nil, &metav1.Duration{Duration: 20 * time.Minute})
	},
	func(s *v1alpha1.ContractSpec) {
		toggleList(&s.Reviewers, v1alpha1.Reviewer{Name: "security", AllowSelfSignOff: true})
	},
	func(s *v1alpha1.ContractSpec) { toggleList(&s.Policy.Require, shopContract().Spec.Policy.Require...) },
	func(s *v1alpha1.ContractSpec) { toggleList(&s.Policy.Forbid, shopContract().Spec.Policy.Forbid...) },
	func(s *v1alpha1.ContractSpec) { toggleList(&s.Checks, shopContract().Spec.Checks...) },
	func(s *v1alpha1.ContractSpec) { slices.Reverse(s.Checks) },
	toggleCheck(v1alpha1.Check{Name: "build", Command: v1alpha1.Command{"make", "build"}}),
	withScenarios, withPlan(""), withPlan("architect"), withCoverage, withRegression, withExternal, oneAtATime,
	func(s *v1alpha1.ContractSpec) {
		toggleList(&s.Skip, v1alpha1.Skip{Name: "all", Paths: []v1alpha1.Glob{"src/**"}})
	},
	editLint(func(c *v1alpha1.Check) { toggle(&c.Command[0], "make", "just") }),
	editLint(func(c *v1alpha1.Check) { toggleList(&c.Inputs, "src/**") }),
	editLint(func(c *v1alpha1.Check) { c.Bypassable = !c.Bypassable }),
}

func editLint(edit func(*v1alpha1.Check)) func(*v1alpha1.ContractSpec) {
	return func(s *v1alpha1.ContractSpec) {
		if i := slices.IndexFunc(s.Checks, func(c v1alpha1.Check) bool { return c.Name == "lint" }); i >= 0 {
			edit(&s.Checks[i])
		}
	}
}

func (w walk) step() { w.play(moves) }

// play makes one of some moves, and then gives the controller a full turn, part of one, or none.
func (w walk) play(moves []move) {
	var weighted []move
	for _, m := range moves {
		weighted = append(weighted, slices.Repeat([]move{m}, m.weight)...)
	}
	m := oneOf(w, weighted...)
	m.play(w)
	switch w.roll(8) {
	case 0, 1, 2, 3:
		w.start().stop()
	case 4:
		w.once()
	case 5, 6:
		w.crashAfter(w.roll(4))
	}
	w.random.Logf("%s: %s, waiting for %s, at run %d", m.name, w.status().Phase, w.status().WaitingFor, w.status().Sequence)
}

// someWork comes from a small set, so that lanes return to earlier revisions,
// or is a small change to the last, so that results are reused.
func (w walk) someWork() tree {
	if w.mode() == v1alpha1.ModeReadOnly && w.roll(4) < 3 {
		return tree{}
	}
	if last := w.truth.trees[w.status().Tree]; last != nil && w.roll(2) == 1 {
		return oneOf(w, last, last, last.with("test/app.js", oneOf(w, "good", "better", "breaks test")))
	}
	work := oneOf(w, sensitive, sensitive, sensitive, sensitive.with("test/login.js", "good"), sensitive.with("src/app.js", "breaks lint"),
		sensitive.with("test/app.js", "breaks test"), harmless, harmless, editsChecks, breaksLint, breaksTest, forbidden, tree{}, docsOnly, docsOnly,
		harmless.with("src/new.js", secret), harmless.with("src/new.js", untested), harmless.with("src/new.js", unmeasured))
	if len(w.tests) > 0 && len(work) > 0 {
		work = work.with("test/old.js", oneOf(w, w.tests...))
	}
	if work["docs/guide.md"] == "" && len(work) > 0 && w.roll(4) < 3 {
		return work.with("src/spec/app.js", catches)
	}
	return work
}

// progress does what the lane waits for.
func (w walk) progress(work tree) {
	status := w.status()
	waitsFor := func(part string) bool { return strings.Contains(status.WaitingFor, part) }
	switch awaited := slices.IndexFunc(status.Requirements, w.awaited); {
	case w.busy() == v1alpha1.StepPlan:
		w.answerPlan(oneOf[v1alpha1.Name](w, "feature", "structural"), oneOf(w, nil, []string{"test"}, []string{"signoff/maintainer"})...)
	case w.busy() == v1alpha1.StepAgent:
		w.attemptSaying(work, oneOf(w, "done", "finished"))
	case w.busy() != "":
		w.answer(work)
	case len(w.deleted) > 0:
		clear(w.deleted)
	case waitsFor("a check "):
		w.edit(func(s *v1alpha1.ContractSpec) { s.Checks = shopContract().Spec.Checks })
	case waitsFor("a known scenario") && len(w.shop().Scenarios) == 0:
		w.edit(withScenarios)
	case w.lane.Spec.Suspend:
		w.suspend(false)
	case waitsFor("its turn"), waitsFor("lane other"):
		w.setPeer(succeededPeer)
	case waitsFor("external check") && awaited >= 0:
		w.attest(status.Requirements[awaited].Name, v1alpha1.ResultPassed)
	case waitsFor("a coverage report"), waitsFor("another verify"):
		delete(w.bases, status.BaseCommit)
		w.refused(w.try(requester, decisions.Verify, "", w.unique("again")))
	case status.Phase == v1alpha1.PhaseBlocked:
		w.refused(w.try(requester, decisions.Retry, "", w.unique("retry")))
	case waitsFor("sign-off"):
		for _, r := range status.Requirements {
			if r.Type == v1alpha1.EvidenceSignOff && (r.State == v1alpha1.StatePending || r.State == v1alpha1.StateStale) {
				w.refused(w.try("reviewer", decisions.SignOff, strings.TrimPrefix(r.Name, "signoff/"), w.unique("fine")))
				break
			}
		}
	default:
		w.wait()
	}
}

func (w walk) mishap() {
	switch step, awaited := w.busy(), slices.IndexFunc(w.status().Requirements, w.awaited); {
	case awaited >= 0 && w.roll(2) == 0:
		w.attest(w.status().Requirements[awaited].Name, v1alpha1.ResultFailed)
	case step == "":
		w.wait()
	case step.RunsAgent() && w.roll(4) == 0:
		w.ask(w.someWork(), oneOf(w, "may I?", hostile))
	case step == v1alpha1.StepAgent && w.roll(4) > 0:
		oneOf(w, func() *world { return w.overrun(w.someWork()) }, func() *world { return w.attempt(nil) }, w.failSetup,
			func() *world { return w.die(w.someWork()) },
			func() *world { return w.attemptSaying(w.someWork(), secret) })()
	case (step == v1alpha1.StepPlan || step == v1alpha1.StepDiagnose) && w.roll(3) > 0:
		w.say(step, hostile)
	case step == v1alpha1.StepVerify && w.roll(3) > 0:
		check := oneOf(w, "lint", "test")
		w.runChecks(oneOf(w, mishap{flake: check, output: hostile}, mishap{outage: check}))
	default:
		w.fail(oneOf(w, "", "", "", "ImagePullFailed"), oneOf(w, "evicted", hostile))
	}
}

// hostile is longer than any field, and would steer a terminal.
var hostile = strings.Repeat("\x1b[2J é\xff\r\n", 500)

func (w walk) someDecision() {
	user, role := oneOf(w, "reviewer", "reviewer", "second", requester), oneOf(w, "security", "security", "maintainer", "legal", "architect")
	kind := oneOf(w, decisions.SignOff, decisions.SignOff, decisions.SignOff, decisions.Reject, decisions.Reject, decisions.Bypass, decisions.Bypass, decisions.Verify, decisions.Retry)
	if w.roll(40) == 39 {
		kind = decisions.Cancel
	}
	subject := map[decisions.Kind]string{decisions.SignOff: role, decisions.Reject: role, decisions.Bypass: oneOf(w, "lint", "lint", "lint", "test", "regression", "ci")}[kind]
	w.refused(w.try(user, kind, subject, w.unique("note")))
}

// refused logs what admission turned down, which is a move like any other.
func (w walk) refused(err error) {
	if err != nil {
		w.random.Logf("refused: %v", err)
	}
}

// heal stops the faults and does whatever the lane asks for.
func (w walk) heal() {
	w.edit(func(s *v1alpha1.ContractSpec) { s.Budget.Retries = new(int32(20)) }).start()
	for i := 0; i < 50 && !gate.Closed(w.lane); i++ {
		work := withSpec.with("src/app.js", w.unique("good")).with("src/fix.js", "fixes lint")
		if w.mode() == v1alpha1.ModeReadOnly {
			work = tree{}
		}
		w.progress(work)
		w.settle()
	}
	w.require(gate.Closed(w.lane), "the lane is still %s, waiting for %s", w.status().Phase, w.status().WaitingFor)
	switch {
	case w.truth.last("", "", decisions.Cancel).at > 0:
		w.want(v1alpha1.PhaseCancelled, "Cancelled")
	case w.status().Phase == v1alpha1.PhaseFailed: // checkStatus has seen that no agent could repair it
		w.want(v1alpha1.PhaseFailed, "RequirementFailed")
	default:
		w.want(v1alpha1.PhaseSucceeded, map[v1alpha1.Mode]string{
			v1alpha1.ModeChange: "Published", v1alpha1.ModeReadOnly: "Reported", v1alpha1.ModeScratch: "NotPublished", v1alpha1.ModeVerifyOnly: "Verified",
		}[w.mode()])
	}
}
