package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func (w *world) wantGate(state string) *world {
	w.t.Helper()
	same(w.t, "the status of the branch's head", state, w.pull.head.status)
	return w
}

// approved returns a world that waits only for the merge.
func approved(t tester) *world {
	t.Helper()
	return proposed(t, sensitive).approveAs(sam).calm().want(v1alpha1.PhaseReviewing, "AwaitingMerge").wantGate(protocol.CommitSuccess)
}

// revise lets the agent make a new revision, and the lane push it.
func (w *world) revise() *world {
	w.t.Helper()
	return w.attempt(sensitive.with("src/app.js", w.unique("good"))).verify().calm().call().calm()
}

// reverify takes a lane that is to rebase as far as its next push.
func (w *world) reverify() *world {
	w.t.Helper()
	return w.calm().prepare().calm().verify().calm().call().calm()
}

func TestWhoseApprovalCounts(t *testing.T) {
	for login, why := range map[string]string{sam: "", maxine: "", unmapped: "no name in the cluster", roleless: "no role", requester: "they asked for this lane"} {
		t.Run(login, func(t *testing.T) {
			w := proposed(t, sensitive).wantGate(protocol.CommitPending).approveAs(login).calm()
			if why == "" {
				w.wantGate(protocol.CommitSuccess).end(protocol.PullMerged, maxine).calm().want(v1alpha1.PhaseSucceeded, "Merged")
				return
			}
			w.wantGate(protocol.CommitPending).contains("the comment", strings.Join(w.pull.comment.Notes, "\n"), []string{login, why})
			w.end(protocol.PullMerged, maxine).calm().want(v1alpha1.PhaseSucceeded, "MergedUnverified")
		})
	}
}

func TestWhatARebaseCarries(t *testing.T) {
	approved(t).push("good").rebase().reverify().wantGate(protocol.CommitSuccess)
	approved(t).push(shifts).rebase().reverify().wantGate(protocol.CommitPending)
	approved(t).push("good").rebase().reverify().dismiss(sam).calm().wantGate(protocol.CommitPending)

	w := staying(t, attempts(1)).settle().prepare().attempt(breaksLint).verify().bypass("lint").verify().call().calm().wantGate(protocol.CommitSuccess)
	w.push("good").rebase().calm().prepare().calm().verify().calm().wantStates("lint=Failed").wantGate(protocol.CommitPending)
}

func TestAConflictAtThePushGoesToTheAgent(t *testing.T) {
	w := acting(t).attempt(harmless).verify().push(marker)
	w.report(w.running(v1alpha1.StepPublish), 0, protocol.Report{Publish: &protocol.PublishReport{Conflicts: true}})
	same(t, "the commit", "", w.status().Commit)
	w.prepare().wantAttempt(2, "A rebase left conflicts", "src/app.js").attempt(harmless).verify().publish().want(v1alpha1.PhaseSucceeded, "Published")
	same(t, "the base", w.tip, w.status().BaseCommit)
}

func TestRoundsAndHistory(t *testing.T) {
	w := proposed(t, sensitive)
	w.remark(maxine, protocol.Objection, "Rename it.").remark(roleless, protocol.Instruction, "Add a test.").calm().wantAttempt(2, "Rename it.", "Add a test.").revise()
	same(t, "rounds, after two requests at once", 1, w.status().PullRequest.Rounds)
	w.reject("security", "Not yet.").calm().revise().failBuild(false).calm().wantAttempt(4, "e2e").revise()
	same(t, "rounds, after a rejection and a build", 2, w.status().PullRequest.Rounds)
	same(t, "looks in the history", 1, len(slices.DeleteFunc(slices.Clone(w.status().History), func(r v1alpha1.Run) bool { return r.Step != v1alpha1.StepFollow })))
}

func TestManyRequestsAtOnce(t *testing.T) {
	w, notes := proposed(t, sensitive), []string{}
	for i := range 30 {
		notes = append(notes, fmt.Sprintf("Request %d.", i))
		w.remark(roleless, protocol.Instruction, notes[i])
	}
	w.calm().wantAttempt(2, notes...).revise().remark(sam, protocol.Instruction, "One more.").calm().wantAttempt(3, "One more.", notes[29])
	same(t, "the oldest is repeated", false, strings.Contains(w.pod().Task.Agent.Prompt, notes[0]))
}

func TestAnExternalCheckOfALaterRevision(t *testing.T) {
	w := staying(t, withExternal).settle().prepare().attempt(harmless).verify().attest("ci", v1alpha1.ResultPassed).call().calm()
	w.remark(sam, protocol.Instruction, "More.").calm().attempt(sensitive).verify().calm().want(v1alpha1.PhaseVerifying, "AwaitingExternalCheck")
	w.attest("ci", v1alpha1.ResultPassed).running(v1alpha1.StepPublish)
}

func TestSuspendingTakesTheSuccessBack(t *testing.T) {
	w := approved(t).suspend(true).calm().want(v1alpha1.PhaseReviewing, "Suspended").wantGate(protocol.CommitPending)
	w.suspend(false).calm().wantGate(protocol.CommitSuccess)
}

func TestVerifyingAfterTheMerge(t *testing.T) {
	w := proposed(t, harmless).end(protocol.PullMerged, maxine).calm().want(v1alpha1.PhaseSucceeded, "Merged")
	w.askToVerify().calm().wantGate(protocol.CommitPending).verify().calm().wantGate(protocol.CommitSuccess)
}

func TestFailedBuilds(t *testing.T) {
	w := proposed(t, sensitive).failBuild(true).calm().wantNoPod().want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
	w.failBuild(false).calm().revise().failBuild(false).calm().revise().failBuild(false).calm().want(v1alpha1.PhaseBlocked, "BuildFails")
	w.remark(sam, protocol.Instruction, "Pin the browser.").calm().wantAttempt(4, "Pin the browser.")
}

func TestTheControllerRelaysNothingElse(t *testing.T) {
	w := approved(t)
	fromForge := decisions.Entry{Kind: decisions.Request, Author: sam, Time: w.now, Forge: &decisions.Origin{ID: "1", Login: sam}}
	for name, edit := range map[string]func(*v1alpha1.AgentLane, *decisions.Ledger){
		"":                      func(*v1alpha1.AgentLane, *decisions.Ledger) {},
		"an entry of its own":   func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Entries[1].Forge = nil },
		"a bypass":              func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Entries[1].Kind = decisions.Bypass },
		"a changed entry":       func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Entries[0].Author = maxine },
		"a dropped entry":       func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Entries = l.Entries[1:] },
		"a dropped requester":   func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Requesters = nil },
		"another requester":     func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Requesters = append(l.Requesters, sam) },
		"an unmapped requester": func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Unmapped = []string{sam} },
		"the mark of a copy":    func(_ *v1alpha1.AgentLane, l *decisions.Ledger) { l.Restored = true },
		"a change of the spec":  func(lane *v1alpha1.AgentLane, _ *decisions.Ledger) { lane.Spec.Brief += " now" },
		"a decision's annotation": func(lane *v1alpha1.AgentLane, _ *decisions.Ledger) {
			lane.Annotations[v1alpha1.AnnotationCancel] = "no"
		},
	} {
		lane := w.lane.DeepCopy()
		ledger, err := decisions.Of(lane)
		w.must(err)
		ledger.Entries = append(ledger.Entries, fromForge)
		edit(lane, &ledger)
		lane.Annotations[v1alpha1.AnnotationLedger] = ledger.String()
		if relays := (decisions.Write{Old: w.lane, New: lane}).Relays(); relays != (name == "") {
			t.Errorf("with %q, Relays is %v", name, relays)
		}
	}
}
