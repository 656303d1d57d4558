package laneview

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

func second(n int32) time.Time { return time.Unix(int64(n), 0) }

// laneWith is a lane whose status has caught up with its decisions.
func laneWith(status v1alpha1.LaneStatus, ledger ...decisions.Entry) *v1alpha1.AgentLane {
	status.ObservedDecisions = int32(len(ledger))
	record := decisions.Ledger{Version: decisions.Version, Entries: ledger}
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Name: "fix", UID: "one", Annotations: map[string]string{v1alpha1.AnnotationLedger: record.String()}},
		Spec:       v1alpha1.LaneSpec{Brief: "Fix it."},
		Status:     status,
	}
}

// ran is a run that started at ten times its sequence, in seconds.
func ran(sequence int32, step v1alpha1.Step, attempt int32, revision string) v1alpha1.Run {
	return v1alpha1.Run{
		Sequence: sequence, Step: step, Attempt: attempt, Revision: revision, Pod: fmt.Sprint("pod", sequence), PodUID: "uid",
		StartTime: metav1.NewTime(second(10 * sequence)), EndTime: new(metav1.NewTime(second(10*sequence + 5))), Outcome: v1alpha1.OutcomeCompleted,
	}
}

// proof is Evidence named by its check and sequence.
func proof(sequence int32, revision, check string, result v1alpha1.Result, edits ...func(*v1alpha1.EvidenceSpec)) v1alpha1.Evidence {
	e := v1alpha1.Evidence{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(check, sequence)}, Spec: v1alpha1.EvidenceSpec{
		Sequence: sequence, Revision: revision, Check: check, Result: result, Producer: v1alpha1.Producer{Pod: fmt.Sprint("pod", sequence)},
	}}
	for _, edit := range edits {
		edit(&e.Spec)
	}
	return e
}

func awaiting() v1alpha1.LaneStatus {
	return v1alpha1.LaneStatus{Phase: v1alpha1.PhaseReviewing, Revision: "a", WaitingFor: "a sign-off", Requirements: []v1alpha1.Requirement{
		{Name: "signoff/x", Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending},
	}}
}
