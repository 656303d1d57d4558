package cli

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// screen takes both streams of a command that runs beside the test.
type screen struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// follow starts `logs -f`. shows waits for some text, and exit for the exit status.
func (c *laneCluster) follow(ctx context.Context, name string) (out *screen, shows func(string), exit <-chan int) {
	out = &screen{}
	code := make(chan int, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		code <- Run(ctx, []string{"logs", "-f", name, "--kubeconfig", c.kubeconfig}, genericiooptions.IOStreams{Out: out, ErrOut: out})
	}()
	return out, func(want string) {
		c.Helper()
		if !expect.Poll(patience, func() bool { return strings.Contains(out.String(), want) }) {
			c.Fatalf("no %q in:\n%s", want, out)
		}
	}, code
}

func (c *laneCluster) testFollow() {
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "live"}, Spec: v1alpha1.LaneSpec{Brief: "Fix it."}}
	expect.NoError(c, c.admin.Create(c.Context(), lane))
	move := func(phase v1alpha1.Phase, why string, run *v1alpha1.Run, ended ...v1alpha1.Run) {
		lane.Status = v1alpha1.LaneStatus{
			Phase: phase, ObservedGeneration: lane.Generation, Run: run, History: append(lane.Status.History, ended...),
			Conditions: []metav1.Condition{condition(v1alpha1.ConditionReconciling, metav1.ConditionTrue, why)},
			Artifacts:  v1alpha1.ArtifactAccess{Namespace: "lanekeeper-system"},
		}
		expect.NoError(c, c.admin.Status().Update(c.Context(), lane))
	}
	out, shows, exit := c.follow(c.Context(), "live")
	shows("has not seen")

	first := v1alpha1.Run{Sequence: 2, Step: v1alpha1.StepAgent, Attempt: 1, Pod: "p2", StartTime: metav1.Now()}
	move(v1alpha1.PhaseActing, "attempt 1 is under way", &first)
	c.page(lane, 2, 0, "one\ncaf\xc3")
	shows("one\ncaf")
	c.page(lane, 2, 1, "\xa9\n")
	shows("café\n")

	// The journal lacks the end of the log.
	first.Outcome, first.Log = v1alpha1.OutcomeCompleted, c.artifact(lane, "2/log", "one\ncafé\nthe end\n")
	move(v1alpha1.PhaseVerifying, "verifying", nil, first)
	shows("verifying")

	// Three runs come and go unseen, and one of them is lost.
	lost, last := endedRun(4, v1alpha1.StepAgent, 2, ""), endedRun(5, v1alpha1.StepAgent, 2, "")
	lost.Pod, lost.Outcome, lost.Message = "p4", v1alpha1.OutcomeError, "evicted"
	c.page(lane, 4, 0, "cut \x1b[2Joff")
	last.Pod, last.Log = "p5", c.artifact(lane, "5/log", "two\n")
	diagnosis := endedRun(3, v1alpha1.StepDiagnose, 1, "")
	diagnosis.Pod, diagnosis.Log = "p3", c.artifact(lane, "3/log", "the cause\n")
	move(v1alpha1.PhaseReviewing, "it needs a sign-off", nil, diagnosis, lost, last)

	const want = `--- Waiting: the controller has not seen the latest change of the lane
--- Attempt 1, in pod p2
one
café
the end
--- Waiting: verifying
--- The diagnosis of attempt 1, in pod p3
the cause
--- Attempt 2, in pod p4
cut �[2Joff
--- Error: evicted
--- Attempt 2, in pod p5
two
--- Lane live is Reviewing and has no agent to run: it needs a sign-off
`
	if code := <-exit; code != 0 || out.String() != want {
		c.Errorf("exit %d\n%s", code, cmp.Diff(want, out.String()))
	}

	move(v1alpha1.PhaseVerifying, "verifying", nil)
	ctx, interrupt := context.WithCancel(c.Context())
	_, shows, exit = c.follow(ctx, "live")
	shows("verifying")
	if interrupt(); <-exit != command.ExitInterrupted {
		c.Error("an interrupt must not pass for the end of the lane's work")
	}

	out, shows, exit = c.follow(c.Context(), "live")
	shows("verifying")
	expect.NoError(c, c.admin.Delete(c.Context(), lane))
	if code := <-exit; code != exitFailure || !strings.Contains(out.String(), "lane live was deleted") || strings.Contains(out.String(), "Attempt 1") {
		c.Errorf("exit %d\n%s", code, out)
	}
}

func TestAgentMayRun(t *testing.T) {
	type lane = v1alpha1.AgentLane
	agent := &v1alpha1.Run{Step: v1alpha1.StepAgent}
	for name, tc := range map[string]struct {
		phase v1alpha1.Phase
		edit  func(*lane)
		want  bool
	}{
		"new":                      {"", nil, true},
		"a check may yet fail":     {"Verifying", nil, true},
		"in review":                {"Reviewing", nil, false},
		"publishing":               {"Publishing", nil, false},
		"blocked":                  {"Blocked", nil, false},
		"just retried":             {"Blocked", func(l *lane) { l.Status.ObservedDecisions = 0 }, true},
		"just amended":             {"Reviewing", func(l *lane) { l.Generation++ }, true},
		"final, with a late write": {"Cancelled", func(l *lane) { l.Status.ObservedDecisions = 0 }, false},
		"suspended":                {"Acting", func(l *lane) { l.Spec.Suspend = true }, false},
		"suspended while it runs":  {"Acting", func(l *lane) { l.Spec.Suspend, l.Status.Run = true, agent }, true},
		"only verifies":            {"Verifying", func(l *lane) { l.Spec.Mode = "VerifyOnly" }, false},
		"a plan in review":         {"Planning", awaitPlan, false},
		"suspended while it plans": {"Planning", func(l *lane) { l.Spec.Suspend, l.Status.Run = true, &v1alpha1.Run{Step: "plan"} }, true},
		"a probe":                  {"Pending", func(l *lane) { l.Spec.Probe = true }, false},
	} {
		l := blockedLane()
		l.Status.Phase, l.Status.ObservedDecisions = tc.phase, 1
		if tc.edit != nil {
			tc.edit(l)
		}
		if got := agentMayRun(l); got != tc.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
