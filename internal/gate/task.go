package gate

import (
	"cmp"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// task spells out the reserved run.
func (d *decider) task() protocol.Task {
	run := d.run
	task := protocol.Task{
		Version:           protocol.Version,
		Lane:              protocol.Lane{Namespace: d.Lane.Namespace, Name: d.Lane.Name, UID: string(d.Lane.UID)},
		Sequence:          run.Sequence,
		Work:              protocol.Work{Base: d.status.BaseCommit, BaseParents: d.books.BaseParents, Tree: d.status.Tree},
		Scan:              d.terms.Scan(),
		AcceptOpenNetwork: d.terms.Contract.Spec.Sandbox.NetworkIsolation == v1alpha1.NetworkIsolationBestEffort,
	}
	task.Work.Change, task.Work.Checkout = stored(d.status.Change), stored(d.books.Checkout)
	switch run.Step {
	case v1alpha1.StepPrepare:
		task.Prepare = &protocol.PrepareTask{Repository: d.terms.ToRead(), Ref: d.Lane.Spec.Ref, After: d.books.After, Context: d.contextTask()}
		task.Prepare.KeepBase = d.status.BaseCommit != "" && !d.books.RebaseOwed
		if !task.Prepare.KeepBase || d.checkoutStale() {
			task.Prepare.Checkout = new(d.terms.Checkout())
		}
		if d.status.BaseCommit == "" {
			task.Prepare.Head, task.Prepare.NewBranch = d.Lane.Spec.Head, d.newBranch()
			task.Prepare.After, _ = d.dependencies() // stillDue has seen that nothing holds the lane
		}
	case v1alpha1.StepAgent, v1alpha1.StepPlan, v1alpha1.StepDiagnose:
		task.Agent, task.Images, task.Registries = d.agentTask(), []string{d.terms.Agent.Image}, d.terms.Registries()
	case v1alpha1.StepReview:
		reviewer := d.terms.ForMember(run.Member).Agent
		task.Agent, task.Images, task.Registries = d.taskFor(reviewer, protocol.PurposeReview, d.reviewPrompt()), []string{reviewer.Image}, d.terms.Registries()
		task.Agent.Feedback = *d.verifyTask(func(protocol.Check) bool { return false })
	case v1alpha1.StepProbe:
		task.Agent, task.Registries = d.agentTask(), d.terms.Registries()
		task.Agent.Probe, task.Images = true, unique(append([]string{d.terms.Agent.Image}, d.images(d.terms.Commands())...))
	case v1alpha1.StepVerify:
		task.Verify = d.verifyTask(func(check protocol.Check) bool { return d.requirement(check.Name).State == v1alpha1.StateRunning })
		task.Images, task.Registries = d.images(task.Verify.Checks), d.terms.Registries()
	case v1alpha1.StepBaseline:
		task.Baseline = d.baselineTask()
		task.Images, task.Registries = d.images(append(task.Baseline.Before, task.Baseline.Check)), d.terms.Registries()
		if task.Baseline.Overlay == nil {
			task.Work.Tree, task.Work.Change = "", nil
		}
	case v1alpha1.StepPublish:
		task.Publish = &protocol.PublishTask{
			Repository: d.terms.ToWrite(),
			Revision:   d.status.Revision,
			Branch:     d.branch(),
			Message:    d.commitMessage(),
			Account:    stored(d.books.Account),
			Trailers:   d.trailers(),
			Time:       d.Lane.CreationTimestamp.UTC(),
			Follows:    d.follows(),
			Continues:  d.continues(),
			SigningKey: d.terms.SigningKey(),
			Proposal:   d.proposal(),
		}
	case v1alpha1.StepStatus:
		task.Status = d.statusTask()
	}
	return task
}

// images lists the contract's image, which setup runs in, and then the others that some checks need.
func (d *decider) images(checks []protocol.Check) []string {
	images := []string{d.terms.Contract.Spec.Image}
	for _, check := range checks {
		images = append(append(images, d.images(check.Waived)...), cmp.Or(check.Image, images[0]))
	}
	return unique(images)
}

func unique(list []string) (kept []string) {
	for _, s := range list {
		if !slices.Contains(kept, s) {
			kept = append(kept, s)
		}
	}
	return kept
}

var purposes = map[v1alpha1.Step]string{v1alpha1.StepPlan: protocol.PurposePlan, v1alpha1.StepDiagnose: protocol.PurposeDiagnose}

// atHand reports whether a check can run beside the agent.
func (d *decider) atHand(check protocol.Check) bool {
	return len(check.Services) == 0 && (check.Image == d.terms.Contract.Spec.Image || check.Image == d.terms.Agent.Image)
}

// agentTask is for the lane's own agent.
func (d *decider) agentTask() *protocol.AgentTask {
	task := d.taskFor(d.terms.Agent, cmp.Or(purposes[d.run.Step], protocol.PurposeChange), d.prompt())
	task.Setup, task.Feedback, task.StopRefusals = d.terms.Setup(), *d.verifyTask(d.atHand), d.terms.StopRefusals()
	task.Feedback.MayBeEmpty, task.Reports, task.Logs = d.mayBeEmpty(), d.earlierReports(), d.failedLogs()
	task.Recall = protocol.Recall{Retrieved: d.status.Context.Retrieved, Cited: d.status.Context.Cited, Used: d.status.Context.Used}
	return task
}

// taskFor gives an agent an equal share, among the runs under way, of what remains of the budget.
func (d *decider) taskFor(agent v1alpha1.Agent, purpose, prompt string) *protocol.AgentTask {
	runs := len(d.status.UnderWay())
	task := &protocol.AgentTask{
		Attempt: d.run.Attempt,
		Brief:   d.Lane.Spec.Brief,
		Prompt:  prompt,
		Harness: string(agent.Harness),
		Command: protocol.Command{Args: agent.Command, Timeout: d.timeLeft() / time.Duration(runs), Env: d.terms.Env(agent.Env)},
		Model:   contract.Model(agent),
		Purpose: purpose,
		Bundle:  stored(d.status.Context.Bundle),
		Memory:  d.terms.Memory(d.Lane.Spec),
	}
	if task.Model != nil {
		task.Model.Allowance = d.allowance(runs)
		if grant := d.books.Grant.Micros(); grant > 0 {
			task.Model.Allowance.CostMicros = min(grant, cmp.Or(task.Model.Allowance.CostMicros, grant))
		}
	}
	return task
}

// verifyTask covers policy, and the checks that are wanted.
func (d *decider) verifyTask(wanted func(protocol.Check) bool) *protocol.VerifyTask {
	checks := slices.Concat(d.terms.Commands(), d.scans())
	task := &protocol.VerifyTask{
		Attempt:          d.status.Attempts,
		Rules:            d.terms.MarkedRules(),
		Scope:            contract.Scope(d.Lane.Spec),
		Selection:        d.selection(),
		Conflicts:        len(d.books.Conflicts) > 0,
		Account:          stored(d.books.Account),
		Message:          d.commitMessage(),
		PolicyDefinition: d.policyDefinition(),
		Setup:            d.terms.Setup(),
		Steps:            1 + len(checks),
	}
	for _, run := range d.status.History {
		if run.Step == v1alpha1.StepAgent {
			task.Ending = run.Message
		}
	}
	for i, check := range checks {
		if wanted(check) {
			check.Step, check.Reusable = i+2, d.reusable(check)
			spec, _ := d.terms.Check(check.Name)
			for _, earlier := range checks[:i] {
				if r := d.requirement(earlier.Name); r != nil && r.State == v1alpha1.StateBypassed && slices.Contains(spec.Needs, earlier.Name) {
					check.Waived = append(check.Waived, earlier)
				}
			}
			task.Checks = append(task.Checks, check)
		}
	}
	return task
}
