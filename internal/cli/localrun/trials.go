package localrun

import (
	"context"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/judge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// trialsOf names the trials that the files call for, and those that the check's own run does.
func (r *Run) trialsOf(check string) []string {
	trials := r.trials
	if ran, passed := r.passed[check]; passed {
		trials = slices.Concat(trials, r.bar.TrialsAfter(check, ran))
	}
	return judge.TrialsOf(trials, check)
}

// trial runs a check again, in a copy of its own. Whatever it finds is for a person to judge, so it passes.
func (r *Run) trial(ctx context.Context, check, name string) (Outcome, error) {
	tree, err := r.bar.TreeOf(ctx, name)
	if err != nil {
		return Outcome{}, err
	}
	r.leave()
	var last result
	for _, step := range r.withNeeds(check) { // as in a lane, only the last one's ending matters
		if last, err = r.try(ctx, tree, step); err != nil {
			return Outcome{}, err
		}
		if last.noSetup {
			break
		}
	}
	moved, diff := r.bar.Conclude(name, judge.Outcome{Passed: last.Passed, Ran: last.ran, Out: string(last.out)}, r.passed[check])
	if err := r.Judge.RedactMoved(ctx, moved); err != nil {
		return Outcome{}, err
	}
	redacted, err := r.Judge.Scanner.Redact([]byte(diff))
	if diff = strings.TrimRight(string(redacted), "\n"); diff != "" {
		diff += "\n"
	}
	return Outcome{Check: name, Result: Passed, Summary: trialSummary(check, name, last.Summary, len(moved)), Moved: moved, Diff: diff}, err
}

func trialSummary(check, trial string, run output.Summary, moved int) string {
	where, found := "On the base", "nothing moved"
	if strings.HasSuffix(trial, protocol.BaseTestsSuffix) {
		where = "With the base's tests"
	}
	if moved > 0 {
		found = text.Count(moved, "thing") + " moved"
	}
	summary := text.Line("Trial "+trial+": "+found+". "+where+", "+check+" "+run.Story+".", 512)
	if run.FullLog != "" {
		summary += " Full log: " + run.FullLog
	}
	return summary
}

// withNeeds lists a check after all that it needs. A check needs only earlier ones.
func (r *Run) withNeeds(name string) (names []string) {
	needed := []string{name}
	for _, check := range slices.Backward(r.Terms.Contract.Spec.Checks) {
		if slices.Contains(needed, check.Name) {
			names, needed = append(names, check.Name), append(needed, check.Needs...)
		}
	}
	slices.Reverse(names)
	return names
}
