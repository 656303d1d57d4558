package gitops

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	kstatus "github.com/fluxcd/cli-utils/pkg/kstatus/status"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func manifest(kind string, generation int, status string) string {
	return fmt.Sprintf(`{"apiVersion": "lanekeeper.dev/v1alpha1", "kind": %q, "metadata": {"generation": %d}, "status": {"observedGeneration": 1, %s}}`, kind, generation, status)
}

// expect also holds that nothing is healthy or degraded by the status of an earlier generation.
func wantHealth(t *testing.T, kind, status string, want Health) {
	t.Helper()
	if got, message := Assess(t, manifest(kind, 1, status)); got != want || message != "Because." {
		t.Errorf("%s\nis %v (%q), want %v", status, got, message, want)
	}
	if got, _ := Assess(t, manifest(kind, 2, status)); got != Progressing {
		t.Errorf("%s\nis %v for a later generation", status, got)
	}
}

func TestLanesInEveryPhase(t *testing.T) {
	tested := map[string]bool{}
	for _, tt := range []struct {
		// condition is the one of Ready, Reconciling and Stalled that is True.
		phase, condition, reason string
		want                     Health
	}{
		{"Pending", "Reconciling", "Queued", Progressing},
		{"Pending", "Reconciling", "Suspended", Suspended},
		{"Planning", "Reconciling", "Running", Progressing},
		{"Planning", "Reconciling", "AwaitingSignOff", Suspended},
		{"Acting", "Reconciling", "Running", Progressing},
		{"Verifying", "Reconciling", "AwaitingExternalCheck", Progressing},
		{"Reviewing", "Reconciling", "Running", Progressing},
		{"Reviewing", "Reconciling", "AwaitingSignOff", Suspended},
		{"Reviewing", "Reconciling", "AwaitingMerge", Suspended},
		{"Succeeded", "Ready", "Merged", Healthy},
		{"Succeeded", "Ready", "MergedUnverified", Health{"Degraded", kstatus.FailedStatus, kstatus.CurrentStatus}},
		{"Cancelled", "Stalled", "PullRequestClosed", Degraded},
		{"Publishing", "Reconciling", "Pushing", Progressing},
		{"Blocked", "Stalled", "AttemptsExhausted", Degraded},
		{"Succeeded", "Ready", "Published", Healthy},
		{"Failed", "Stalled", "LedgerUnreadable", Degraded},
		{"Cancelled", "Stalled", "Deleted", Degraded},
	} {
		var conditions []string
		for _, kind := range []string{"Ready", "Reconciling", "Stalled"} {
			status := map[bool]string{true: "True", false: "False"}[kind == tt.condition]
			conditions = append(conditions, fmt.Sprintf(`{"type": %q, "status": %q, "reason": %q, "message": "Because."}`, kind, status, tt.reason))
		}
		conditions = append(conditions, `{"type": "Verified", "status": "False", "reason": "NotVerified", "message": "Something else."}`)
		wantHealth(t, "AgentLane", fmt.Sprintf(`"phase": %q, "conditions": [%s]`, tt.phase, strings.Join(conditions, ", ")), tt.want)
		tested[tt.phase] = true
	}

	source, err := os.ReadFile("../../api/v1alpha1/lane_status.go")
	expect.NoError(t, err)
	for phase := range strings.SplitSeq(regexp.MustCompile(`Enum=(.*)\ntype Phase `).FindStringSubmatch(string(source))[1], ";") {
		if !tested[phase] {
			t.Errorf("no case has the phase %s", phase)
		}
	}
}

func TestContracts(t *testing.T) {
	const ready = `"conditions": [{"type": "Ready", "status": %q, "message": "Because."}]`
	wantHealth(t, "BackpressureContract", fmt.Sprintf(ready, "True"), Healthy)
	wantHealth(t, "BackpressureContract", fmt.Sprintf(ready, "False"), Health{"Degraded", kstatus.FailedStatus, kstatus.InProgressStatus})
}
