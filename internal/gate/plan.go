package gate

import (
	"cmp"
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/plan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// planRule is nil unless the declared scenario asks for a plan.
func (d *decider) planRule() *v1alpha1.PlanRule {
	if scenario, _ := d.terms.Scenario(d.Lane.Spec.Scenario); d.mode() == v1alpha1.ModeChange {
		return scenario.Plan
	}
	return nil
}

// plan moves a lane through Planning, which it never returns to.
func (d *decider) plan() {
	d.status.Phase = v1alpha1.PhasePlanning
	d.assess()
	switch {
	case d.planRule() == nil, len(d.where(unmet)) == 0:
		d.status.Phase = v1alpha1.PhaseActing
		d.identify()
		d.assess()
		d.act()
	case len(d.where(failed)) == 0 && len(d.where(unverified)) == 0:
		d.awaitSignOff("is the agent's plan")
	default:
		if w := d.exhausted(); w != nil {
			d.awaitRetry(*w)
		} else if d.start(v1alpha1.StepPlan) {
			d.status.Run.Definition = v1alpha1.Digest(d.planDefinition())
			// A valid plan that is to be replaced must not come back if this run is lost.
			// An invalid one stays, because the prompt quotes its faults.
			if d.books.AttemptOwed = false; !failed(*d.requirement(protocol.PlanCheck)) {
				d.reserve([]string{protocol.PlanCheck})
			}
		}
	}
}

func (d *decider) assessPlan() []v1alpha1.Requirement {
	valid := d.assessRun(protocol.PlanCheck, v1alpha1.EvidencePlan, d.planDefinition())
	valid.Why = "the lane's scenario asks for a plan"
	if d.books.AttemptOwed && valid.State == v1alpha1.StatePassed {
		valid.State = v1alpha1.StateStale
	}
	list := []v1alpha1.Requirement{valid}
	rule := d.planRule()
	for _, role := range d.terms.Roles() {
		r := d.assessSignOff(role, "the lane's scenario asks this role to sign off the plan", rule != nil && role == string(rule.Reviewer))
		if applies(r) {
			list = append(list, r)
		}
	}
	return list
}

func (d *decider) planDefinition() string {
	spec := d.Lane.Spec
	return digest.JSON([][]string{{d.status.BaseCommit, spec.Brief, string(spec.Scenario)}, spec.Acceptance, v1alpha1.Strings(spec.Scope)})
}

// plannedFor is the request that the run under way was given, whatever the lane asks by now.
// A run that was reserved without one is taken to have the present request.
func (d *decider) plannedFor() v1alpha1.Digest {
	return cmp.Or(d.status.Run.Definition, v1alpha1.Digest(d.planDefinition()))
}

// concludePlan validates the agent's answer. Each answer is a revision of its
// own, so that a sign-off is for the very plan that was read.
func (d *decider) concludePlan(report protocol.AgentReport) {
	run := d.status.Run
	if d.terms.Contract == nil {
		d.closeRun(v1alpha1.OutcomeInterrupted, "the lane has no contract to judge the plan by")
		return
	}
	d.setRevision(digest.Revision(d.status.BaseCommit, "plan "+digest.Of([]byte(report.Answer))))
	spec := v1alpha1.EvidenceSpec{
		Revision: d.status.Revision, Check: protocol.PlanCheck, Type: v1alpha1.EvidencePlan, Sequence: run.Sequence,
		Inputs:   v1alpha1.Inputs{Version: inputsVersion, Definition: d.plannedFor()},
		Producer: v1alpha1.Producer{Pod: run.Pod}, Log: run.Report,
	}
	parsed, err := plan.Parse(report.Answer, d.Lane.Spec, d.terms)
	if d.status.Plan = parsed; err != nil {
		spec.Result, spec.Summary = v1alpha1.ResultFailed, fmt.Sprintf("The plan is not valid (%s).\n\n%v", report.Message, err)
	} else {
		spec.Result, spec.Summary = v1alpha1.ResultPassed, plan.Describe(*parsed)
	}
	d.record(d.runEvidenceName(run.Sequence, protocol.PlanCheck), spec)
	d.requirement(protocol.PlanCheck).Sequence = run.Sequence
	d.books.Plans++
	d.closeRun(v1alpha1.OutcomeCompleted, report.Message)
}
