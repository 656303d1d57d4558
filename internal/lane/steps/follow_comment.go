package steps

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// comment is what the lane's comment on its pull request says. Each change of it takes a pod, so it does not tell
// one kind of work from another. Anyone may read it, so of a Blocked lane it gives the reason, and not the message.
func comment(l *state.Lane) (c protocol.Comment) {
	const toSendBack = "To send it back to the agent, request changes, or write a comment that starts with `/lane`."
	awaited := strings.ReplaceAll(strings.Join(l.Requirements().Where(requirements.Unmet), ", "), requirements.SignOffPrefix, "")
	passed := Proving(l) && l.Requirements().Proposable()
	switch blocked := l.Blocked; {
	case l.Ending != nil:
		return protocol.Comment{Headline: "Cancelled", Advice: "The lane has ended, and nothing written here reaches an agent."}
	case blocked != nil:
		c.Headline, c.Advice = "Blocked: "+blocked.Reason, "`kubectl lane status` says what to do."
		if blocked.Reason == reason.AgentAsked {
			c.Headline, c.Advice, c.Question = "The agent asks a question", "", l.Obstacle.Message
		}
		if blocked.Retry {
			c.Advice = strings.TrimSpace(c.Advice + " To answer and have the agent go on, write a comment that starts with `/lane`.")
		}
	case l.Spec.Suspend:
		c.Headline = "Suspended"
	case !passed, !l.Proposed() && l.Following() && publishable(l):
		c.Headline, c.Advice = "Working on the next revision", "Do not merge yet."
	case awaited == "":
		c.Headline, c.Advice = "Every requirement is met", toSendBack
	case l.Following() && !l.Proposed():
		c.Headline = "The next revision waits for a sign-off by " + awaited
		c.Advice = "It changes CI or what a check runs, so it is not pushed before that. Read it with `kubectl lane signoff`."
	default:
		c.Headline, c.Advice, c.Notes = "Waiting for a sign-off by "+awaited, "To sign off, approve this commit, or run `kubectl lane signoff`. "+toSendBack, l.Pull.Ignored
	}
	if names := BrokenBuilds(l, true); names != "" {
		c.Notes = append(slices.Clone(c.Notes), "This fails in the same way without the change, so the agent is not asked to repair it: "+names)
	}
	return c
}

// Notes are for status.pullRequest.notes.
func Notes(l *state.Lane) []string {
	if !l.Following() {
		return nil
	}
	notes := slices.Concat(l.Pull.Notes, comment(l).Notes)
	if set := l.Status.CommitStatus; set != nil && set.State != l.Verdict {
		notes = append(notes, "The commit status is "+set.State+": "+set.Description)
	}
	if l.Pull.Held != "" {
		notes = append(notes, "It cannot be merged yet: "+l.Pull.Held)
	} else if l.Pull.Queued == l.Status.Commit {
		notes = append(notes, "The merge queue has dropped it, and Lanekeeper does not add a commit twice.")
	}
	if l.Hint.Problem != "" {
		notes = append([]string{"It is read only every ten minutes, because the forge is not being watched: " + l.Hint.Problem}, notes...)
	}
	return lines(notes, 8, 512)
}
