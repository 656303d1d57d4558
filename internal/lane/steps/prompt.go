package steps

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/answer"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// prompt tells the agent what is asked, what will be enforced, and what went wrong last time.
func prompt(l *state.Lane, instructions string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Task\n\n%s%s\n", followUp(l), strings.TrimSpace(l.Spec.Brief))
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
	section("Acceptance criteria", l.Spec.Acceptance)
	if scenario, _ := l.Terms.Scenario(l.Spec.Scenario); scenario.Guidance != "" {
		section("Guidance for a change of the kind "+scenario.Name, []string{scenario.Guidance})
	}
	if l.Status.Plan != nil {
		section("Your plan", []string{answer.DescribePlan(*l.Status.Plan)})
	}
	section("Change only these paths", v1alpha1.Strings(l.Spec.Scope))
	section("Forbidden", append(workflowsLine(l), forbidden(l)...))
	section("Checks that must pass on a clean checkout, if the change calls for them", checkLines(l))
	section("What waits for a person's sign-off, which is fine where the task asks for it", safeguardLines(l))
	section("What people have said", remarks(l))
	section("Why the last attempt was not accepted", failures(l))
	if diagnosis := l.Status.Diagnosis; diagnosis != "" {
		section("Your diagnosis of that", []string{diagnosis})
	}
	section("A rebase left conflicts in these files; resolve any that remain", l.Conflicts)

	b.WriteString("\n# What to do now\n\n" + instructions)
	if l.Status.Tree != "" {
		b.WriteString("The checkout holds the work so far; `git diff base` shows it.\n")
	}
	b.WriteString("If you cannot go on without a person's decision or a wider scope, write your question to the file $LANE_QUESTION_FILE and stop.\n")
	return b.String()
}

func changeInstructions(l *state.Lane) string {
	if l.Mode() == v1alpha1.ModeReadOnly {
		return "Change no file, or the lane fails. Your answer is the result.\n"
	}
	covers := "also for the whole change"
	if continuesBranch(l) {
		covers = "only for what you add to the branch"
	}
	s := "Leave your change in the working tree. There is no need to commit, and you cannot push.\n" +
		"End with a report on the whole change since the base, and not only on this run: it replaces any earlier one, and reviewers read it. " +
		"Give it as your last message, or write it to the file $LANE_REPORT_FILE.\n" +
		"You may write a commit message, " + covers + ", to the file $LANE_COMMIT_MESSAGE_FILE.\n"
	s += "If a test contradicts the task, ask. Do not work round it, in the test or in the program.\n"
	if l.MayBeEmpty() {
		s += "If nothing needs to change, change nothing, and say why in your report.\n"
	}
	return s
}

func forbidden(l *state.Lane) []string {
	var lines []string
	for _, rule := range l.Terms.Rules().Forbid {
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

func safeguardLines(l *state.Lane) (lines []string) {
	selection := l.Terms.Selection(l.Spec)
	for _, s := range []struct{ safeguard, line string }{
		{bar.ChangedTests, "passing only with your own versions of existing tests, fixtures, snapshots or test configuration"},
		{bar.DeletedTests, "leaving an existing test missing or skipped"},
		{bar.WeakenedTests, "weakening a test, as with fewer assertions, a swallowed failure or an early return"},
		{bar.TestAwareCode, "making the program aware that it is being tested"},
		{bar.CheckDefinition, "changing what a check runs, such as its script or its runner's configuration"},
	} {
		if selection.Guards(s.safeguard) {
			lines = append(lines, s.line)
		}
	}
	return lines
}

func checkLines(l *state.Lane) []string {
	const maxCommand = 2048
	var lines []string
	for _, c := range l.Terms.Contract.Spec.Checks {
		line := c.Name + ": "
		if c.HeldOut != nil {
			lines = append(lines, line+"tests that you cannot see or run, so do what the task says for every input")
			continue
		}
		for _, v := range c.Env {
			line += v.Name + "=" + text.ShellWord(v.Value) + " "
		}
		line = text.Head(text.Printable(line+cmp.Or(text.ShellLine(c.Command), "run by another system")), maxCommand)
		if len(c.FailsOnBaseWith) > 0 {
			line += "; it must also fail on the base with only your changes to " + strings.Join(v1alpha1.Strings(c.FailsOnBaseWith), ", ")
		}
		lines = append(lines, line)
	}
	for _, bound := range l.Terms.CoverageBounds() {
		lines = append(lines, "the change in test coverage must be "+bound)
	}
	return lines
}
