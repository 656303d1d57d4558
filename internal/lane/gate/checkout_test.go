package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestAChangedCheckoutIsFetchedBeforeAnythingRunsInIt(t *testing.T) {
	shallow := func(s *v1alpha1.ContractSpec) { s.Checkout.Depth = 5 }
	w := acting(t).attempt(harmless)
	before := w.running(v1alpha1.StepVerify).Task.Verify.Checks[0].Definition
	p := w.edit(shallow).verify().running(v1alpha1.StepPrepare)
	task := p.Task.Prepare
	same(t, "the base stays", true, task.KeepBase)
	same(t, "depth", 5, task.Checkout.Depth)
	same(t, "the branch that must not exist", "", task.NewBranch)

	stored := p.blob("checkout.json")
	w.report(p, 0, protocol.Report{Prepare: &protocol.PrepareReport{
		Base: baseCommit, KeptBase: true, Checkout: &protocol.CheckoutReport{Definition: task.Checkout.Definition, Stored: *stored},
	}})
	again := w.running(v1alpha1.StepVerify).Task
	same(t, "the checkout", stored, again.Work.Checkout)
	same(t, "the check runs again", true, again.Verify.Checks[0].Definition != before)
}

func TestOnlyALaneThatWillCreateABranchNeedsItsName(t *testing.T) {
	for mode, want := range map[v1alpha1.Mode]bool{v1alpha1.ModeChange: true, v1alpha1.ModeReadOnly: false, v1alpha1.ModeScratch: false} {
		w := newWorld(t, func(l *v1alpha1.AgentLane) { l.Spec.Mode = mode }).settle()
		same(t, string(mode), want, w.running(v1alpha1.StepPrepare).Task.Prepare.NewBranch != "")
	}
}

func TestARebaseAloneGetsPastARewrittenBase(t *testing.T) {
	w := acting(t).attempt(harmless).verify()
	p := w.running(v1alpha1.StepPublish)
	same(t, "the ref need not hold the base", false, p.Task.Publish.Stacked)
	w.fail("BaseRewritten", "rebase").want(v1alpha1.PhaseBlocked, "BaseRewritten")
	w.rebase().running(v1alpha1.StepPrepare)
}

func TestAnAttemptThatLostAWriteIsNotJudged(t *testing.T) {
	w := acting(t)
	p := w.running(v1alpha1.StepAgent)
	report := w.capture(p, harmless, "it wrote in a submodule")
	p.endsAttempt, report.Incomplete = true, true
	w.report(p, 0, protocol.Report{Agent: report}).wantAttempt(2, "it wrote in a submodule")
	same(t, "the rest is kept", harmless.id(), w.status().Tree)
}
