package cli

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

func awaitPlan(l *v1alpha1.AgentLane) {
	l.Status.Phase = v1alpha1.PhasePlanning
	l.Status.Plan = &v1alpha1.Plan{
		Summary: "Split the router.\nNext", Scenario: "structural", Risk: v1alpha1.RiskHigh,
		Scope: []v1alpha1.Glob{"src/**"}, Acceptance: []string{"No cycle."}, Evidence: []string{"layers"},
	}
	l.Status.Requirements = []v1alpha1.Requirement{
		{Name: "plan/valid", Type: v1alpha1.EvidencePlan, State: v1alpha1.StatePassed},
		{Name: "signoff/architect", Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending},
	}
}

func decided(l *v1alpha1.AgentLane, e decisions.Entry) {
	l.Annotations[v1alpha1.AnnotationLedger] = decisions.Ledger{Version: decisions.Version, Entries: []decisions.Entry{e}}.String()
}

func succeedWithBypass(l *v1alpha1.AgentLane) {
	l.Status.Phase, l.Status.Requirements[1].State = v1alpha1.PhaseSucceeded, v1alpha1.StateBypassed
	decided(l, decisions.Entry{Kind: decisions.Bypass, Subject: "test", Revision: secondRevision, Author: "lead", Note: "Flaky."})
}

func TestNextStepsOfEachWait(t *testing.T) {
	type lane = v1alpha1.AgentLane
	const retry = "kubectl lane retry fix -m "
	attest := []string{"kubectl lane diff fix", "kubectl lane attest fix test --revision " + secondRevision + " --result RESULT"}
	external := func(phase v1alpha1.Phase, state v1alpha1.RequirementState) func(*lane) {
		return func(l *lane) {
			l.Status.Phase, l.Status.Requirements[1].Type, l.Status.Requirements[1].State = phase, v1alpha1.EvidenceExternal, state
		}
	}
	for name, tc := range map[string]struct {
		edit func(*lane)
		want []string
	}{
		"AwaitingExternalCheck": {external("Verifying", "Running"), attest},
		"ExternalCheckOverdue":  {external("Blocked", "Running"), attest},
		"not asked yet":         {external("Verifying", "Pending"), nil},
		"RepeatedFailure":       {nil, []string{retry + "'WHAT TO TRY INSTEAD'"}},
		"AgentAsked":            {nil, []string{retry + "'YOUR ANSWER'", "kubectl edit agentlane fix"}},
		"NoContract":            {func(l *lane) { l.Status.Retry = "" }, []string{"kubectl get contracts"}},
		"AttemptsExhausted":     {func(l *lane) { l.Status.Retry = v1alpha1.RetryRefused }, []string{"kubectl lane cancel fix"}},
		"BranchMoved":           {nil, []string{"kubectl lane cancel fix -m 'The branch has moved.'"}},
		"deleted":               {func(l *lane) { l.DeletionTimestamp = &l.CreationTimestamp }, nil},
		"CoverageNotMeasured": {
			func(l *lane) {
				l.Status.Retry, l.Status.Baselines = "", []v1alpha1.Baseline{{Check: "test", Passed: true}}
			},
			[]string{"kubectl lane logs fix --check test --base", "kubectl lane rebase fix", "kubectl lane verify fix"},
		},
		"a status left behind": {
			func(l *lane) { l.Status.Phase, l.Status.Afterward = "Cancelled", v1alpha1.AfterwardStatusLeft }, []string{"kubectl lane cancel fix"},
		},
		"DependencyFailed": {nil, []string{"kubectl edit agentlane fix"}},
		"Restored":         {nil, []string{"kubectl lane audit fix", "kubectl lane cancel fix -m 'It had ended.'", "kubectl lane retry fix"}},
		"BrokenOnBase": {
			func(l *lane) {
				l.Status.Baselines = []v1alpha1.Baseline{{Check: "lint", Passed: true}, {Check: "test"}}
			},
			[]string{
				"kubectl lane logs fix --check test --base",
				"kubectl lane rebase fix",
				retry + "'Repair what is broken on the base, too.'",
			},
		},
		"a plan": {awaitPlan, []string{
			"kubectl lane signoff fix --role architect",
			"kubectl lane reject fix --role architect --revision " + secondRevision + " -m 'WHAT TO CHANGE'",
		}},
		"an invalid plan": {func(l *lane) { awaitPlan(l); l.Status.Requirements[0].State = "Failed" }, nil},
		"a bypass":        {succeedWithBypass, []string{"kubectl lane verify fix"}},
		"a report": {func(l *lane) {
			l.Status.Phase, l.Status.History = "Succeeded", []v1alpha1.Run{{Step: v1alpha1.StepAgent, Report: &v1alpha1.Artifact{}}}
		}, []string{"kubectl lane logs fix --report"}},
	} {
		l := blockedLane()
		l.Status.Conditions = append(l.Status.Conditions, metav1.Condition{Type: v1alpha1.ConditionSucceeded, Reason: name})
		if tc.edit != nil {
			tc.edit(l)
		}
		var got []string
		for _, step := range (view.Adviser{Lane: l}).NextSteps() {
			got = append(got, step.Command)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestStatusPageSections(t *testing.T) {
	for want, edit := range map[string]func(*statusView){
		"Mode:         Scratch":       func(v *statusView) { v.lane.Spec.Mode = "Scratch" },
		"Scenario:     bugfix":        func(v *statusView) { v.lane.Spec.Scenario = "bugfix" },
		"Depends on:   a, b":          func(v *statusView) { v.lane.Spec.DependsOn = []string{"a", "b"} },
		"Head:         topic abc":     func(v *statusView) { v.lane.Spec.Head, v.lane.Status.HeadCommit = "topic", "abc" },
		"diagnosis\n  │ The cache.":   func(v *statusView) { v.lane.Status.Diagnosis = "The cache." },
		"reused from Evidence test-3": func(v *statusView) { v.evidence[0].Spec.ReusedFrom = "test-3" },
		"test  attested by ci": func(v *statusView) {
			v.evidence[0].Spec.Type, v.evidence[0].Spec.Producer.User = v1alpha1.EvidenceExternal, "ci"
		},
		"The agent asks\n  │ Which port?\n\nNext": func(v *statusView) {
			v.lane.Status.Question = "Which port?"
		},
		"test   lead  Flaky.\n  A bypass proves nothing. Verify afterwards": func(v *statusView) { succeedWithBypass(v.lane) },
		"no: test failed": func(v *statusView) {
			v.lane.Status.Phase, v.lane.Status.Afterward = v1alpha1.PhaseSucceeded, v1alpha1.AfterwardNotVerified
			v.lane.Status.Conditions[0] = condition(v1alpha1.ConditionVerified, "False", "test failed")
		},
		"high risk)\n  │ Split the router. Next\n\n": func(v *statusView) { awaitPlan(v.lane); v.lane.Status.Phase = "Acting" },
		"router.\n  │ Next\n  Scope\n  │ - src/**\n  Acceptance\n  │ - No cycle.\n  Evidence that it adds\n  │ - layers\n": func(v *statusView) {
			awaitPlan(v.lane)
		},
	} {
		view := blockedView("")
		edit(&view)
		if got := view.String(); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestAReaderWhoMayNotDecideIsToldToAsk(t *testing.T) {
	for refused, want := range map[decisions.Kind]bool{decisions.Retry: true, decisions.Cancel: false} {
		steps := view.Adviser{Lane: blockedLane(), Refuses: func(kind decisions.Kind, _ string) bool { return kind == refused }}.NextSteps()
		if got := strings.HasPrefix(steps[0].Purpose, "You may not retry this lane"); got != want {
			t.Errorf("without the right to %s: %v", refused, steps)
		}
	}
}
