//go:build e2e

package chaos

import (
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// patience outlasts three runs that each wait for a server, on a slow machine.
const patience = 12 * time.Minute

func (tr *trial) until(what string, holds func() bool) {
	tr.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			tr.t.Fatalf("waited %s for %s", patience, what)
		}
		if tr.reviewing {
			tr.review()
		}
	}
}

// each waits for something to hold of every lane named, and gives up on one that stops without it.
func (tr *trial) each(names []string, what string, holds func(invariants.State) bool) {
	tr.t.Helper()
	for _, name := range names {
		tr.until(name+" "+what, func() bool {
			last := tr.lane(name).Last()
			if holds(last) {
				return true
			}
			if reason, message := last.Blocked(); reason != "" || last.Phase.Final() {
				tr.t.Fatalf("waited for %s %s, but it is %s: %s %s", name, what, last.Phase, reason, message)
			}
			return false
		})
	}
}

func (tr *trial) reach(phase v1alpha1.Phase, names ...string) {
	tr.t.Helper()
	tr.each(names, "to be "+string(phase), func(s invariants.State) bool { return s.Phase == phase })
}

// recover is one way for a fault to end: every lane succeeds, and nobody does anything but sign off.
func (tr *trial) recover() {
	tr.t.Helper()
	tr.reviewing = true
	tr.reach(v1alpha1.PhaseSucceeded, tr.names...)
}

// block is the other: the lanes stop for this reason, with a message that names the cause.
func (tr *trial) block(names []string, reason, cause string) {
	tr.t.Helper()
	tr.reach(v1alpha1.PhaseBlocked, names...)
	for _, name := range names {
		got, message := tr.lane(name).Last().Blocked()
		tr.t.Logf("%s is blocked with %s: %s", name, got, message)
		expect.Alike(tr.t, "the reason", got, reason)
		expect.Contains(tr.t, message, cause)
	}
}

func (tr *trial) resume(names ...string) {
	tr.t.Helper()
	for _, name := range names {
		tr.until(name+" to resume", func() bool { return tr.lane(name).Last().Phase != v1alpha1.PhaseBlocked })
	}
}

var steps = []v1alpha1.Step{v1alpha1.StepPrepare, v1alpha1.StepAgent, v1alpha1.StepVerify, v1alpha1.StepPublish}

// moment is a point in a lane's life: some time after a step has begun.
type moment struct {
	step  v1alpha1.Step
	delay time.Duration
}

func (tr *trial) moment(among []v1alpha1.Step) moment {
	return moment{among[tr.dice.IntN(len(among))], time.Duration(tr.dice.IntN(3000)) * time.Millisecond}
}

func (m moment) begun(s invariants.State) bool {
	return s.Run != nil && s.Run.Step == m.step || slices.ContainsFunc(s.History, func(r v1alpha1.Run) bool { return r.Step == m.step })
}

// at does something to each lane at a moment of its own, in one of these steps.
func (tr *trial) at(among []v1alpha1.Step, names []string, strike func(name string)) {
	tr.t.Helper()
	moments, due := map[string]moment{}, map[string]time.Time{}
	for _, name := range names {
		moments[name] = tr.moment(among)
	}
	tr.until("the moment to strike", func() bool {
		for name, m := range moments {
			switch last := tr.lane(name).Last(); {
			case due[name].IsZero() && m.begun(last):
				due[name] = time.Now().Add(m.delay)
			case due[name].IsZero() && last.Phase == v1alpha1.PhaseBlocked:
				tr.t.Fatalf("%s is blocked before its fault, waiting for %s", name, last.WaitingFor)
			case !due[name].IsZero() && time.Now().After(due[name]):
				tr.t.Logf("striking %s after %s of %s began; it is %s", m.delay, m.step, name, last.Phase)
				delete(moments, name)
				strike(name)
			}
		}
		return len(moments) == 0
	})
}

// lost lists why runs of these lanes gave no answer.
func (tr *trial) lost(names ...string) (messages []string) {
	for _, name := range names {
		for _, run := range tr.lane(name).Last().History {
			if run.Outcome == v1alpha1.OutcomeError {
				messages = append(messages, run.Message)
			}
		}
	}
	return messages
}
