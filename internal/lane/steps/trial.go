package steps

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// trial runs one check on a tree that is made from the base and a part of the change.
// With no part, it gives the check's baseline, in a pod that the change's code never enters.
// With the change's tests, it answers a regression test's requirement.
var trial = Step{
	Name: v1alpha1.StepBaseline, Sandboxed: true, Queued: true, Egress: toCheck,
	Due: func(l *state.Lane) bool { return nextTrial(l).check != "" },
	Reserve: func(l *state.Lane, run *v1alpha1.Run) {
		t := nextTrial(l)
		run.Check = v1alpha1.Name(t.check)
		l.Reserve(run.Sequence, t.requirement)
	},
	Stale: func(l *state.Lane, run *v1alpha1.Run) bool { return nextTrial(l) != trialOf(l, run) },
	Task:  trialTask,
	Describe: func(_ *state.Lane, run *v1alpha1.Run) state.Wait {
		return state.Wait{Reason: reason.BaselineRunning, Short: string(run.Check) + " on the base", Message: fmt.Sprintf("running %s on the base commit", run.Check)}
	},
	Fold: folding(func(r protocol.Report) *protocol.CheckResult { return r.Baseline }, foldTrial),
}

// question is what a trial is run for. A baseline answers no requirement.
type question struct{ check, requirement string }

func byTrial(r v1alpha1.Requirement) bool { return strings.HasSuffix(r.Name, protocol.OnBaseSuffix) }

func questionOf(requirement string) question {
	return question{strings.TrimSuffix(requirement, protocol.OnBaseSuffix), requirement}
}

func trialOf(l *state.Lane, run *v1alpha1.Run) question {
	if names := l.Requirements().Where(byTrial, reservedFor(run)); len(names) > 0 {
		return questionOf(names[0])
	}
	return question{check: string(run.Check)}
}

// nextTrial is zero if the lane needs none.
func nextTrial(l *state.Lane) question {
	if Repairable(l) {
		if check, broken := Suspect(l); !broken {
			return question{check: check}
		}
	}
	if !Verifying(l) || verify.Due(l) {
		return question{}
	}
	if names := l.Requirements().Where(requirements.Unverified, byTrial); len(names) > 0 {
		return questionOf(names[0])
	}
	if check, tried := Unmeasured(l); !tried {
		return question{check: check.Name}
	}
	return question{}
}

// Unmeasured returns a check whose coverage on the base is needed and unknown, and whether it has been tried there.
func Unmeasured(l *state.Lane) (_ protocol.ResolvedCheck, tried bool) {
	if !l.Requirements().Any(requirements.Unverified, requirements.OfType(v1alpha1.EvidenceCoverage)) {
		return protocol.ResolvedCheck{}, false
	}
	for _, check := range l.Terms.Commands() {
		if check.Coverage == "" || !requirements.Applies(l.Requirements().Named(check.Name)) {
			continue
		}
		if base, known := l.Case().Baseline(check, l.Status.Baselines); !known || base.Coverage == nil && !fixes(l, check.Name) {
			return check, known
		}
	}
	return protocol.ResolvedCheck{}, false
}

// BorrowBaseline takes the baseline that the lane needs from another lane on the same commit, and reports
// whether it could. Only a pass is shared. A failure may have been bad luck, so each lane sees for itself.
func BorrowBaseline(l *state.Lane) bool {
	t := nextTrial(l)
	if t.check == "" || t.requirement != "" || l.VerifyAfter > 0 {
		return false
	}
	check := protocol.Named(l.Terms.Commands(), t.check)
	var passes []v1alpha1.Baseline
	for _, peer := range l.Others() {
		if peer.UID == l.Stored.UID || peer.Status.BaseCommit != l.Status.BaseCommit || peer.Status.Repository != l.Status.Repository {
			continue
		}
		for _, b := range peer.Status.Baselines {
			if b.Sequence = 0; b.Passed && (check.Coverage == "" || b.Coverage != nil) {
				passes = append(passes, b)
			}
		}
	}
	b, found := l.Case().Baseline(check, passes)
	if found {
		keepBaseline(l, *b.DeepCopy())
	}
	return found
}

func keepBaseline(l *state.Lane, b v1alpha1.Baseline) {
	others := slices.DeleteFunc(l.Status.Baselines, func(old v1alpha1.Baseline) bool { return old.Check == b.Check })
	l.Status.Baselines = state.Last(append(others, b), state.MaxChecks)
}

func trialTask(l *state.Lane, run *v1alpha1.Run, task *protocol.Task) {
	commands, q := l.Terms.Commands(), trialOf(l, run)
	t := &protocol.BaselineTask{Setup: l.Terms.Setup(), Check: protocol.Named(commands, q.check)}
	needed := withNeeded(commands, q.check)
	for _, check := range commands {
		// On the base there is no change to select by, so what the revision skipped is skipped here too.
		if check.Name != q.check && slices.Contains(needed, check.Name) && requirements.Applies(l.Requirements().Named(check.Name)) {
			t.Before = append(t.Before, check)
		}
	}
	if spec, _ := l.Terms.Check(q.check); q.requirement != "" {
		t.Overlay, t.Check.Definition = v1alpha1.Strings(spec.FailsOnBaseWith), contract.RegressionDefinition(spec, t.Check.Definition)
	} else {
		task.Work.Tree, task.Work.Change = "", nil
	}
	task.Baseline, task.Images = t, images(l, append(t.Before, t.Check))
}

func foldTrial(l *state.Lane, run *v1alpha1.Run, result protocol.CheckResult) {
	q := trialOf(l, run)
	if result.Check = q.requirement; q.requirement != "" {
		foldResults(l, run, protocol.VerifyReport{Results: []protocol.CheckResult{result}})
		return
	}
	keepBaseline(l, v1alpha1.Baseline{
		Check: q.check, Definition: result.Definition, Images: resolvedImages(l, run, q.check), Sequence: run.Sequence,
		Passed: result.Passed, Fingerprint: result.Fingerprint, Coverage: result.Coverage,
	})
	outcome := " fails on the base"
	if result.Passed {
		outcome = " passes on the base"
	}
	run.Log = result.Log
	l.Close(run, v1alpha1.OutcomeCompleted, q.check+outcome)
}
