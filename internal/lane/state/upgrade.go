package state

import (
	"cmp"
	"encoding/json"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
)

// booksV1 is status.bookkeeping as it was before it had a version. It also held what is now proper status.
type booksV1 struct {
	Books
	Sequence, Decisions, RenewedAtAttempts int32
	RenewedAtUsage                         v1alpha1.Usage
	Inventory                              v1alpha1.Inventory
	Seats                                  []v1alpha1.Seat
	Baselines                              []v1alpha1.Baseline
	Account                                *v1alpha1.Artifact
	PhaseSince, WaitSince                  *metav1.Time
	BaseParents                            []string
	Failure                                struct {
		Failure
		Diagnosis string
	} `json:"failure"`
	v1alpha1.Queue
	OnBase                  v1alpha1.Name
	Reverifying, Retracting bool
	ResumePhase             v1alpha1.Phase
}

// Outdated reports whether a status was written before its bookkeeping had a version. Every later one has phaseSince.
func Outdated(status *v1alpha1.LaneStatus) bool {
	return status.PhaseSince == nil && status.Bookkeeping != nil
}

// Upgrade returns a lane with its status in the present form. It leaves its argument alone.
func Upgrade(lane *v1alpha1.AgentLane) *v1alpha1.AgentLane {
	var old booksV1
	if !Outdated(&lane.Status) || json.Unmarshal(lane.Status.Bookkeeping.Raw, &old) != nil || old.Version != 0 {
		return lane
	}
	lane = lane.DeepCopy()
	s := &lane.Status
	s.Sequence, s.ObservedDecisions, s.Inventory, s.Queue = old.Sequence, old.Decisions, old.Inventory, old.Queue
	s.Committee, s.Baselines, s.Account = old.Seats, old.Baselines, old.Account
	s.BaseParents, s.Diagnosis, old.Books.Failure = old.BaseParents, old.Failure.Diagnosis, old.Failure.Failure
	s.Renewal = v1alpha1.Renewal{Attempts: old.RenewedAtAttempts, Usage: old.RenewedAtUsage}
	s.PhaseSince, s.WaitSince = cmp.Or(old.PhaseSince, &lane.CreationTimestamp), old.WaitSince

	switch cmp.Or(old.ResumePhase, s.Phase) {
	case "", v1alpha1.PhasePending:
	case v1alpha1.PhasePlanning:
		old.Stage = Planning
	case v1alpha1.PhaseActing:
		old.Stage = Working
	default:
		old.Stage = Proving
	}
	if o := old.Obstacle; o != nil && o.Reason == reason.AgentAsked {
		o.Spent = true
	}
	if run := s.Run; run != nil {
		if run.Check = old.OnBase; run.Step == v1alpha1.StepPlan && run.Definition == "" {
			run.Definition = contract.PlanDefinition(lane.Spec, s.BaseCommit)
		}
	}
	for i := range s.History {
		upgradeRun(&s.History[i])
	}

	l := Lane{Stored: lane, Status: s, Books: old.Books}
	if s.Phase.Final() {
		l.Ending = &Ending{Phase: s.Phase}
	}
	l.Show(old.Reverifying || old.Retracting, old.Obstacle != nil)
	l.Save()
	return lane
}

// upgradeRun recovers what a run told only in its message.
func upgradeRun(run *v1alpha1.Run) {
	switch question, asked := strings.CutPrefix(run.Message, "the agent asked: "); {
	case asked:
		run.Question = question
	case run.Step == v1alpha1.StepBaseline && run.Log != nil:
		check, _, _ := strings.Cut(run.Message, " ")
		run.Check = v1alpha1.Name(check)
	case run.Step == v1alpha1.StepVerify && run.Outcome == v1alpha1.OutcomeCompleted && strings.HasSuffix(run.Message, " failed"):
		run.Reason = reason.CheckFailed
	}
}
