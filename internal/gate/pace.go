package gate

import (
	"cmp"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/pace"
)

// paced reports whether other lanes keep this one from starting a step.
func (d *decider) paced(step v1alpha1.Step, agents []v1alpha1.Agent) bool {
	d.books.Grant = ""
	if step == v1alpha1.StepPublish || step == v1alpha1.StepStatus || d.Lane.Spec.Probe || d.status.Phase == v1alpha1.PhaseSucceeded {
		return false
	}
	if _, hold := d.dependencies(); hold != nil {
		return d.hold(hold, "")
	}
	contract := d.terms.Contract
	spends := slices.ContainsFunc(agents, func(a v1alpha1.Agent) bool { return a.Model != nil })
	if step.RunsAnyAgent() && spends && contract.Spec.Pace.DailyCost != "" {
		grant, hold := pace.Grant(d.current(), contract, d.peers(), d.Now)
		if hold != nil {
			return d.hold(hold, v1alpha1.SlotAwaitingFunds)
		}
		d.books.Grant = v1alpha1.AmountOf(max(1, min(grant, cmp.Or(d.allowance(1).CostMicros, grant))/int64(len(agents))))
	}
	if pace.Limits(contract.Spec.Pace) && d.Lane.Status.Bookkeeping.Slot != v1alpha1.SlotActive {
		if hold := pace.Admit(d.current(), contract, d.peers()); hold != nil {
			return d.hold(hold, v1alpha1.SlotQueued)
		}
	}
	return false
}

// dependencies matter only until the base is pinned.
func (d *decider) dependencies() ([]string, *pace.Hold) {
	if len(d.Lane.Spec.DependsOn) == 0 || d.status.BaseCommit != "" || d.Lane.Spec.Probe {
		return nil, nil
	}
	return pace.Dependencies(d.current(), d.peers())
}

func (d *decider) hold(hold *pace.Hold, slot v1alpha1.Slot) bool {
	d.books.Slot, d.out.Recheck = slot, hold.Until
	if d.wait = (wait{hold.Reason, hold.Short, hold.Message}); hold.Blocks {
		d.block(d.wait)
	}
	return true
}

// current is the lane with this decision's status so far.
func (d *decider) current() *v1alpha1.AgentLane {
	lane := *d.Lane
	lane.Status = *d.status
	return &lane
}

func (d *decider) peers() []v1alpha1.AgentLane {
	d.out.WantsPeers = d.Peers == nil
	return d.Peers
}

// holdSlot gives the lane a slot while it runs pods, and between two tries.
func (d *decider) holdSlot() {
	if run := d.status.Run; run != nil && run.Step == v1alpha1.StepStatus {
		return // it never queued for one
	}
	if d.busy() || d.wait.reason == reasonBackingOff && d.Lane.Status.Bookkeeping.Slot == v1alpha1.SlotActive {
		d.books.Slot = v1alpha1.SlotActive
	}
}

// countDailyCost adds to what the lane has spent today.
func (d *decider) countDailyCost(micros int64) {
	if micros <= 0 {
		return
	}
	if today := pace.Day(d.Now); d.books.Day != today {
		d.books.Day, d.books.CostOnDay = today, ""
	}
	d.books.CostOnDay = v1alpha1.AmountOf(d.books.CostOnDay.Micros() + micros)
}
