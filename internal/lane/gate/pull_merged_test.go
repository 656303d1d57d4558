package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestVerifyingWorkThatTheMergeLeftOut(t *testing.T) {
	w := proposed(t, harmless).remark(sam, protocol.Instruction, "More.").calm().attempt(harmless.with("src/more.js", "good"))
	w.end(protocol.PullMerged, maxine).calm().want(v1alpha1.PhaseSucceeded, "MergedUnverified")
	w.askToVerify().calm().verify().wantNoPod().wantGate(protocol.CommitPending)
}

func TestAMergeIntoAnotherBranch(t *testing.T) {
	w := approved(t).end(protocol.PullMerged, maxine).hinted()
	p := w.running(v1alpha1.StepFollow)
	report := w.look(p)
	report.Look.Held = "into other, and not main"
	w.report(p, 0, *report).want(v1alpha1.PhaseSucceeded, "MergedUnverified", "into other")
}
