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
)

// trial runs one check on a tree that is made from the base and the change, in a pod of its own:
//
//   - the base alone gives the check's baseline, in a pod that the change's code never enters;
//   - the base with the change's tests answers a regression test;
//   - the change with the base's tests, and the base alone, show whether the change has moved the bar;
//   - the change with held-out tests answers the check that has them.
var trial = Step{
	Name: v1alpha1.StepBaseline, Sandboxed: true, Queued: true, Egress: toCheck,
	Due: func(l *state.Lane) bool { return nextTrial(l).check != "" },
	Reserve: func(l *state.Lane, run *v1alpha1.Run) {
		t := nextTrial(l)
		run.Check = v1alpha1.Name(t.check)
		l.Reserve(run.Sequence, t.requirement)
	},
	Stale:    func(l *state.Lane, run *v1alpha1.Run) bool { return nextTrial(l) != trialOf(l, run) },
	Task:     trialTask,
	Describe: describeTrial,
	Fold:     folding(func(r protocol.Report) *protocol.CheckResult { return r.Baseline }, foldTrial),
}

// question is what a trial is run for. A baseline answers no requirement.
type question struct{ check, requirement string }

// kind is the suffix of the requirement's name. It is empty for a baseline, and for held-out tests.
func (q question) kind() string { return strings.TrimPrefix(q.requirement, q.check) }

func questionOf(requirement string) question {
	check, _, _ := strings.Cut(requirement, "/")
	return question{check, requirement}
}

func byTrial(l *state.Lane) requirements.Test {
	return func(r v1alpha1.Requirement) bool {
		suffixes := []string{protocol.OnBaseSuffix, protocol.BaseTestsSuffix, protocol.SameTestsSuffix}
		return slices.Contains(suffixes, questionOf(r.Name).kind()) || l.Terms.HeldOut(r.Name)
	}
}

func describeTrial(l *state.Lane, run *v1alpha1.Run) state.Wait {
	short, long := "on the base", "on the base commit"
	switch q := trialOf(l, run); {
	case q.kind() == protocol.BaseTestsSuffix:
		short, long = "with the base's tests", "on the change with the base's tests"
	case q.requirement == q.check:
		short, long = "with held-out tests", "on the change with its held-out tests"
	}
	return state.Wait{Reason: reason.BaselineRunning, Short: string(run.Check) + " " + short, Message: fmt.Sprintf("running %s %s", run.Check, long)}
}

func trialOf(l *state.Lane, run *v1alpha1.Run) question {
	if names := l.Requirements().Where(reservedFor(run)); len(names) > 0 {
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
	if names := l.Requirements().Where(requirements.Unverified, byTrial(l)); len(names) > 0 {
		return questionOf(names[0])
	}
	if check, tried := Unmeasured(l); !tried {
		return question{check: check.Name}
	}
	return question{}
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
	for _, r := range requirements.Required(l.Case(), &evidenceFor(l, protocol.PolicyCheck).Spec) {
		if r.Name == q.requirement {
			t.Check.Definition = r.Definition
		}
	}
	switch spec, _ := l.Terms.Check(q.check); {
	case q.requirement == "":
		task.Work.Tree, task.Work.Change = "", nil
		t.Naming = slices.ContainsFunc(evidenceFor(l, protocol.PolicyCheck).Spec.Trials, func(name string) bool { return questionOf(name).check == q.check })
	case q.requirement == q.check:
		t.HeldOut, t.Selection = new(protocol.HeldOutOf(l.HeldOut, q.check)), l.Terms.Selection(l.Spec)
	case q.kind() == protocol.OnBaseSuffix:
		t.Overlay = v1alpha1.Strings(spec.FailsOnBaseWith)
	default:
		t.Comparison = &protocol.Comparison{Trial: q.requirement, OnChange: *cmp.Or(evidenceFor(l, q.check).Spec.Tests, &protocol.Artifact{})}
		t.Selection = l.Terms.Selection(l.Spec)
	}
	task.Baseline, task.Images = t, images(l, append(t.Before, t.Check))
}

// evidenceFor returns what a requirement rests on, or the zero value.
func evidenceFor(l *state.Lane, name string) *v1alpha1.Evidence {
	return cmp.Or(l.Evidence[l.Requirements().Named(name).Evidence], &v1alpha1.Evidence{})
}

func foldTrial(l *state.Lane, run *v1alpha1.Run, result protocol.CheckResult) {
	q := trialOf(l, run)
	if q.requirement == "" && questionOf(result.Check).kind() != "" {
		l.Close(run, v1alpha1.OutcomeInterrupted, Unwanted) // its requirement has gone since
		return
	}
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
