package gate

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
)

// start is the action for a step that is due: its runs, unless something holds them.
func start(l *state.Lane, due *steps.Step) action {
	var agents []v1alpha1.Agent
	if due.Agents != nil {
		agents = due.Agents(l)
	}
	if a := exhausted(l, due, len(agents)); a != nil {
		return *a
	}
	step := due.First(l)
	if step != due {
		agents = nil
	}
	a, held := pause(l, step)
	if !held {
		a, held = takeTurn(l, step, agents)
	}
	if a.step = step; !held {
		a.start = max(1, len(agents))
	}
	return a
}

// suspends reports whether spec.suspend holds a step. A new lane still builds its
// bundle, for its author to read, and a cancelled one still takes back its status.
func suspends(l *state.Lane, step *steps.Step) bool {
	return l.Spec.Suspend && !l.Ended(v1alpha1.PhaseCancelled) && (step.Name != v1alpha1.StepPrepare || l.Stage != state.New)
}

// pauses are the waits after one and after two errors in a row.
var pauses = [state.MaxErrors]time.Duration{1: 2 * time.Second, 2: 10 * time.Second}

// pause holds a step while the lane is suspended, or after an error.
func pause(l *state.Lane, step *steps.Step) (a action, held bool) {
	if suspends(l, step) {
		return waiting(reason.Suspended, "spec.suspend to be unset", fmt.Sprintf("the lane is suspended before its %s step: unset spec.suspend", step.Name)), true
	}
	failure, errors := lastError(l, step)
	switch at := l.NotBefore; {
	case at != nil && !step.Sandboxed:
		a = awaitForge(at.Time)
	case failure != nil && errors > 0:
		at := failure.EndTime.Add(pauses[min(errors, state.MaxErrors-1)])
		a = waiting(reason.BackingOff, "another try after an error", "trying again at "+at.UTC().Format(time.RFC3339))
		a.recheck = at
	}
	if !l.Now.Before(a.recheck) {
		return action{}, false
	}
	if failure != nil {
		a.wait.Message += ": " + failure.Message
	}
	return a, true
}

func awaitForge(until time.Time) action {
	a := waiting(reason.AwaitingForge, "the forge, which is busy or down", "the forge is busy or down: trying again at "+until.UTC().Format(time.RFC3339))
	a.recheck = until
	return a
}

// lastError returns the run that gave no answer just before, if there is one, and how many did so in a row.
func lastError(l *state.Lane, step *steps.Step) (*v1alpha1.Run, int32) {
	for i, run := range slices.Backward(l.Status.History) {
		if run.Step == v1alpha1.StepFollow {
			continue
		}
		if run.Outcome == v1alpha1.OutcomeError {
			return &l.Status.History[i], max(l.Errors, v1alpha1.SeatOf(l.Status.Committee, run.Member).Errors)
		}
		if run.Member == "" || run.Step != step.Name { // or another member answered later
			break
		}
	}
	return nil, 0
}

// takeTurn holds a step for other lanes. If it does not, the action has the step's grant.
func takeTurn(l *state.Lane, step *steps.Step, agents []v1alpha1.Agent) (a action, held bool) {
	if !step.Queued || l.Spec.Probe || l.Ending != nil {
		return action{}, false
	}
	holding := func(hold *queue.Hold, slot v1alpha1.Slot) (action, bool) {
		return action{wait: state.Wait{Reason: hold.Reason, Short: hold.Short, Message: hold.Message}, blocked: hold.Blocks, slot: slot, recheck: hold.Until}, true
	}
	if _, hold := steps.Dependencies(l); hold != nil {
		return holding(hold, "")
	}
	contract := l.Terms.Contract
	if contract.Spec.Pace.DailyCost != "" && slices.ContainsFunc(agents, func(a v1alpha1.Agent) bool { return a.Model != nil }) {
		grant, hold := queue.Grant(l.Current(), contract, l.Others(), l.Now)
		if hold != nil {
			return holding(hold, v1alpha1.SlotAwaitingFunds)
		}
		a.grant = v1alpha1.AmountOf(max(1, min(grant, cmp.Or(l.Allowance(1).CostMicros, grant))/int64(len(agents))))
	}
	if queue.Limits(contract.Spec.Pace) && l.Stored.Status.Queue.Slot != v1alpha1.SlotActive {
		if hold := queue.Turn(l.Current(), contract, l.Others(), l.Now); hold != nil {
			return holding(hold, v1alpha1.SlotQueued)
		}
	}
	return a, false
}

// carryOut ends the lane, reserves its new runs, or launches the pods of those that were reserved before.
func carryOut(l *state.Lane, a *action) (launches []Launch) {
	if a.end != nil {
		l.End(a.end.Phase, a.end.Reason, a.end.Message)
	}
	if a.start > 0 {
		reserve(l, *a)
	}
	runs := l.Status.UnderWay()
	if len(runs) == 0 {
		return nil
	}
	if !a.aside {
		a.wait = a.step.Describe(l, runs[0])
	}
	described := a.wait.Message
	for _, run := range runs {
		pod := l.Pods[run.Pod]
		if a.recheck = sooner(a.recheck, pod.Recheck); pod.Waiting != "" {
			a.wait = state.Wait{Reason: reason.PodWaiting, Short: "its pod: " + pod.Waiting, Message: described + ", but its pod waits: " + pod.Waiting}
		}
		if a.follow && pod.UID == "" {
			launches = append(launches, Launch{Run: *run, Task: steps.Spell(l, run), Terms: l.Terms})
		}
	}
	return launches
}

func reserve(l *state.Lane, a action) {
	l.Status.Queue.Grant = a.grant
	for range a.start {
		run := l.NewRun(a.step.Name)
		if a.step.Reserve != nil {
			a.step.Reserve(l, &run)
		}
		if run.Member == "" {
			l.Status.Run = &run
		} else {
			l.Status.Reviews = append(l.Status.Reviews, run)
		}
	}
	if !l.Ended(v1alpha1.PhaseCancelled) {
		l.Assess() // to show what is Running
	}
}
