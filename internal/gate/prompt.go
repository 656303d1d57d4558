package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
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
	section("Change only these paths", v1alpha1.Strings(d.Lane.Spec.Scope))
	section("Forbidden", d.forbidden())
	section("These checks must pass on a clean checkout", d.checkLines())
	section("What people have said", d.remarks())
	section("Why the last attempt was not accepted", d.failures())

	b.WriteString("\nLeave your change in the working tree. There is no need to commit, and you cannot push.\n")
	if d.status.Revision != "" {
		b.WriteString("The checkout holds your work so far; `git diff base` shows it.\n")
	}
	return b.String()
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
		lines = append(lines, c.Name+": "+text.Line(strings.Join(c.Command, " "), 200))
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
	return lines[max(0, len(lines)-kept):]
}

func (d *decider) failures() []string {
	var lines []string
	for _, r := range d.status.Requirements {
		if e, ok := d.evidence[r.Evidence]; ok && e.Spec.Result == v1alpha1.ResultFailed {
			lines = append(lines, e.Spec.Summary)
		}
	}
	for _, run := range slices.Backward(d.status.History) {
		// A run that was given up, as on suspension, left no log and says nothing about the work.
		givenUp := run.Outcome == v1alpha1.OutcomeInterrupted && run.Log == nil
		if run.Step == v1alpha1.StepAgent && run.Outcome != v1alpha1.OutcomeError && !givenUp {
			if run.Outcome != v1alpha1.OutcomeCompleted {
				lines = append(lines, run.Message)
			}
			break
		}
	}
	return lines
}
