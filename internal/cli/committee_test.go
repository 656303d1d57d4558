package cli

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// halfReviewed is a lane whose member style has answered, while safety still reads.
func halfReviewed() statusView {
	v := blockedView("")
	status := &v.lane.Status
	done := endedRun(6, v1alpha1.StepReview, 2, secondRevision)
	done.Member, done.Log = "style", &v1alpha1.Artifact{Name: "6/agent.log"}
	status.Phase, status.History = v1alpha1.PhaseReviewing, append(status.History, done)
	status.Reviews = []v1alpha1.Run{{Sequence: 7, Step: v1alpha1.StepReview, Member: "safety", Attempt: 2, Pod: "fix-7", StartTime: done.StartTime}}
	status.Committee = []v1alpha1.Seat{{Member: "style", Sequence: 6}, {Member: "safety", Sequence: 7}}
	status.Requirements[1] = v1alpha1.Requirement{Name: "review/committee", Type: v1alpha1.EvidenceReview, State: v1alpha1.StateRunning}
	for sequence, summary := range map[int32]string{3: "An older answer.", 6: "Scored 90.\n- Terse."} {
		v.evidence = append(v.evidence, v1alpha1.Evidence{Spec: v1alpha1.EvidenceSpec{
			Check: "review/style", Sequence: sequence, Revision: secondRevision, Result: v1alpha1.ResultPassed, Producer: v1alpha1.Producer{Agent: "critic"}, Summary: summary,
		}})
	}
	return v
}

func TestStatusShowsTheCommittee(t *testing.T) {
	page := halfReviewed().String()
	for part, want := range map[string]bool{
		"review/style by the agent critic: Passed\n  │ Scored 90.\n  │ - Terse.": true,
		"review safety": true, "pod fix-7": true, "An older answer.": false, "Sign off as": false,
	} {
		if strings.Contains(page, part) != want {
			t.Errorf("holds %q is not %v:\n%s", part, want, page)
		}
	}
}

func TestReviewLog(t *testing.T) {
	lane := halfReviewed().lane
	if source, err := (logQuery{member: "style"}).find(lane, nil); err != nil || source.artifact.Name != "6/agent.log" {
		t.Errorf("a review that has ended: got %+v, %v", source, err)
	}
	if source, err := (logQuery{member: "safety"}).find(lane, nil); err != nil || source.journal.Sequence != 7 {
		t.Errorf("a review under way: got %+v, %v", source, err)
	}
	if _, err := (logQuery{member: "other"}).find(lane, nil); err == nil || !strings.Contains(err.Error(), "style, safety") {
		t.Errorf("an unknown member: got %v", err)
	}
}
