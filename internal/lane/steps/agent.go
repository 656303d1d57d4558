package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// agent is an attempt at the change, or a part of one.
var agent = Step{
	Name: v1alpha1.StepAgent, Sandboxed: true, Queued: true, Egress: toModel, Agents: theAgent,
	Due: NeedsAgent,
	Reserve: func(l *state.Lane, run *v1alpha1.Run) {
		l.Status.Attempts, run.Attempt, l.AttemptOwed = l.EndedAttempts+1, l.EndedAttempts+1, false
	},
	Task: ownAgent(protocol.PurposeChange, changeInstructions),
	Describe: func(_ *state.Lane, run *v1alpha1.Run) state.Wait {
		return state.Wait{Reason: reason.AgentRunning, Short: "the agent", Message: fmt.Sprintf("attempt %d is under way", run.Attempt)}
	},
	Fold: finished(foldAttempt),
}

// diagnose comes before an attempt, if the last one got nowhere.
var diagnose = Step{
	Name: v1alpha1.StepDiagnose, Sandboxed: true, Queued: true, Egress: toModel, Agents: theAgent,
	Due: func(l *state.Lane) bool { return l.Failure.Repeats > 0 && l.Status.Diagnosis == "" && NeedsAgent(l) },
	Task: ownAgent(protocol.PurposeDiagnose, func(*state.Lane) string {
		return "The last attempt got nowhere. Change nothing now: find the cause, and answer with it and with what the next attempt should do differently.\n"
	}),
	Describe: saying(reason.Diagnosing, "a diagnosis", "the last attempt got nowhere, so the agent is looking for the cause before the next"),
	Fold: finished(func(l *state.Lane, run *v1alpha1.Run, report protocol.AgentReport) {
		const maxDiagnosis = 4096
		l.Status.Diagnosis = text.Head(cmp.Or(strings.TrimSpace(text.Printable(report.Answer)), "The diagnosis gave no answer."), maxDiagnosis)
		l.Close(run, v1alpha1.OutcomeCompleted, report.Message)
		l.Emit(false, "Diagnosed", l.Status.Diagnosis)
	}),
}

// NeedsAgent reports whether the work is unfinished, or is to be done again.
func NeedsAgent(l *state.Lane) bool {
	if l.Ending != nil || l.Mode() == v1alpha1.ModeVerifyOnly || l.BaseOwed() {
		return false
	}
	return l.Stage == state.Working || l.Stage == state.Proving && (l.AttemptOwed || worthRepairing(l))
}

func theAgent(l *state.Lane) []v1alpha1.Agent { return []v1alpha1.Agent{l.Terms.Agent} }

func agentReport(r protocol.Report) *protocol.AgentReport { return r.Agent }

// finished makes a Fold for a run of the lane's agent. It keeps whatever the agent left, however it
// ended, and calls fold only if it finished. Otherwise the stage stays, so nothing judges that work.
func finished(fold func(*state.Lane, *v1alpha1.Run, protocol.AgentReport)) func(*state.Lane, *v1alpha1.Run, protocol.Report, protocol.Problem) {
	return folding(agentReport, func(l *state.Lane, run *v1alpha1.Run, report protocol.AgentReport) {
		keepOutput(run, report)
		keepRecall(&l.Status.Context, report.Recall)
		if run.Step == v1alpha1.StepAgent {
			keepWork(l, run, report)
		}
		switch {
		case report.Problem != nil:
			l.Fail(run, *report.Problem)
		case report.Question != "":
			l.Obstruct(reason.AgentAsked, report.Question, true)
			run.Question = l.Obstacle.Message
			l.Close(run, v1alpha1.OutcomeInterrupted, "the agent asked: "+report.Question)
		case report.Interrupted:
			l.Close(run, v1alpha1.OutcomeInterrupted, report.Message)
		case report.Died:
			l.Close(run, v1alpha1.OutcomeDied, report.Message)
			l.Emit(true, "AgentDied", report.Message)
			if l.Errors++; l.Errors >= state.MaxErrors {
				l.Errors = 0
				l.Obstruct(reason.AgentKeepsDying, fmt.Sprintf("%d runs in a row did not finish; their work is kept, and in the last %s", state.MaxErrors, report.Message), true)
			}
		default:
			fold(l, run, report)
		}
	})
}

func keepOutput(run *v1alpha1.Run, report protocol.AgentReport) {
	run.Log, run.Report, run.Prompt = report.Log, report.Report, report.Prompt
}

func keepWork(l *state.Lane, run *v1alpha1.Run, report protocol.AgentReport) {
	if l.NothingToChange = false; report.Captured == nil {
		return
	}
	tree, account := l.Status.Tree, l.Account()
	l.Keep(run, *report.Captured)
	l.Status.Account = report.Account

	// A new report is progress only where the last one failed its scan.
	reworded := account != l.Account() && requirements.Failed(l.Requirements().Named(protocol.ReportCheck))
	idle := tree == "" && l.Empty() && l.Mode() != v1alpha1.ModeReadOnly || tree == report.Captured.Tree && !reworded
	resumed := slices.ContainsFunc(l.Status.History, func(r v1alpha1.Run) bool {
		return r.Step == v1alpha1.StepAgent && r.Attempt == run.Attempt && r.Log != nil
	})
	l.Unchanged = idle && (l.Unchanged || !resumed)
}

func foldAttempt(l *state.Lane, run *v1alpha1.Run, report protocol.AgentReport) {
	if l.EndedAttempts++; report.Captured == nil || report.Incomplete {
		l.Emit(true, "AttemptFailed", fmt.Sprintf("attempt %d: %s", run.Attempt, report.Message))
		l.Close(run, v1alpha1.OutcomeFailed, report.Message)
		return
	}
	if l.Following() {
		l.Pull.Answered = int32(len(l.Ledger.Entries))
	}
	l.Stage, l.NothingToChange = state.Proving, report.Succeeded && l.Empty() && !offeredChange(l.Status)
	l.Close(run, v1alpha1.OutcomeCompleted, report.Message)
}

// offeredChange reports whether an attempt has finished with another revision on this base.
// An agent that takes its change back has given up, which is not the same as having nothing to do.
func offeredChange(s *v1alpha1.LaneStatus) bool {
	var made []string
	return slices.ContainsFunc(s.History, func(r v1alpha1.Run) bool {
		if r.BaseCommit == s.BaseCommit && r.Revision != s.Revision {
			made = append(made, r.Revision)
		}
		return r.Step == v1alpha1.StepAgent && r.Outcome == v1alpha1.OutcomeCompleted && slices.Contains(made, r.Revision)
	})
}
