package gate_test

import (
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// TestRandomWalksWithAPullRequest mixes the moves of TestRandomWalks with what happens on a
// pull request. Then the forge and the people behave, and the lane must end as Merged.
func TestRandomWalksWithAPullRequest(t *testing.T) {
	walks, reached := 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := newPullWalk(t)
		for range 38 {
			if gate.Closed(w.lane) && (w.lane.DeletionTimestamp != nil || w.roll(2) == 0 ||
				w.try(requester, decisions.Verify, "", "afterwards") != nil || gate.Closed(w.lane)) {
				break
			}
			switch roll := w.roll(4); {
			case roll == 0:
				w.step()
			case roll > 1 && (w.busy() == v1alpha1.StepPublish || w.busy() == v1alpha1.StepMerge):
				w.play(pullMoves[2:]) // these runs are rare, and the most is at stake in them
			default:
				w.play(pullMoves)
			}
		}
		walks++
		for situation := range w.truth.seen {
			reached[situation]++
		}
		w.healPull()
	})
	if testing.Short() {
		return
	}
	for situation, percent := range map[string]int{
		"at rest: AwaitingSignOff": 40, "at rest: AwaitingMerge": 20, "at rest: Suspended": 1, "BuildFails": 1, "AwaitingForge": 25,
		"relayed signoff": 40, "relayed withdraw": 10, "relayed reject": 5, "relayed request": 20, "a crash after the ledger": 3,
		"an approval races a push": 8, "an approval for another revision": 15, "a success is held back": 15, "from Success to Pending": 25,
		"adopted": 20, "adopted under unpushed work": 4, "a force-push": 10, "a push is refused": 2, "rebased": 15, "a sign-off is carried": 2,
		"follow acts and dies": 20, "publish acts and dies": 8, "merge acts and dies": 1, "a build goes to the agent": 5, "AwaitingExternalCheck": 3,
		"the lane merges": 3, "Merged": 4, "MergedUnverified": 3, "PullRequestClosed": 2, "Cancelled": 2, "Deleted": 2,
	} {
		if reached[situation]*100 < percent*walks {
			t.Errorf("%d of %d walks reached %q, want %d%%", reached[situation], walks, situation, percent)
		}
	}
	t.Logf("of %d walks: %v", walks, reached)
}

// newPullWalk starts most walks at an open pull request.
func newPullWalk(t *rapid.T) walk {
	w := walk{world: staying(t), random: t}
	w.pull.strict, w.forge().BuildRepairs = w.roll(2) == 1, oneOf(w, nil, new(int32(1)), new(int32(1)), new(int32(0)))
	if w.roll(2) == 1 {
		w.under(merging).pull.draft = w.roll(3) > 0
	}
	w.hasty = w.roll(16) > 0
	w.settle().prepare().attempt(oneOf(w, sensitive, sensitive, sensitive, sensitive, harmless, editsChecks)).verify()
	if w.calling() && w.roll(6) > 0 {
		w.call().calm()
	}
	if w.open() && w.roll(3) == 2 {
		w.approveAs(maxine).hinted()
	}
	if w.stop(); w.roll(4) == 3 {
		w.edit(oneOf(w, withExternal, withScenarios, oneAtATime))
	}
	return w
}

var logins = []string{sam, sam, sam, maxine, maxine, unmapped, roleless, requester, "second"}

// onPull is a move by someone on the open pull request. The watcher mostly sees it at once.
func onPull(name string, weight int, play func(walk)) move {
	return move{name, weight, func(w walk) {
		if w.open() {
			if play(w); w.roll(3) > 0 {
				w.hint = w.glance()
			}
		}
	}}
}

// onKnownPull waits until the lane knows of the pull request. Before that, a branch that has moved takes a person to repair.
func onKnownPull(name string, weight int, play func(walk)) move {
	return onPull(name, weight, func(w walk) {
		if w.status().PullRequest != nil {
			play(w)
		}
	})
}

var pullMoves = []move{
	{"progress", 50, func(w walk) {
		if w.busy() != "" || !w.following() || w.status().Phase == v1alpha1.PhaseBlocked {
			w.progress(w.nextWork())
		} else {
			w.hinted()
		}
	}},
	{"all goes well for a while", 14, func(w walk) {
		for range 4 {
			if w.calm(); w.busy() != "" && w.busy() != v1alpha1.StepPublish {
				w.progress(w.nextWork())
			}
		}
		w.stop()
	}},
	{"a pod acts, and has yet to answer", 10, func(w walk) {
		if w.calling() {
			w.act()
		}
	}},
	{"a pod acts and dies", 12, func(w walk) {
		if w.calling() {
			w.truth.seen[string(w.busy())+" acts and dies"]++
			oneOf(w, w.act().evict, w.losePod)()
		}
	}},
	{"the forge is down", 5, func(w walk) {
		if w.calling() && w.roll(4) == 0 {
			w.fail("ForgeAccessRefused", hostile)
		} else if w.calling() {
			w.forgeBusy(oneOf(w, 0, time.Hour))
		}
	}},
	{"a false hint", 5, func(w walk) {
		old := w.glance()
		old.Mark = "1" + baseCommit[:8]
		w.hint = oneOf(w, old, gate.Hint{}, gate.Hint{Mark: w.unique("forged"), Ended: w.roll(2) == 1}, gate.Hint{Mark: w.hint.Mark, Problem: "the forge is down"})
	}},
	{"edit the forge's settings", 4, func(w walk) { w.edit(oneOf(w, forgeEdits...)) }},
	{"the ref moves", 8, func(w walk) { w.hint = w.push(oneOf(w, "good", "good", "good", shifts, marker)).glance() }},
	{"cancel or delete", 1, func(w walk) {
		if roll := w.roll(4); roll == 2 {
			w.refused(w.try(requester, decisions.Cancel, "", "not needed"))
		} else if roll == 3 && w.lane.DeletionTimestamp == nil {
			w.lane.DeletionTimestamp = new(metav1.NewTime(w.now))
		}
	}},
	onPull("approve", 18, func(w walk) {
		if w.busy() == v1alpha1.StepPublish {
			w.truth.seen["an approval races a push"]++
		}
		w.approveAs(oneOf(w, logins...))
	}),
	onPull("mark it ready", 2, func(w walk) {
		w.pull.draft = false
		w.pull.version++
	}),
	onPull("dismiss", 6, func(w walk) { w.dismiss(oneOf(w, sam, sam, maxine)) }),
	onPull("ask for changes", 6, func(w walk) {
		w.remark(oneOf(w, logins...), oneOf(w, protocol.Objection, protocol.Instruction), w.unique("please")+".")
	}),
	onPull("the build fails", 8, func(w walk) { w.failBuild(w.roll(4) == 3) }),
	onKnownPull("a person commits", 4, func(w walk) {
		head := w.pull.head
		w.pushCommit(head, head.base, head.work.with(oneOf(w, "src/app.js", "src/theirs.js", "Makefile"), oneOf(w, w.unique("theirs"), w.unique("theirs"), "breaks test")))
	}),
	onKnownPull("a person force-pushes", 3, func(w walk) {
		if w.truth.seen["a force-push"]++; w.roll(2) == 0 {
			w.pull.head = oneOf(w, w.pull.commits...)
			w.pull.version++
		} else {
			w.pushCommit(nil, w.tip, w.pull.head.work)
		}
	}),
	onKnownPull("a person ends it", 2, func(w walk) {
		if green(w.pull.head) || w.roll(2) == 1 {
			w.end(oneOf(w, protocol.PullMerged, protocol.PullMerged, protocol.PullClosed), maxine)
		}
	}),
}

var forgeEdits = []func(*v1alpha1.ContractSpec){
	merging,
	func(s *v1alpha1.ContractSpec) {
		toggle(&s.Repositories[0].Forge.Until, v1alpha1.UntilMerged, v1alpha1.UntilOpened)
	},
	func(s *v1alpha1.ContractSpec) { toggle(&s.Repositories[0].Forge.Roles[0].Users[0], sam, roleless) },
	func(s *v1alpha1.ContractSpec) { toggle(&s.Repositories[0].Forge.Users[0].Login, sam, "someone") },
}

// nextWork is mostly a small change to the last, as after a review.
func (w walk) nextWork() tree {
	if w.roll(4) == 0 {
		return w.someWork()
	}
	return sensitive.with("src/app.js", oneOf(w, "good", "better", "best")).with("src/spec/app.js", catches)
}

// healPull does whatever the lane asks for, and merges once the gate is green.
func (w walk) healPull() {
	w.edit(func(s *v1alpha1.ContractSpec) { s.Budget.Retries = new(int32(40)) }).calm()
	ended := w.pull.state != "" && !w.open()
	for i := 0; i < 50 && !gate.Closed(w.lane); i++ {
		if w.open() {
			for _, r := range w.pull.remarks {
				if r.Kind == protocol.Objection {
					w.dismiss(r.Login)
				}
			}
			w.pull.head.build, w.pull.draft = nil, false
			w.pull.version++
		}
		switch why := w.calm().status().Reason(); {
		case gate.Closed(w.lane):
		case why == "AwaitingMerge":
			w.end(protocol.PullMerged, maxine)
		case why == "AwaitingSignOff" && w.following() && w.pull.head.revision() == w.status().Revision && i%2 == 0:
			w.approveAs(maxine)
		default:
			w.progress(withSpec.with("src/app.js", w.unique("good")).with("src/fix.js", "fixes lint"))
		}
	}
	w.require(gate.Closed(w.calm().lane), "the lane is still %s, waiting for %s", w.status().Phase, w.status().WaitingFor)
	stopped := w.truth.last("", "", decisions.Cancel).at > 0 || w.lane.DeletionTimestamp != nil
	if why := w.status().Reason(); !ended && !stopped {
		w.require(slices.Contains([]string{"Merged", "Published"}, why), "a lane whose forge and people behave ends as %s", why)
	}
}
