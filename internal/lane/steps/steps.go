// Package steps is the only list of the kinds of run. Each says when it is due,
// what its pod is told, and what its answer changes. The gate does the rest alike for all.
package steps

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Step is a kind of run.
type Step struct {
	Name v1alpha1.Step
	// Sandboxed is set if the pod runs untrusted code. The others run only our own, and call the git host.
	Sandboxed bool
	// Queued is set if the run waits for the lane's dependencies and its turn.
	Queued bool
	// Egress lists what the gateway lets the pod connect for.
	Egress []protocol.Purpose

	// Due reports whether the lane needs such a run now.
	Due func(*state.Lane) bool
	// Agents is set for a step that is paid from the budget. It returns one agent for each pod.
	Agents func(*state.Lane) []v1alpha1.Agent
	// Reserve, if set, notes what a new run is for. It is called once for each pod.
	Reserve func(*state.Lane, *v1alpha1.Run)
	// Stale, if set, reports whether a reserved run is for something that has changed since.
	Stale func(*state.Lane, *v1alpha1.Run) bool
	// Abandoned is set if a pod is stopped once its run is not wanted. Other pods are left to finish.
	Abandoned bool
	// Task fills in what is particular to the step.
	Task func(*state.Lane, *v1alpha1.Run, *protocol.Task)
	// Describe says what the lane waits for meanwhile.
	Describe func(*state.Lane, *v1alpha1.Run) state.Wait
	// Fold takes in the pod's report, and closes the run. If the report lacks the step's part, problem says why.
	Fold func(l *state.Lane, run *v1alpha1.Run, report protocol.Report, problem protocol.Problem)
}

var (
	toHost  = []protocol.Purpose{protocol.PurposeGit, protocol.PurposeForge}
	toCheck = []protocol.Purpose{protocol.PurposeEgress, protocol.PurposeRegistry}
	toModel = []protocol.Purpose{protocol.PurposeEgress, protocol.PurposeRegistry, protocol.PurposeModel, protocol.PurposeEmbeddings}
)

// all is in order of precedence: the first that is due runs.
var all = []*Step{&status, &prepare, &probe, &plan, &diagnose, &agent, &verify, &trial, &review, &publish, &merge}

// Of returns the step of a name. One that a later operator added does nothing and may reach nothing.
func Of(name v1alpha1.Step) *Step {
	if name == Follow.Name {
		return &Follow
	}
	if i := slices.IndexFunc(all, func(s *Step) bool { return s.Name == name }); i >= 0 {
		return all[i]
	}
	return &Step{Name: name, Sandboxed: true}
}

// Due returns the step that the lane needs now, or nil.
func Due(l *state.Lane) *Step {
	if i := slices.IndexFunc(all, func(s *Step) bool { return s.Due(l) }); i >= 0 {
		return all[i]
	}
	return nil
}

// First returns the step that must run for s to: prepare if something that s needs is out of date, and otherwise s.
func (s *Step) First(l *state.Lane) *Step {
	if s.Name.RunsAnyAgent() && bundleStale(l) || s.Sandboxed && checkoutStale(l) {
		return &prepare
	}
	return s
}

// Spell returns all that a run's pod is to do.
func Spell(l *state.Lane, run *v1alpha1.Run) protocol.Task {
	step := Of(run.Step)
	task := protocol.Task{
		Version:  protocol.Version,
		Lane:     protocol.Lane{Namespace: l.Stored.Namespace, Name: l.Stored.Name, UID: string(l.Stored.UID)},
		Sequence: run.Sequence,
		Work: protocol.Work{
			Base: l.Status.BaseCommit, BaseParents: l.Status.BaseParents, Tree: l.Status.Tree,
			Change: l.Status.Change, Checkout: l.Checkout,
		},
		Scan:              l.Terms.Scan(),
		AcceptOpenNetwork: l.Terms.Contract.Spec.Sandbox.NetworkIsolation == v1alpha1.NetworkIsolationBestEffort,
	}
	if step.Sandboxed {
		task.Registries = l.Terms.Registries()
	}
	step.Task(l, run, &task)
	return task
}

// folding makes a Fold of a function that needs one part of the report, and fails the run without it.
func folding[T any](part func(protocol.Report) *T, fold func(*state.Lane, *v1alpha1.Run, T)) func(*state.Lane, *v1alpha1.Run, protocol.Report, protocol.Problem) {
	return func(l *state.Lane, run *v1alpha1.Run, report protocol.Report, problem protocol.Problem) {
		if answer := part(report); answer != nil {
			fold(l, run, *answer)
		} else {
			l.Fail(run, problem)
		}
	}
}

// saying makes a Describe whose words are always the same.
func saying(reason, short, message string) func(*state.Lane, *v1alpha1.Run) state.Wait {
	return func(*state.Lane, *v1alpha1.Run) state.Wait {
		return state.Wait{Reason: reason, Short: short, Message: message}
	}
}

// Proving reports whether the lane has finished work that nobody has asked to be replaced.
// A lane that has succeeded still has, because it can be verified again.
func Proving(l *state.Lane) bool {
	replaced := l.BaseOwed() || l.AttemptOwed && l.Mode() != v1alpha1.ModeVerifyOnly
	return l.Stage == state.Proving && !replaced && (l.Ending == nil || l.Ended(v1alpha1.PhaseSucceeded))
}
