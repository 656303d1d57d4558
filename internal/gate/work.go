package gate

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// keep makes a captured tree the lane's work.
func (d *decider) keep(c protocol.Captured) {
	if d.status.Revision != digest.Revision(d.status.BaseCommit, c.Tree) {
		d.status.Tree, d.status.Change, d.status.Diff = c.Tree, artifact(&c.Change), artifact(&c.Diff)
		d.run.BaseCommit, d.run.Diff = d.status.BaseCommit, artifact(&c.Diff) // for a reviewer to compare a later revision with
		d.identify()
	}
}

// identify derives the revision from the work.
func (d *decider) identify() {
	if d.status.Tree == "" {
		d.setRevision("")
	} else {
		d.setRevision(digest.Revision(d.status.BaseCommit, d.status.Tree))
	}
}

// setRevision voids all that was proven and decided about another.
func (d *decider) setRevision(revision string) {
	if revision != d.status.Revision {
		d.status.Revision, d.books.DecisionsBeforeRevision = revision, int32(len(d.ledger.Entries))
		d.reopen(func(v1alpha1.Requirement) bool { return true })
	}
}

// concludePrepare takes in the lane's first base, or a new one.
func (d *decider) concludePrepare(report protocol.PrepareReport) {
	old := d.status.BaseCommit
	if report.Context != nil {
		d.keepBundle(*report.Context)
	}
	d.keepCheckout(report)
	if report.KeptBase {
		message := "built the context bundle again"
		if report.Checkout != nil {
			message = "fetched what the contract's checkout asks for"
		}
		d.closeRun(v1alpha1.OutcomeCompleted, message)
		return
	}
	d.books.RebaseOwed = false
	if report.Base == old {
		d.closeRun(v1alpha1.OutcomeCompleted, "the base is still "+old)
		return
	}
	d.status.BaseCommit, d.books.BaseParents, d.books.Baselines = report.Base, report.BaseParents, nil
	if report.Captured != nil {
		d.keep(*report.Captured)
	}
	if old == "" {
		d.status.HeadCommit, d.books.After = report.Head, report.After
		d.books.Vouched = d.vouched(report.After)
		d.closeRun(v1alpha1.OutcomeCompleted, "pinned the base at "+report.Base)
		return
	}

	// Failures on the old base say nothing of the new one.
	d.books.Failure, d.books.Unchanged, d.books.NothingToChange = v1alpha1.Failure{}, false, false
	message := fmt.Sprintf("moved the base from %s to %s", old, report.Base)
	if len(report.Conflicts) > 0 {
		d.books.Conflicts, d.books.AttemptOwed = nil, true
		for _, path := range report.Conflicts[:min(len(report.Conflicts), maxChecks)] {
			d.books.Conflicts = append(d.books.Conflicts, text.Line(path, 512))
		}
		message += ", with conflicts in " + text.Count(len(report.Conflicts), "file")
	}
	d.closeRun(v1alpha1.OutcomeCompleted, message)
	d.emit(len(report.Conflicts) > 0, "Rebased", message)
}

// resumed reports whether an earlier pod has worked on the attempt under way.
func (d *decider) resumed() bool {
	return slices.ContainsFunc(d.status.History, func(r v1alpha1.Run) bool {
		return r.Step == v1alpha1.StepAgent && r.Attempt == d.status.Run.Attempt && r.Log != nil
	})
}

// reasonAsked is the obstacle of an agent that has stopped to ask.
const reasonAsked = "AgentAsked"

// concludeAgent keeps whatever the agent left, however it ended.
func (d *decider) concludeAgent(report protocol.AgentReport) {
	run := d.status.Run
	run.Log, run.Report, run.Prompt = artifact(report.Log), artifact(report.Report), artifact(report.Prompt)
	d.keepRecall(report.Recall)
	d.books.NothingToChange = d.books.NothingToChange && run.Step != v1alpha1.StepAgent
	if c := report.Captured; c != nil && run.Step == v1alpha1.StepAgent {
		tree, account := d.status.Tree, d.books.Account
		d.keep(*c)
		d.books.Account = artifact(report.Account)
		sameAccount := account == nil && report.Account == nil || account != nil && report.Account != nil && account.Digest == d.books.Account.Digest
		reportFailed := d.requirement(protocol.ReportCheck) != nil && failed(*d.requirement(protocol.ReportCheck))
		empty := d.empty() && d.mode() != v1alpha1.ModeReadOnly
		idle := tree == "" && empty || tree == c.Tree && (sameAccount || !reportFailed)
		d.books.Unchanged = idle && (d.books.Unchanged || !d.resumed())
	}
	switch {
	case report.Problem != nil:
		d.failRun(*report.Problem)
	case report.Question != "":
		d.books.Obstacle = &v1alpha1.Obstacle{Reason: reasonAsked, Message: text.Line(report.Question, maxMessage), Terms: d.books.RunTerms, Spent: true}
		d.closeRun(v1alpha1.OutcomeInterrupted, "the agent asked: "+report.Question)
	case report.Interrupted:
		// The attempt stays open, so unfinished work goes back to the agent and not on to the checks.
		d.closeRun(v1alpha1.OutcomeInterrupted, report.Message)
	case report.Died:
		d.concludeDeath(report.Message)
	case run.Step == v1alpha1.StepPlan:
		d.concludePlan(report)
	case run.Step == v1alpha1.StepDiagnose:
		d.concludeDiagnosis(report)
	case report.Captured == nil, report.Incomplete:
		d.books.EndedAttempts++
		d.closeRun(v1alpha1.OutcomeFailed, report.Message)
		d.emit(true, "AttemptFailed", fmt.Sprintf("attempt %d: %s", run.Attempt, report.Message))
	default:
		d.books.EndedAttempts++
		d.books.NothingToChange = report.Succeeded && d.empty() && !d.offeredChange()
		d.closeRun(v1alpha1.OutcomeCompleted, report.Message)
		d.status.Phase = v1alpha1.PhaseVerifying
	}
}

// concludeDeath leaves the attempt open, so that the agent goes on with its work and nothing judges it.
func (d *decider) concludeDeath(how string) {
	d.closeRun(v1alpha1.OutcomeDied, how)
	d.emit(true, "AgentDied", how)
	if d.books.Errors++; d.books.Errors >= maxErrors {
		d.books.Errors = 0
		d.books.Obstacle = &v1alpha1.Obstacle{
			Reason: "AgentKeepsDying", Terms: d.books.RunTerms, Spent: true,
			Message: text.Line(fmt.Sprintf("%d runs in a row did not finish; their work is kept, and in the last %s", maxErrors, how), maxMessage),
		}
	}
}
