package view

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// WaitMessage tells in full what a lane waits for, or why it has stopped.
func WaitMessage(status v1alpha1.LaneStatus) string {
	for _, kind := range []string{v1alpha1.ConditionStalled, v1alpha1.ConditionReconciling} {
		if meta.IsStatusConditionTrue(status.Conditions, kind) {
			return message(status, kind)
		}
	}
	return ""
}

// Why tells what a lane waits for, or else how it ended.
func Why(status v1alpha1.LaneStatus) string {
	return cmp.Or(WaitMessage(status), message(status, v1alpha1.ConditionSucceeded))
}

func verified(status v1alpha1.LaneStatus) string { return message(status, v1alpha1.ConditionVerified) }

func message(status v1alpha1.LaneStatus, kind string) string {
	if c := meta.FindStatusCondition(status.Conditions, kind); c != nil {
		return c.Message
	}
	return ""
}

// Tone is how something should strike the reader. Words always go with it.
type Tone string

// The tones, named as the stylesheet names them.
const (
	Neutral Tone = "neutral"
	Busy    Tone = "info"
	Good    Tone = "success"
	Warn    Tone = "warning"
	Stuck   Tone = "blocked"
	Bad     Tone = "danger"
)

// Standing is where a lane stands, in a headline and a sentence.
type Standing struct {
	Tone             Tone
	Headline, Detail string
}

const mergedUnverified = "Merged without being verified"

// StandingOf tells what a lane waits for, or how it ended.
func StandingOf(lane *v1alpha1.AgentLane) Standing {
	status := lane.Status
	detail := Why(status)
	waiting := "Waiting for " + cmp.Or(status.WaitingFor, "the controller")
	switch outcome := OutcomeOf(lane); {
	case lane.DeletionTimestamp != nil:
		return Standing{Neutral, "Being deleted", cmp.Or(status.Record.Problem, "It goes once its audit record is stored.")}
	case status.Phase == "":
		return Standing{Neutral, waiting, "It has not seen this lane yet."}
	case outcome == Failed && status.Phase == v1alpha1.PhaseSucceeded:
		return Standing{Bad, "Succeeded, but failed a later verification", verified(status)}
	case outcome == Failed:
		return Standing{Bad, "Failed", detail}
	case outcome == Cancelled:
		return Standing{Neutral, "Cancelled", detail}
	case outcome == MergedUnverified:
		return Standing{Warn, mergedUnverified, detail}
	case outcome == Succeeded:
		if c := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionVerified); c != nil && c.Reason == reason.Bypassed {
			return Standing{Warn, "Succeeded, with a check bypassed", c.Message}
		}
		return Standing{Good, "Succeeded", detail}
	case Behind(lane):
		return Standing{Busy, "Waiting for the controller", "It has yet to act on the latest decision or change of the spec."}
	case outcome == Blocked:
		return Standing{Stuck, waiting, detail}
	case outcome == AwaitsReview, outcome == Open:
		return Standing{Warn, waiting + bypasses(status), detail}
	}
	return Standing{Busy, waiting, detail}
}

// bypasses tells a reviewer what was not proven, since the tab that signs off has no grid.
func bypasses(status v1alpha1.LaneStatus) string {
	var names []string
	for _, r := range status.Requirements {
		if Bypassed(r) {
			names = append(names, r.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return ". Bypassed, and so not proven: " + strings.Join(names, ", ")
}

// Caption is a lane's standing in a few words. Without details it falls back on the reason, which is
// always the controller's own word: what a lane waits for can quote an agent's question or a server's error.
func Caption(status v1alpha1.LaneStatus, details bool) string {
	why := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionSucceeded)
	switch roles := AwaitedRoles(status); {
	case status.Reason() == reason.MergedUnverified:
		return mergedUnverified
	case details && status.WaitingFor != "":
		return "Waits for " + status.WaitingFor
	case len(roles) > 0:
		return "Waits for sign-off by " + strings.Join(roles, ", ")
	case why == nil:
		return "Waits for the operator"
	case details && status.Phase == v1alpha1.PhaseSucceeded && status.Branch != "":
		return status.Branch
	case details:
		return cmp.Or(why.Message, why.Reason)
	}
	return why.Reason
}

// Progress follows a later verification, throughout which the lane's own phase stays Succeeded.
func Progress(status v1alpha1.LaneStatus) (v1alpha1.Phase, string) {
	why := cmp.Or(WaitMessage(status), status.WaitingFor, Why(status))
	switch {
	case status.Phase != v1alpha1.PhaseSucceeded, status.Afterward == "":
		return v1alpha1.Phase(Verdict(status)), why
	case status.Afterward == v1alpha1.AfterwardBlocked:
		return v1alpha1.PhaseBlocked, why
	case status.Afterward == v1alpha1.AfterwardVerifying:
		return v1alpha1.PhaseVerifying, why
	case status.Afterward == v1alpha1.AfterwardNotVerified:
		return v1alpha1.PhaseFailed, verified(status)
	}
	return v1alpha1.Phase(Verdict(status)), verified(status)
}

// VerifiedAgain tells what came of a later verification. It is empty if there was none.
func VerifiedAgain(status v1alpha1.LaneStatus) (Tone, string) {
	switch {
	case status.Phase != v1alpha1.PhaseSucceeded, status.Afterward == "":
		return Neutral, ""
	case status.Afterward.UnderWay():
		return Warn, "not yet: waiting for " + cmp.Or(status.WaitingFor, "the checks")
	case meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionVerified):
		return Neutral, "yes: " + verified(status)
	}
	return Bad, "no: " + verified(status)
}
