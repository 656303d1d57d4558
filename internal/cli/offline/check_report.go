package offline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/cli/localrun"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/policy/judge/static"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	resultPassed    = "Passed"
	resultFailed    = "Failed"
	resultNotJudged = "NotJudged"

	maxCheckLine = 1024
)

// judged is the verdict on one change. -o prints it, so the names of its fields are fixed.
type judged struct {
	Result       string             `json:"result"`
	ChangedFiles int                `json:"changedFiles"`
	Violations   []policy.Violation `json:"violations,omitempty"`
	Findings     []scan.Finding     `json:"findings,omitempty"`
	// Unscanned says why the scan could not pass the change.
	Unscanned string            `json:"unscanned,omitempty"`
	SignOffs  []policy.Review   `json:"signOffs,omitempty"`
	Checks    []protocol.Choice `json:"checks,omitempty"`
	// Trials are the further runs of those checks that are still to come. They may add sign-offs.
	Trials   []string `json:"trials,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

func (t localTerms) judgeChange(ctx context.Context, clone *git.LocalClone, base, tree string) (judged, error) {
	v, err := t.judge.Change(ctx, clone.Repo, base, tree)
	// This output often ends up in the log of a CI job.
	for i := 0; err == nil && i < len(v.Violations); i++ {
		err = t.judge.Redact(ctx, &v.Violations[i].File, &v.Violations[i].Detail)
	}
	if err != nil {
		return judged{}, err
	}
	j := judged{
		Result: resultPassed, ChangedFiles: len(v.Changes), Violations: v.Violations, Findings: v.Scan.Findings, Unscanned: v.Scan.Fault,
		SignOffs: v.Reviews, Checks: v.Choices, Warnings: v.Warnings,
	}
	for _, trial := range v.Trials {
		if slices.ContainsFunc(v.Choices, func(c protocol.Choice) bool { return c.Applies && judge.Compares([]string{trial}, c.Check) }) {
			j.Trials = append(j.Trials, trial)
		}
	}
	if len(j.failures()) > 0 {
		j.Result = resultFailed
	}
	return j, nil
}

// failure is one line that fails a change, and the rule behind it.
type failure struct{ rule, line string }

func (j judged) failures() (all []failure) {
	for _, v := range j.Violations {
		all = append(all, failure{"rule " + v.Rule, v.String()})
	}
	for _, f := range j.Findings {
		all = append(all, failure{"scan " + f.Rule, "SCAN_FINDING " + f.String()})
	}
	if j.Unscanned != "" {
		all = append(all, failure{"scan limit", "SCAN_FINDING " + j.Unscanned})
	}
	return all
}

func signOffLine(r policy.Review) string { return "Needs a sign-off by " + r.Role + ": " + r.Why }

func signOffLines(reviews []policy.Review) string {
	var b strings.Builder
	// One lost suite must not fill the screen.
	const most = 10
	shown, more := map[string]int{}, 0
	for _, review := range reviews {
		if shown[review.Rule]++; shown[review.Rule] > most {
			more++
		} else {
			b.WriteString(labelled("", signOffLine(review)))
		}
	}
	if more > 0 {
		fmt.Fprintf(&b, "And %d more of those, which -o yaml lists.\n", more)
	}
	return b.String()
}

// addSignOffs asks a role about what moved, and returns the reasons that are new.
func (j *judged) addSignOffs(role string, moved []bar.Moved) (reviews []policy.Review) {
	known := map[policy.Review]bool{}
	for _, review := range j.SignOffs {
		known[review] = true
	}
	for _, review := range static.Safeguarded(role, moved) {
		if !known[review] {
			known[review], reviews = true, append(reviews, review)
		}
	}
	j.SignOffs = append(j.SignOffs, reviews...)
	slices.SortStableFunc(j.SignOffs, func(a, b policy.Review) int { return cmp.Compare(a.Role, b.Role) })
	return reviews
}

// labelled gives each item one line, whatever it holds.
func labelled(label string, items ...string) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString(label + text.Line(item, maxCheckLine) + "\n")
	}
	return b.String()
}

// workReport is the verdict on the working tree.
type workReport struct {
	Base string `json:"base"`
	judged
	// Runs holds, after --run, an outcome for each check that applies and each trial.
	Runs      []localrun.Outcome `json:"runs,omitempty"`
	NotJudged []string           `json:"notJudged,omitempty"`
}

// opening is all that is known before a check runs.
func (r workReport) opening() string {
	var b strings.Builder
	for _, f := range r.failures() {
		b.WriteString(f.line + "\n")
	}
	if len(r.Findings) > 0 {
		fmt.Fprintf(&b, "The contract's owner can allow a false alarm, by adding to spec.scan.allow: {fingerprint: %q}\n", r.Findings[0].Fingerprint)
	}
	b.WriteString(signOffLines(r.SignOffs))
	for _, c := range r.Checks {
		verb := "is skipped"
		if c.Applies {
			verb = "applies"
		}
		b.WriteString(labelled("Check ", c.Check+" "+verb+": "+c.Why))
	}
	for _, trial := range r.Trials {
		b.WriteString(labelled("Trial ", trial+" is still to come, and may ask for a sign-off: --run runs it."))
	}
	return b.String() + labelled("Warning: ", r.Warnings...) + labelled("Not judged here: ", r.NotJudged...)
}

func (r workReport) closing(ref string) string {
	var found []string
	if n := len(r.Violations); n > 0 {
		found = append(found, text.Count(n, "violation"))
	}
	if n := len(r.failures()) - len(r.Violations); n > 0 {
		found = append(found, text.Count(n, "finding"))
	}
	ran := map[string]int{}
	for _, outcome := range r.Runs {
		ran[outcome.Result]++
	}
	if ran[localrun.Failed] > 0 {
		found = append(found, "a failed check")
	}
	verdict, checks := "Passed: no violations", ""
	if len(found) > 0 {
		verdict = "Denied: " + strings.Join(found, " and ")
	}
	if len(r.Runs) > 0 {
		checks = fmt.Sprintf(" Checks: %d passed, %d failed, %d not run.", ran[localrun.Passed], ran[localrun.Failed], ran[localrun.NotRun])
	} else if slices.ContainsFunc(r.Checks, func(c protocol.Choice) bool { return c.Applies }) {
		checks = " No check was run: --run does that."
	}
	return fmt.Sprintf("%s in %s against %s.%s\n", verdict, text.Count(r.ChangedFiles, "changed file"), text.Line(ref, 200), checks)
}
