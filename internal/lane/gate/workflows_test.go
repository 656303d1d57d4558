package gate_test

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestWhenGitHubIsAskedAboutWorkflows(t *testing.T) {
	apart := &v1alpha1.SecretReference{Name: "other"}
	for name, tc := range map[string]struct {
		scope v1alpha1.Glob
		edit  func(*v1alpha1.Repository)
		want  *protocol.WorkflowsTask
	}{
		"a scope that may hold one": {".github/**", func(*v1alpha1.Repository) {}, &protocol.WorkflowsTask{}},
		"a scope that names one":    {".github/workflows/*.yml", func(*v1alpha1.Repository) {}, &protocol.WorkflowsTask{InScope: true}},
		"a scope that names all":    {".github/workflows", func(*v1alpha1.Repository) {}, &protocol.WorkflowsTask{InScope: true}},
		"another forge":             {"src", func(r *v1alpha1.Repository) { r.Forge.Type = v1alpha1.ForgeGitea }, nil},
		"another Secret pushes":     {"src", func(r *v1alpha1.Repository) { r.PushCredentials = apart }, nil},
		"another Secret reads":      {"src", func(r *v1alpha1.Repository) { r.Forge.ReadCredentials = apart }, nil},
	} {
		w := newWorld(t, func(lane *v1alpha1.AgentLane) { lane.Spec.Scope = []v1alpha1.Glob{tc.scope} }).
			under(withForge, func(s *v1alpha1.ContractSpec) { tc.edit(&s.Repositories[0]) }).settle()
		same(t, name, tc.want, w.running(v1alpha1.StepPrepare).Task.Prepare.Repository.Forge.Workflows)
	}
}

func TestALackOfTheWorkflowsPermissionReachesTheAgentAndPolicy(t *testing.T) {
	for _, lacks := range []bool{false, true} {
		w := newWorld(t).under(withForge).settle()
		p := w.running(v1alpha1.StepPrepare)
		w.report(p, 0, protocol.Report{Prepare: &protocol.PrepareReport{
			Base: w.tip, LacksWorkflows: lacks, Context: &protocol.ContextReport{Bundle: *p.blob("context.json"), Definition: p.Task.Prepare.Context.Definition},
		}})
		same(t, "the agent is told", lacks, strings.Contains(w.running(v1alpha1.StepAgent).Task.Agent.Prompt, ".github/workflows"))
		same(t, "policy stops at one", lacks, w.attempt(harmless).running(v1alpha1.StepVerify).Task.Verify.LacksWorkflows)

		w.fail("WorkflowsPermissionMissing", "grant it").want(v1alpha1.PhaseBlocked, "WorkflowsPermissionMissing", "grant it").retry("Granted.")
		same(t, "it stops after a retry", false, w.running(v1alpha1.StepVerify).Task.Verify.LacksWorkflows)
	}
}
