package gate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
	"github.com/lanekeeper/lanekeeper/internal/plan"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// prompt tells the agent what is asked, what will be enforced, and what went wrong last time.
func (d *decider) prompt() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Task\n\n%s\n", strings.TrimSpace(d.Lane.Spec.Brief))
	section := func(title string, items []string) {
		const kept = 60
		if len(items) == 0 {
			return
		}
		fmt.Fprintf(&b, "\n# %s\n\n", title)
		for _, item := range items[:min(kept, len(items))] {
			fmt.Fprintf(&b, "- %s\n", strings.ReplaceAll(strings.TrimSpace(item), "\n", "\n  "))
		}
		if len(items) > kept {
			fmt.Fprintf(&b, "- and %d more, which apply all the same\n", len(items)-kept)
		}
	}
	section("Acceptance criteria", d.Lane.Spec.Acceptance)
	if scenario, _ := d.terms.Scenario(d.Lane.Spec.Scenario); scenario.Guidance != "" {
		section("Guidance for a change of the kind "+scenario.Name, []string{scenario.Guidance})
	}
	if d.status.Plan != nil {
		section("Your plan", []string{plan.Describe(*d.status.Plan)})
	}
	section("Change only these paths", v1alpha1.Strings(d.Lane.Spec.Scope))
	section("Forbidden", d.forbidden())
	section("Those of these checks that the change calls for must pass on a clean checkout", d.checkLines())
	section("What people have said", d.remarks())
	section("Why the last attempt was not accepted", d.failures())
	if diagnosis := d.books.Failure.Diagnosis; diagnosis != "" {
		section("Your diagnosis of that", []string{diagnosis})
	}
	section("A rebase left conflicts in these files; resolve any that remain", d.books.Conflicts)

	b.WriteString("\n# What to do now\n\n" + d.instructions())
	if d.status.Tree != "" {
		b.WriteString("The checkout holds the work so far; `git diff base` shows it.\n")
	}
	b.WriteString("If you cannot go on without a person's decision or a wider scope, write your question to the file $LANE_QUESTION_FILE and stop.\n")
	return b.String()
}

func (d *decider) instructions() string {
	switch step := d.status.Run.Step; {
	case step == v1alpha1.StepPlan:
		return plan.Instructions(d.terms)
	case step == v1alpha1.StepDiagnose:
		return "The last attempt got nowhere. Change nothing now: find the cause, and answer with it and with what the next attempt should do differently.\n"
	case d.mode() == v1alpha1.ModeReadOnly:
		return "Change no file, or the lane fails. Your answer is the result.\n"
	default:
		return "Leave your change in the working tree. There is no need to commit, and you cannot push. " +
			"You may write a commit message to the file $LANE_COMMIT_MESSAGE_FILE.\n"
	}
}

func (d *decider) forbidden() []string {
	var lines []string
	for _, rule := range d.terms.Rules().Forbid {
		var what []string
		if len(rule.Paths) > 0 {
			what = append(what, "changing "+strings.Join(rule.Paths, ", "))
		}
		if len(rule.Dependencies) > 0 {
			what = append(what, "adding "+strings.Join(rule.Dependencies, ", "))
		}
		lines = append(lines, fmt.Sprintf("%s (rule %s). %s", text.Line(strings.Join(what, "; "), 400), rule.Name, rule.Reason))
	}
	return lines
}

func (d *decider) checkLines() []string {
	var lines []string
	for _, c := range d.terms.Contract.Spec.Checks {
		line := c.Name + ": " + cmp.Or(text.Line(strings.Join(c.Command, " "), 200), "run by another system")
		if len(c.FailsOnBaseWith) > 0 {
			line += "; it must also fail on the base with only your changes to " + strings.Join(v1alpha1.Strings(c.FailsOnBaseWith), ", ")
		}
		lines = append(lines, line)
	}
	for _, bound := range d.terms.CoverageBounds() {
		lines = append(lines, "the change in test coverage must be "+bound)
	}
	return lines
}

// remarks outlive the revision that they were about, so that repairing a test
// does not make the agent forget what a reviewer asked for.
func (d *decider) remarks() []string {
	const kept = 10
	var lines []string
	for _, e := range d.ledger.Entries {
		if e.Kind == ledger.Reject || e.Kind == ledger.Retry {
			lines = append(lines, told(e))
		}
	}
	return last(lines, kept)
}

func (d *decider) failures() []string {
	var lines []string
	for _, r := range d.status.Requirements {
		if byCommittee(r) && failed(r) {
			lines = append(lines, dissent(d.answers())...) // the committee's own summary has room only for a part
		} else if e, ok := d.evidence[r.Evidence]; ok && e.Spec.Result == v1alpha1.ResultFailed {
			lines = append(lines, e.Spec.Summary)
		}
	}
	if setback := d.setback(); setback != "" {
		lines = append(lines, setback)
	}
	return lines
}

// setback tells how the agent's last run ended, unless it was completed.
func (d *decider) setback() string {
	for _, run := range slices.Backward(d.status.History) {
		// A run that was given up, as on suspension, left no log and says nothing about the work.
		givenUp := run.Outcome == v1alpha1.OutcomeInterrupted && run.Log == nil
		if run.Step.RunsAgent() && run.Step != v1alpha1.StepDiagnose && run.Outcome != v1alpha1.OutcomeError && !givenUp {
			if run.Outcome != v1alpha1.OutcomeCompleted {
				return run.Message
			}
			break
		}
	}
	return ""
}
