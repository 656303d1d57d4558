package steps

import (
	"cmp"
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

// verify judges policy on a clean checkout, and runs the checks and the scans that lack a result.
var verify = Step{
	Name: v1alpha1.StepVerify, Sandboxed: true, Queued: true, Egress: toCheck,
	Due: func(l *state.Lane) bool {
		return Verifying(l) && l.Requirements().Any(requirements.Unverified, byVerifyPod(l))
	},
	Reserve: func(l *state.Lane, run *v1alpha1.Run) {
		// Policy is judged every time, so that no check runs on a tree that it denies.
		l.Reserve(run.Sequence, withNeeded(l.Terms.Commands(), append(l.Requirements().Where(requirements.Unverified, byVerifyPod(l)), protocol.PolicyCheck)...)...)
	},
	Task: func(l *state.Lane, _ *v1alpha1.Run, task *protocol.Task) {
		task.Verify = verifyTask(l, func(check protocol.ResolvedCheck) bool {
			return l.Requirements().Named(check.Name).State == v1alpha1.StateRunning
		})
		task.Images, task.Verify.LacksWorkflows = images(l, task.Verify.Checks), stopsAtWorkflows(l)
	},
	Describe: func(l *state.Lane, run *v1alpha1.Run) state.Wait {
		names := strings.Join(l.Requirements().Where(reservedFor(run)), ", ")
		return state.Wait{Reason: reason.ChecksRunning, Short: names, Message: fmt.Sprintf("verifying revision %s: %s", l.Status.Revision, names)}
	},
	Fold: func(l *state.Lane, run *v1alpha1.Run, report protocol.Report, problem protocol.Problem) {
		if problem.Obstacle == reason.WorkflowsPermissionMissing {
			noteWorkflows(l, false) // a retry says that it has been granted, and only the push could tell otherwise
		}
		foldResults(l, run, *cmp.Or(report.Verify, &protocol.VerifyReport{Problem: &problem}))
	},
}

// Verifying reports whether the lane has finished work of which nothing has failed.
func Verifying(l *state.Lane) bool { return Proving(l) && !l.Requirements().Any(requirements.Failed) }

func byOurPods(r v1alpha1.Requirement) bool {
	return r.Type == v1alpha1.EvidencePolicy || r.Type == v1alpha1.EvidenceReport || r.Type == v1alpha1.EvidenceCheck
}

func byVerifyPod(l *state.Lane) requirements.Test {
	return func(r v1alpha1.Requirement) bool { return byOurPods(r) && !byTrial(l)(r) }
}

func reservedFor(run *v1alpha1.Run) requirements.Test {
	return func(r v1alpha1.Requirement) bool { return r.Sequence == run.Sequence }
}

// withNeeded adds to some checks' names those of the checks whose output they may need.
func withNeeded(checks []protocol.ResolvedCheck, names ...string) []string {
	for _, check := range slices.Backward(checks) {
		if slices.Contains(names, check.Name) {
			names = append(names, check.After...)
		}
	}
	return names
}

// verifyTask covers policy, and the checks that are wanted.
func verifyTask(l *state.Lane, wanted func(protocol.ResolvedCheck) bool) *protocol.VerifyTask {
	security, report := l.Terms.Scans(l.Spec, l.Account())
	checks := append(l.Terms.Commands(), security, report)
	task := &protocol.VerifyTask{
		Attempt:          l.Status.Attempts,
		Rules:            l.Terms.MarkedRules(),
		Scope:            contract.Scope(l.Spec),
		Selection:        l.Terms.SelectionWith(l.Spec, l.Status.Plan),
		Conflicts:        len(l.Conflicts) > 0,
		Account:          l.Status.Account,
		Message:          commitMessage(l),
		PolicyDefinition: l.Terms.PolicyDefinition(l.Spec, l.Status.Plan),
		Setup:            l.Terms.Setup(),
		Steps:            1 + len(checks),
	}
	for _, run := range l.Status.History {
		if run.Step == v1alpha1.StepAgent {
			task.Ending = run.Message
		}
	}
	for i, check := range checks {
		if !wanted(check) {
			continue
		}
		check.Step, check.Reusable = i+2, reusable(l, check)
		spec, _ := l.Terms.Check(check.Name)
		for _, earlier := range checks[:i] {
			if requirements.Bypassed(l.Requirements().Named(earlier.Name)) && slices.Contains(spec.Needs, earlier.Name) {
				check.Waived = append(check.Waived, earlier)
			}
		}
		task.Checks = append(task.Checks, check)
	}
	return task
}

// images lists the contract's image, which setup runs in, and then the others that some checks need.
func images(l *state.Lane, checks []protocol.ResolvedCheck) []string {
	list := []string{l.Terms.Contract.Spec.Image}
	for _, check := range checks {
		list = append(append(list, images(l, check.Waived)...), cmp.Or(check.Image, list[0]))
	}
	return unique(list)
}

func unique(list []string) (kept []string) {
	for _, s := range list {
		if !slices.Contains(kept, s) {
			kept = append(kept, s)
		}
	}
	return kept
}
