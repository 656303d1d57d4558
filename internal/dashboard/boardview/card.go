package boardview

import (
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxLine = 160
	// maxMarks is how many requirements fit across a card.
	maxMarks = 24
)

// Card is all that the board knows of a lane.
type Card struct {
	Namespace, Name string
	Phase           v1alpha1.Phase
	// Warning stands in for the phase where that alone would mislead.
	Warning string
	// Pull is the number of a pull request that the lane is following, and Note the first thing that holds it up.
	Pull int64
	Note string
	// Time is when the lane ended, or else when it was created.
	Time    time.Time
	Subject string
	// Standing says what the lane waits for, or how it ended.
	Standing string
	// Marks are the requirements that apply, if they fit.
	Marks []Mark
	// Alerts name those that failed, met an error or were bypassed.
	Alerts   []Alert
	Evidence string
	Attempts int32
	// Roles are those in which the viewer may sign it off.
	Roles []string
}

// Mark is where a requirement stands.
type Mark struct {
	Name  string
	State v1alpha1.RequirementState
}

// Alert names the requirements that are in one state.
type Alert struct {
	State v1alpha1.RequirementState
	Names string
}

func cardOf(lane *v1alpha1.AgentLane, roles []string, details bool) Card {
	status := lane.Status
	card := Card{
		Namespace: lane.Namespace, Name: lane.Name, Phase: view.PhaseOf(lane), Time: timeOf(lane),
		Standing: text.Line(view.Caption(status, details), maxLine), Evidence: status.Evidence, Attempts: status.Attempts, Roles: roles,
	}
	if details {
		card.Subject = text.Line(view.Subject(lane.Spec), maxLine)
	}
	if verdict := view.Verdict(status); verdict != string(card.Phase) {
		card.Warning = verdict
	}
	if status.Following() {
		if card.Pull = status.PullRequest.Number; details && len(status.PullRequest.Notes) > 0 {
			card.Note = text.Line(status.PullRequest.Notes[0], maxLine)
		}
	}
	names := map[v1alpha1.RequirementState][]string{}
	for _, r := range status.Requirements {
		if r.State != v1alpha1.StateSkipped {
			card.Marks, names[r.State] = append(card.Marks, Mark{r.Name, r.State}), append(names[r.State], r.Name)
		}
	}
	if len(card.Marks) > maxMarks {
		card.Marks = nil
	}
	for _, state := range []v1alpha1.RequirementState{v1alpha1.StateFailed, v1alpha1.StateError, v1alpha1.StateBypassed} {
		if len(names[state]) > 0 {
			card.Alerts = append(card.Alerts, Alert{state, text.Line(strings.Join(names[state], ", "), maxLine)})
		}
	}
	return card
}
