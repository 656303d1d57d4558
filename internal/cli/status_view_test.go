package cli

import (
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	firstRevision  = "5d41402abc4b2a76b9719d911017c592"
	secondRevision = "9b2f6c1e07a84d35b1c0e4f7a2d96358"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func endedRun(sequence int32, step v1alpha1.Step, attempt int32, revision string) v1alpha1.Run {
	start := noon.Add(time.Duration(sequence-10) * time.Minute)
	return v1alpha1.Run{
		Sequence: sequence, Step: step, Attempt: attempt, Revision: revision, Outcome: v1alpha1.OutcomeCompleted,
		StartTime: metav1.NewTime(start), EndTime: new(metav1.NewTime(start.Add(42 * time.Second))),
	}
}

func condition(kind string, status metav1.ConditionStatus, message string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: status, Reason: "Because", Message: message, LastTransitionTime: metav1.NewTime(noon)}
}

func blockedLane() *v1alpha1.AgentLane {
	record := decisions.Ledger{Version: decisions.Version, Entries: []decisions.Entry{
		{Kind: decisions.Reject, Subject: "security", Revision: firstRevision, Note: "Check the\nhost too.", Author: "reviewer", Time: noon.Add(-7 * time.Minute)},
	}}
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "fix", Annotations: map[string]string{v1alpha1.AnnotationLedger: record.String()}},
		Spec:       v1alpha1.LaneSpec{Brief: "Fix the redirect.\n\nMore."},
		Status: v1alpha1.LaneStatus{
			Phase: v1alpha1.PhaseBlocked, Retry: v1alpha1.RetryRenews,
			Conditions: []metav1.Condition{
				condition(v1alpha1.ConditionReconciling, metav1.ConditionFalse, "Nothing runs."),
				condition(v1alpha1.ConditionStalled, metav1.ConditionTrue, "All 2 attempts are spent."),
			},
			Repository: "https://git.example.com/acme/shop.git",
			BaseCommit: strings.Repeat("c", 40), Revision: secondRevision, Attempts: 2, Evidence: "1/3",
			Requirements: []v1alpha1.Requirement{
				{Name: "policy", Type: v1alpha1.EvidencePolicy, State: v1alpha1.StatePassed, Why: "always applies", Evidence: "policy-5"},
				{Name: "test", Type: v1alpha1.EvidenceCheck, State: v1alpha1.StateFailed, Why: "a check of contract shop", Evidence: "test-5"},
				{Name: "signoff/security", Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending, Why: "src/auth/next.js changed"},
			},
			History: []v1alpha1.Run{
				endedRun(1, v1alpha1.StepPrepare, 0, ""),
				endedRun(2, v1alpha1.StepAgent, 1, firstRevision),
				endedRun(4, v1alpha1.StepAgent, 2, secondRevision),
				endedRun(5, v1alpha1.StepVerify, 2, secondRevision),
			},
		},
	}
}

func blockedView(summary string) statusView {
	return statusView{
		lane: blockedLane(), target: []string{"-n", "demo"}, now: noon,
		evidence: []v1alpha1.Evidence{{ObjectMeta: metav1.ObjectMeta{Name: "test-5"}, Spec: v1alpha1.EvidenceSpec{Summary: summary}}},
	}
}

func TestStatusPage(t *testing.T) {
	const want = `Lane:         demo/fix
Brief:        Fix the redirect.
Mode:         Change
Phase:        Blocked
Waiting for:  All 2 attempts are spent.
Repository:   https://git.example.com/acme/shop.git
Base:         cccccccccccccccccccccccccccccccccccccccc
Revision:     9b2f6c1e07a84d35b1c0e4f7a2d96358
Attempts:     2

Requirements (1/3 met)
  NAME              STATE    WHY
  policy            Passed   always applies
  test              Failed   a check of contract shop
  signoff/security  Pending  src/auth/next.js changed

Failed: test (Evidence test-5)
  │ test exited with 1
  │
  │   not ok 3

Decisions
  AGE  DECISION         BY        REVISION  NOTE
  7m   reject security  reviewer  5d41402a  Check the host too.

Runs
  AGE  STEP     ATTEMPT  OUTCOME    TOOK  REVISION  MESSAGE
  9m   prepare  -        Completed  42s   -
  8m   agent    1        Completed  42s   5d41402a
  6m   agent    2        Completed  42s   9b2f6c1e
  5m   verify   2        Completed  42s   9b2f6c1e

Next
  Remove the cause, then retry. With -m you can guide the agent:
    kubectl lane retry fix -n demo
`
	view := blockedView("test exited with 1\r\n\r\n  not ok 3\r\n")
	if diff := cmp.Diff(want, view.String()); diff != "" {
		t.Error(diff)
	}
	view.color = true
	colored := view.String()
	if diff := cmp.Diff(want, regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(colored, "")); diff != "" || colored == want {
		t.Errorf("colour must be added, and move nothing: %s", diff)
	}
}

func TestStatusPageSays(t *testing.T) {
	for want, edit := range map[string]func(*statusView){
		"the controller has not seen this lane": func(v *statusView) { v.lane.Status = v1alpha1.LaneStatus{} },
		"not seen the latest change":            func(v *statusView) { v.lane.Generation = 2 },
		"Unknown: the lane has no ledger":       func(v *statusView) { v.lane.Annotations = nil },
		"The Evidence no longer exists":         func(v *statusView) { v.evidence = nil },
		"cannot be read: forbidden":             func(v *statusView) { v.evidenceErr = errors.New("forbidden") },
		"Reason:      All 2":                    func(v *statusView) { v.lane.Status.Phase = v1alpha1.PhaseFailed },
		"Branch:       lanekeeper/demo/fix":     func(v *statusView) { v.lane.Status.Branch = "lanekeeper/demo/fix" },
		"pod fix-6":                             func(v *statusView) { v.lane.Status.Run = &v1alpha1.Run{Pod: "fix-6"} },
		"Runs (the latest 8":                    func(v *statusView) { v.lane.Status.History = make([]v1alpha1.Run, 9) },
		"Usage:        1m5s of running time, 1 model request, 1200 tokens in (900 cached), 30 out, cost 0.42\n": func(v *statusView) {
			v.lane.Status.Usage = v1alpha1.Usage{Seconds: 65, Requests: 1, InputTokens: 1200, CachedTokens: 900, OutputTokens: 30, Cost: "0.42"}
		},
		"policy denied (9)\n  COUNT  RULE\n  5      frozen\n  1      scope\n  3      (others)\n": func(v *statusView) {
			v.lane.Status.Denials = v1alpha1.Tally{Total: 9, Items: []v1alpha1.Tallied{{Name: "scope", Count: 1}, {Name: "frozen", Count: 5}}}
		},
		"gateway refused (2)\n  COUNT  DESTINATION\n  2      �a.example:443\n\n": func(v *statusView) {
			v.lane.Status.EgressRefusals = v1alpha1.Tally{Total: 2, Items: []v1alpha1.Tallied{{Name: "\x1ba.example:443", Count: 2}}}
		},
		"Commit status:  Withheld on 5d41402a: topic does not count\n": func(v *statusView) {
			v.lane.Status.CommitStatus = &v1alpha1.CommitStatus{Commit: firstRevision, State: v1alpha1.CommitWithheld, Description: "topic does not count"}
		},
		"Issue:          https://git.example.com/7\nRequested for:  dana\n": func(v *statusView) {
			v.lane.Spec.Context.Issue, v.lane.Spec.RequestedFor = &v1alpha1.Issue{URL: "https://git.example.com/7"}, "dana"
		},
		"Waiting for:  A pod.": func(v *statusView) {
			v.lane.Status.Conditions = []metav1.Condition{
				condition(v1alpha1.ConditionStalled, metav1.ConditionFalse, "Not stalled."),
				condition(v1alpha1.ConditionReconciling, metav1.ConditionTrue, "A pod."),
			}
		},
	} {
		view := blockedView("")
		edit(&view)
		if got := view.String(); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestAgentTextCannotSteerATerminal(t *testing.T) {
	const steering = "a\x1b[2J\r\u202e\u009bz"
	view := blockedView(steering)
	view.lane.Spec.Brief = steering
	view.lane.Status.Conditions[1].Message = steering
	view.lane.Status.Requirements[0].Why = steering
	view.lane.Status.History[0].Message = steering
	var out strings.Builder
	p := &terminal.Page{}
	p.Patch([]byte(steering))
	out.WriteString(view.String() + p.String())
	if err := terminal.WritePatch(&out, []byte(steering), true); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), "a�[2J���z"); got != 7 {
		t.Errorf("%d of 7 texts were made printable:\n%q", got, out.String())
	}
}

func TestAPatchInColour(t *testing.T) {
	p := &terminal.Page{Color: true}
	p.Patch([]byte("-a\n+a \n\n b\n"))
	if diff := cmp.Diff("\x1b[31m-a\x1b[0m\n\x1b[32m+a \x1b[0m\n\n b\n", p.String()); diff != "" {
		t.Error(diff)
	}
}

func TestNextSteps(t *testing.T) {
	review := []string{
		"kubectl lane signoff fix --role security -n demo",
		"kubectl lane reject fix --role security --revision " + secondRevision + " -m 'WHAT TO CHANGE' -n demo",
	}
	for _, tc := range []struct {
		name    string
		phase   v1alpha1.Phase
		signOff v1alpha1.RequirementState
		want    []string
	}{
		{name: "a pending sign-off", phase: "Reviewing", signOff: "Pending", want: review},
		{name: "a voided sign-off", phase: "Reviewing", signOff: "Stale", want: review},
		{name: "a given sign-off", phase: "Reviewing", signOff: "Passed"},
		{name: "too early to sign off", phase: "Verifying", signOff: "Pending"},
	} {
		lane := blockedLane()
		lane.Status.Phase, lane.Status.Requirements[2].State = tc.phase, tc.signOff
		var got []string
		for _, step := range (view.Adviser{Lane: lane, Target: []string{"-n", "demo"}}).NextSteps() {
			got = append(got, step.Command)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s: %s", tc.name, diff)
		}
	}
}

func TestSuggestedWordsSurviveAShell(t *testing.T) {
	words := []string{"plain", "", "it's", "$HOME `id` *", `C:\kube config`, "~"}
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\n' `+text.ShellLine(words)).Output()
	if diff := cmp.Diff(strings.Join(words, "\n")+"\n", string(out)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
