package gate_test

import (
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestLookingWithoutAHint(t *testing.T) {
	for problem, pause := range map[string]time.Duration{"": 12 * time.Hour, "the watcher has no token": 10 * time.Minute} {
		w := approved(t)
		looked := w.now
		w.hint.Problem = problem
		w.dismiss(sam).settle().wantNoPod().wait()
		same(t, "the pause", pause, w.now.Sub(looked))
		w.call().wantGate(protocol.CommitPending)
	}
}

func TestAHintThatThePullRequestHasEnded(t *testing.T) {
	working := func() *world {
		return proposed(t, sensitive).remark(sam, protocol.Instruction, "More.").calm().wantAttempt(2)
	}
	working().end(protocol.PullClosed, "").calm().want(v1alpha1.PhaseCancelled, "PullRequestClosed").wantGate(protocol.CommitFailure)
	working().end(protocol.PullMerged, maxine).calm().want(v1alpha1.PhaseSucceeded, "MergedUnverified")

	w := working()
	w.hint = gate.Hint{Mark: "forged", Ended: true}
	w.settle().call().wantAttempt(2, "More.") // it costs one look, and no attempt
}

func TestTroubleWithTheForgeKeepsTheAgentsQuestion(t *testing.T) {
	w := proposed(t, sensitive).remark(sam, protocol.Instruction, "More.").calm().ask(sensitive, "Which one?")
	w.fail("ForgeAccessRefused", "the token has expired").want(v1alpha1.PhaseBlocked, "ForgeAccessRefused")
	w.retry("a new token").calm().want(v1alpha1.PhaseBlocked, "AgentAsked", "Which one?")
	same(t, "the comment's question", "Which one?", w.pull.comment.Question)
	w.remark(sam, protocol.Instruction, "The first.").calm().wantAttempt(2, "The first.")
}

// The ledger then has a sign-off of which the status knows nothing.
func TestAnApprovalIsDismissedAfterACrash(t *testing.T) {
	w := proposed(t, sensitive, merging).approveAs(sam).hinted().stop().call().crashAfter(1)
	w.dismiss(sam).losePod().calm().wantGate(protocol.CommitPending).want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
	same(t, "successes", 0, w.truth.seen["from Pending to Success"])
}

func TestALookAnswersWhileTheContractIsGone(t *testing.T) {
	w := approved(t).remark(maxine, protocol.Objection, "No.").hinted().stop().call().deleteContract("shop").start()
	w.restoreContract("shop").calm().wantAttempt(2, "No.").wantStates("signoff/security=Failed")
	same(t, "withdrawals", 0, w.truth.seen["relayed withdraw"])
}

func TestALookThatIsGivenUpIsMadeAgain(t *testing.T) {
	w := proposed(t, sensitive).approveAs(sam).hinted().deleteContract("shop").wantNoPod()
	w.restoreContract("shop").calm().wantGate(protocol.CommitSuccess)
}

func TestALostPodHasTakenTheSuccessBack(t *testing.T) {
	w := approved(t).remark(roleless, protocol.Objection, "Wait.").hinted().act().evict().wantGate(protocol.CommitPending)
	w.dismiss(roleless).calm().wantGate(protocol.CommitSuccess)
}

func TestAMergeWhosePodIsLost(t *testing.T) {
	w := proposed(t, sensitive, merging).approveAs(sam).hinted().call().call()
	w.running(v1alpha1.StepMerge)
	w.act().evict().calm().want(v1alpha1.PhaseSucceeded, "Merged")
}

func TestAFullLedger(t *testing.T) {
	w := approved(t)
	ledger, err := decisions.Of(w.lane)
	w.must(err)
	ledger.Entries[0].Note = strings.Repeat("x", decisions.MaxSize)
	w.lane.Annotations[v1alpha1.AnnotationLedger] = ledger.String()
	w.remark(roleless, protocol.Objection, "This is wrong.").hinted().call()
	for w.calling() {
		w.call()
	}
	w.want(v1alpha1.PhaseBlocked, "LedgerFull").wantGate(protocol.CommitPending)

	// A changed contract resumes the lane, and what it could not record must still keep the gate from turning green.
	w.edit(attempts(9))
	for w.busy() != "" {
		w.answer(sensitive).wantGate(protocol.CommitPending)
	}
	w.want(v1alpha1.PhaseBlocked, "LedgerFull")
}
