package steps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Bounds of the status' schema, and the bytes that the follow-ups between the first lane and the last may take of a pod's task.
const maxEarlier, maxRemarks, maxRemark, maxBetween = 16, 5, 2560, 24 << 10

// retell adds a lane to the story that it was told itself.
func retell(earlier *v1alpha1.AgentLane) v1alpha1.Continuation {
	last := v1alpha1.EarlierLane{Name: earlier.Name, UID: earlier.UID, Brief: earlier.Spec.Brief, Acceptance: earlier.Spec.Acceptance}
	ledger, _ := decisions.Of(earlier) // one that cannot be read has no entries
	for _, e := range ledger.Entries {
		if e.Note != "" && (e.Kind == decisions.Reject || e.Kind == decisions.Retry || e.Kind == decisions.Request) {
			last.Remarks = state.Last(append(last.Remarks, text.Head(e.Sentence(), maxRemark)), maxRemarks)
		}
	}
	if reports := earlierReports(earlier.Status.History); len(reports) > 0 {
		last.Report = &reports[len(reports)-1].Report
	}
	told := earlier.Status.Continuation
	c := v1alpha1.Continuation{Lanes: append(slices.Clone(told.Lanes), last), Omitted: told.Omitted}
	for len(c.Lanes) > maxEarlier || len(c.Lanes) > 2 && sizeOf(c.Lanes[1:len(c.Lanes)-1]) > maxBetween {
		c.Lanes, c.Omitted = slices.Delete(c.Lanes, 1, 2), c.Omitted+1
	}
	return c
}

func sizeOf(lanes []v1alpha1.EarlierLane) (size int) {
	for _, lane := range lanes {
		size += len(briefOf(lane)) + len(strings.Join(lane.Remarks, ""))
	}
	return size
}

func briefOf(lane v1alpha1.EarlierLane) string {
	return strings.TrimSpace(lane.Brief) + bullets("Acceptance criteria", lane.Acceptance)
}

func bullets(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n\n" + title + ":\n- " + strings.Join(items, "\n- ")
}

// chapters tell the agent what came before its task.
func chapters(l *state.Lane) (story []protocol.Chapter) {
	c := l.Status.Continuation
	for i, lane := range c.Lanes {
		title := "An earlier follow-up"
		if i == 0 {
			title = "The original task"
		} else if i == 1 && c.Omitted > 0 {
			title += fmt.Sprintf(", after %d more that are left out", c.Omitted)
		}
		chapter := protocol.Chapter{Text: fmt.Sprintf("# %s (lane %s)\n\n%s%s\n", title, lane.Name, briefOf(lane), bullets("What people said", lane.Remarks))}
		if lane.Report != nil {
			chapter.Report = &protocol.Artifact{Name: protocol.EarlierLaneReport(i), Digest: lane.Report.Digest}
		}
		story = append(story, chapter)
	}
	return story
}

// followUp goes between the story and the lane's own brief.
func followUp(l *state.Lane) string {
	if len(l.Status.Continuation.Lanes) == 0 {
		return ""
	}
	return "This follows up on the above, which still holds where it says nothing else. " + whereEarlierWorkIs(l) + "\n\n"
}

func whereEarlierWorkIs(l *state.Lane) string {
	switch c := l.Status.Continuation; c.Work {
	case v1alpha1.EarlierWorkBranch:
		return "The work so far is on the branch " + c.Branch + ", and this adds one commit."
	case v1alpha1.EarlierWorkCarried:
		return "The work so far is on no branch, and is part of this change."
	case v1alpha1.EarlierWorkNone:
		return "The work so far was merged, or changed nothing, so this is a new change."
	}
	return "The work so far is part of this change."
}

// asked is all that the change is meant to do, for a reviewer.
func asked(l *state.Lane) string {
	var parts []string
	for _, lane := range l.Status.Continuation.Lanes {
		parts = append(parts, briefOf(lane))
	}
	return strings.Join(append(parts, l.Spec.Brief), "\n\nAnd then, as a follow-up:\n\n")
}

// commitMessage is the one for an agent that writes none. A commit that holds the earlier work too starts with what that was for.
func commitMessage(l *state.Lane) string {
	if c := l.Status.Continuation; c.Work == v1alpha1.EarlierWorkCarried && len(c.Lanes) > 0 {
		return text.CommitMessage(c.Lanes[0].Brief + "\n\n" + l.Spec.Brief)
	}
	return text.CommitMessage(l.Spec.Brief)
}

// story is what the pull request tells of other lanes.
func story(l *state.Lane) protocol.Story {
	s := protocol.Story{Omitted: int(l.Status.Continuation.Omitted), StandsOn: l.Status.StandsOn}
	for _, lane := range l.Status.Continuation.Lanes {
		s.Earlier = append(s.Earlier, protocol.Request{Lane: lane.Name, Text: briefOf(lane)})
	}
	return s
}
