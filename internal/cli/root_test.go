package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// rawPatch has what a careless filter would spoil: CRLF, an escape and Latin-1.
const rawPatch = "--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+caf\xe9 \x1b[0m\r\n"

// seed creates the lane fix, which made two attempts, and a lane for each way to lack a log or a diff.
func (c *laneCluster) seed() *v1alpha1.AgentLane {
	create := func(name string, edit func(*v1alpha1.AgentLane)) *v1alpha1.AgentLane {
		lane := blockedLane()
		status := lane.Status
		lane.Name = name
		expect.NoError(c, c.admin.Create(c.Context(), lane))
		lane.Status = status
		lane.Status.ObservedGeneration, lane.Status.ObservedDecisions = lane.Generation, 1
		lane.Status.Artifacts = v1alpha1.ArtifactAccess{Namespace: "lanekeeper-system"}
		edit(lane)
		expect.NoError(c, c.admin.Status().Update(c.Context(), lane))
		return lane
	}
	create("acting", func(l *v1alpha1.AgentLane) {
		l.Status.Run, l.Status.History = &v1alpha1.Run{Sequence: 2, Step: v1alpha1.StepAgent, Attempt: 1, StartTime: metav1.Now()}, nil
		c.page(l, 2, 0, "so ")
		c.page(l, 2, 1, "far\n")
	})
	create("lost", func(l *v1alpha1.AgentLane) {
		l.Status.History[1].Log = c.artifact(l, "2/log", "first attempt\n")
		l.Status.History[2].PodUID, l.Status.History[2].Message = "uid", "the pod disappeared"
		c.page(l, 4, 0, "last \x1bwords\n")
	})
	ran := func(l *v1alpha1.AgentLane, step v1alpha1.Step, attempt int32, message string) *v1alpha1.Run {
		run := endedRun(int32(len(l.Status.History)+10), step, attempt, "")
		run.Message, run.Log = message, c.artifact(l, fmt.Sprint(run.Sequence, "/log"), message+"\n")
		l.Status.History = append(l.Status.History, run)
		return &l.Status.History[len(l.Status.History)-1]
	}
	create("planned", func(l *v1alpha1.AgentLane) {
		l.Status.History = nil
		ran(l, v1alpha1.StepPlan, 0, "first plan")
		ran(l, v1alpha1.StepPlan, 0, "second plan")
	})
	create("stuck", func(l *v1alpha1.AgentLane) {
		ran(l, v1alpha1.StepBaseline, 2, "lint passes on the base").Check = "lint"
		ran(l, v1alpha1.StepPrepare, 2, "moved the base")
		ran(l, v1alpha1.StepAgent, 3, "third attempt")
		ran(l, v1alpha1.StepBaseline, 3, "test fails on the base").Check = "test"
		ran(l, v1alpha1.StepDiagnose, 3, "the cause")
	})
	create("new", func(l *v1alpha1.AgentLane) { l.Status.History = nil })
	create("damaged", func(l *v1alpha1.AgentLane) {
		l.Status.Diff = c.artifact(l, "4/diff", rawPatch)
		l.Status.Diff.Digest = c.artifact(l, "2/diff", "other").Digest
	})
	lane := create("fix", func(l *v1alpha1.AgentLane) {
		l.Status.History[1].Log = c.artifact(l, "2/log", "first attempt\n")
		l.Status.History[1].Report = c.artifact(l, "2/report", "first report\n")
		l.Status.History[2].Log = c.artifact(l, "4/log", "second \x1b[2Jattempt\r\n")
		l.Status.Diff = c.artifact(l, "4/diff", rawPatch)
	})

	type spec = v1alpha1.EvidenceSpec
	for name, e := range map[string]spec{
		"policy-3":  {Check: "policy", Sequence: 3, Revision: firstRevision, Summary: "no violations"},
		"lint-3":    {Check: "lint", Sequence: 3, Revision: firstRevision, Log: c.artifact(lane, "3/lint", "lint ran\n")},
		"lint-5":    {Check: "lint", Sequence: 5, Revision: secondRevision, ReusedFrom: "lint-3"},
		"lint-10":   {Check: "lint", Sequence: 10, Revision: secondRevision, ReusedFrom: "lint-5"},
		"test-3":    {Check: "test", Sequence: 3, Revision: firstRevision, Log: c.artifact(lane, "3/test", "first test\n")},
		"test-5":    {Check: "test", Sequence: 5, Revision: secondRevision, Log: c.artifact(lane, "5/test", "second test\n"), Summary: "not ok 3"},
		"base-6":    {Check: "test/fails-on-base", Sequence: 6, Revision: secondRevision, Log: c.artifact(lane, "6/test", "red on the base\n")},
		"circular":  {Check: "types", Sequence: 5, Revision: secondRevision, ReusedFrom: "circular"},
		"inherited": {Check: "test", Sequence: 99, Revision: secondRevision, Lane: v1alpha1.LaneReference{Name: "fix", UID: "earlier"}},
	} {
		if e.Lane.UID == "" {
			e.Lane = v1alpha1.LaneReference{Name: lane.Name, UID: lane.UID}
		}
		e.Type, e.Result = v1alpha1.EvidenceCheck, v1alpha1.ResultPassed
		expect.NoError(c, c.admin.Create(c.Context(), &v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: name}, Spec: e}))
	}
	return lane
}

func TestLaneCommands(t *testing.T) {
	c := startLaneCluster(t)
	lane := c.seed()
	t.Run("follow", c.in((*laneCluster).testFollow))
	t.Run("doctor", c.in((*laneCluster).testDoctorWithoutOperator))

	// A command either prints stdout and exits 0, or prints nothing there and exits 2.
	for _, tc := range []struct{ args, stdout, stderr string }{
		{"logs fix", "second �[2Jattempt\n", "log of attempt 2"},
		{"logs fix --attempt 1 --request-timeout 1m", "first attempt\n", "log of attempt 1"},
		{"logs fix --attempt 1 --report", "first report\n", "report of attempt 1"},
		{"logs fix --check test", "second test\n", "Evidence test-5"},
		{"logs fix --check test --attempt 1", "first test\n", "not the current one"},
		{"logs fix --check lint", "lint ran\n", "reused from lint-5"},
		{"logs fix --check policy", "no violations\n", "a summary and no log"},
		{"logs fix --evidence test-3", "first test\n", "Evidence test-3"},
		{"logs acting", "so far\n", "attempt 1 so far"},
		{"logs lost", "last �words\n", "before the run ended: the pod disappeared"},
		{"logs lost -f", "last �words\n", "All 2 attempts are spent"},
		{"logs fix -f", "second �[2Jattempt\n", "no agent to run"},
		{"logs planned --plan", "second plan\n", "log of the plan"},
		{"logs planned -f", "second plan\n", "--- The plan, in pod"},
		{"logs stuck", "third attempt\n", "log of attempt 3"},
		{"logs stuck --diagnosis", "the cause\n", "diagnosis of attempt 3"},
		{"logs stuck --check test --base", "test fails on the base\n", "on the base\n"},
		{"logs stuck --check lint --base", "lint passes on the base\n", "before a rebase"},
		{"logs fix --check test --base", "red on the base\n", "Evidence base-6"},
		{"logs fix --check test/fails-on-base", "red on the base\n", "Evidence base-6"},
		{"diff fix", rawPatch, ""},
		{"diff agentlane.lanekeeper.dev/fix -v 0", rawPatch, ""},
		{"diff AgentLanes/fix", rawPatch, ""},
		{"--context elsewhere -n demo diff fix", rawPatch, ""},

		{"logs fix --report", "", "no report of attempt 2; attempts with a report: 1"},
		{"logs fix --attempt 3", "", "attempts with a log: 1, 2"},
		{"logs fix --attempt 3 --check test", "", "attempts with a revision: 1, 2"},
		{"logs fix --check tset", "", "checks with Evidence: policy, test, types, test/fails-on-base, lint"},
		{"logs fix --check policy --attempt 2", "", "checks with Evidence: test, types, test/fails-on-base, lint"},
		{"logs fix --evidence inherited", "", "it has: test-3, policy-3"},
		{"logs fix --check types", "", "no longer has"},
		{"logs planned", "", "--plan prints"},
		{"logs fix --diagnosis", "", "no diagnose run"},
		{"logs fix --base", "", "needs --check"},
		{"logs stuck --check tset --base", "", "checks that it has: lint, test"},
		{"logs fix --attempt 0", "", "counts from 1"},
		{"logs fix --check=", "", "need a name"},
		{"logs fix --report --check test", "", "none of the others"},
		{"logs acting --report", "", "attempt 1, which is under way"},
		{"logs new", "", "logs -f new` waits"},
		{"logs fix -f --report", "", "leave out"},
		{"diff pod/fix", "", "may not contain"},
		{"diff acting", "", "has no diff"},
		{"diff damaged", "", "not what was recorded"},
		{"status fix --context elsewhere", "", `namespace default has no lane "fix"`},
		{"status fix --context bare", "", "this cluster has no AgentLanes"},
		{"status fix -o wide", "", "allowed formats are"},
		{"doctor --timeout 0", "", "more than 0"},
		{"status", "", "name one lane"},
		{"status fix --context absent", "", "get-contexts"},
		{"list fix", "", "kubectl lane status LANE"},
		{"reject fix Better.", "", "give any note with -m"},
		{"status fix --bogus", "", "kubectl lane status --help"},
	} {
		wantCode := 0
		if tc.stdout == "" {
			wantCode = 2
		}
		if code, stdout, stderr := c.kubectlLane(tc.args); code != wantCode || stdout != tc.stdout || !strings.Contains(stderr, tc.stderr) {
			t.Errorf("%s: got %d, %q, %q; want %d, %q, %q", tc.args, code, stdout, stderr, wantCode, tc.stdout, tc.stderr)
		}
	}

	_, page, stderr := c.kubectlLane("status fix --context demo")
	for _, want := range []string{"│ not ok 3", "lane retry fix -n demo --context demo --kubeconfig "} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in:\n%s%s", want, page, stderr)
		}
	}
	for format, start := range map[string]string{"json": "{", "yaml": "apiVersion: lanekeeper.dev/v1alpha1\nkind: AgentLane\n"} {
		_, out, stderr := c.kubectlLane("status fix -o " + format)
		var got v1alpha1.AgentLane
		expect.NoError(c, yaml.UnmarshalStrict([]byte(out), &got))
		if diff := cmp.Diff(lane.Status, got.Status); diff != "" || !strings.HasPrefix(out, start) {
			t.Errorf("-o %s: %s\n%s%s", format, diff, out, stderr)
		}
	}
}
