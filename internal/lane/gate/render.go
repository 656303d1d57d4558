package gate

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// render writes the rest of the status: all that exists for people and tools to read.
func render(l *state.Lane, a action) {
	s, old := l.Status, &l.Stored.Status
	s.Phase, s.Queue.Slot, s.Retry = phaseOf(l, a), slotOf(l, a), ""
	if a.retry {
		s.Retry = retryEffect(l)
	}
	if s.PullRequest != nil && !a.committed && l.Terms.Contract != nil {
		s.PullRequest.Notes = steps.Notes(l)
	}
	why := a.wait
	if e := l.Ending; e != nil {
		why.Reason, why.Message = e.Reason, e.Message
	}
	if l.Ended(v1alpha1.PhaseCancelled) && a.blocked { // nobody can retry it, so it gives up
		left := fmt.Sprintf("the commit status of revision %s could not be taken back: %s", s.Revision, a.wait.Message)
		l.Emit(true, "StatusNotRetracted", left)
		why.Short, why.Message = "", why.Message+"; "+left
	}
	renderConditions(l, why)
	l.Show(why.Short != "", a.blocked)

	if now := metav1.NewTime(l.Now); s.Phase != old.Phase || s.PhaseSince == nil {
		s.PhaseSince = &now
	}
	if wait := s.Wait(); wait == "" {
		s.WaitSince = nil
	} else if wait != old.Wait() || s.WaitSince == nil {
		s.WaitSince = new(metav1.NewTime(l.Now))
	}
	takeInventory(l)
	l.Save()
}

// slotOf gives the lane a slot while it runs pods, and between two tries. Telling the forge never queued for one.
func slotOf(l *state.Lane, a action) v1alpha1.Slot {
	running := l.Busy() || a.wait.Reason == reason.BackingOff && l.Stored.Status.Queue.Slot == v1alpha1.SlotActive
	if running && !slices.Contains([]v1alpha1.Step{v1alpha1.StepStatus, v1alpha1.StepFollow, v1alpha1.StepMerge}, a.step.Name) && l.Stored.DeletionTimestamp == nil {
		return v1alpha1.SlotActive
	}
	return a.slot
}

func renderConditions(l *state.Lane, why state.Wait) {
	s, old, list := l.Status, &l.Stored.Status, l.Requirements()
	succeeded := s.Phase == v1alpha1.PhaseSucceeded
	stalled := s.Phase == v1alpha1.PhaseBlocked || s.Phase.Final() && !succeeded
	message := text.Line(why.Message, 2*state.MaxMessage)

	s.WaitingFor = text.Line(why.Short, 80)
	if len(list) > 0 {
		s.Evidence = fmt.Sprintf("%d/%d", len(list.Where(requirements.Met)), len(list.Where(requirements.Applies)))
	}
	outcome := metav1.ConditionUnknown
	if s.Phase.Final() {
		outcome = truth(succeeded)
	}
	l.SetCondition(v1alpha1.ConditionSucceeded, outcome, why.Reason, message)
	l.SetCondition(v1alpha1.ConditionReady, truth(succeeded), why.Reason, message)
	l.SetCondition(v1alpha1.ConditionReconciling, truth(!s.Phase.Final() && !stalled), why.Reason, message)
	l.SetCondition(v1alpha1.ConditionStalled, truth(stalled), why.Reason, message)
	renderVerified(l)
	observeGeneration(l)

	for _, warning := range s.Warnings {
		if !slices.Contains(old.Warnings, warning) {
			l.Emit(true, "PolicyWarning", warning)
		}
	}
	// A failed attempt can lead straight into the next, with no change of phase between.
	if s.Phase != old.Phase || s.Attempts != old.Attempts {
		l.Emit(stalled, string(s.Phase), message)
	}
}

func renderVerified(l *state.Lane) {
	list, revision := l.Requirements(), l.Status.Revision
	status, why, message := metav1.ConditionTrue, reason.Verified, "every check that applies holds for revision "+revision
	switch failure, bypassed := whatFailed(l, requirements.Unverified), list.Where(requirements.Bypassed); {
	case failure != "":
		status, why, message = metav1.ConditionFalse, reason.CheckFailed, failure+" for revision "+revision
	case list.Any(requirements.Unverified), !list.Any(requirements.OfType(v1alpha1.EvidencePolicy)):
		status, why, message = metav1.ConditionFalse, reason.NotVerified, "policy or a check has not passed for the current revision"
	case len(bypassed) > 0:
		why, message = reason.Bypassed, fmt.Sprintf("%s, but for the bypassed %s: %s", message, strings.Join(bypassed, ", "), decisions.BypassReminder)
	}
	l.SetCondition(v1alpha1.ConditionVerified, status, why, message)
}

func observeGeneration(l *state.Lane) {
	l.Status.ObservedGeneration = l.Stored.Generation
	for i := range l.Status.Conditions {
		l.Status.Conditions[i].ObservedGeneration = l.Stored.Generation
	}
}

func truth(b bool) metav1.ConditionStatus {
	if b {
		return metav1.ConditionTrue
	}
	return metav1.ConditionFalse
}

// takeInventory notes what this decision rested on or issued. The count of
// Evidence never falls, so the record can tell if some was deleted.
func takeInventory(l *state.Lane) {
	const maxVersions = 384
	inventory := &l.Status.Inventory
	inventory.Evidence = max(inventory.Evidence+int32(len(l.Issued)), int32(len(l.Evidence)))
	if l.Stored.DeletionTimestamp != nil {
		return // it read its contracts only to take back a commit status
	}
	for _, c := range l.Terms.Applied {
		switch version := contract.Version(c); {
		case slices.Contains(inventory.Contracts, version):
		case len(inventory.Contracts) == maxVersions:
			inventory.Overflowed = true
		default:
			inventory.Contracts = append(inventory.Contracts, version)
		}
	}
}
