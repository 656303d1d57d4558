package steps

import (
	"cmp"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// ownAgent makes the Task of a step that runs the lane's own agent.
func ownAgent(purpose string, instructions func(*state.Lane) string) func(*state.Lane, *v1alpha1.Run, *protocol.Task) {
	return func(l *state.Lane, run *v1alpha1.Run, task *protocol.Task) {
		agentTask(l, run, task, l.Terms.Agent, purpose, prompt(l, instructions(l)))
		t, recalled := task.Agent, l.Status.Context
		t.Feedback = *verifyTask(l, func(check protocol.ResolvedCheck) bool { // the checks that can run beside the agent
			return len(check.Services) == 0 && !l.Terms.HeldOut(check.Name) && (check.Image == l.Terms.Contract.Spec.Image || check.Image == l.Terms.Agent.Image)
		})
		t.Feedback.MayBeEmpty, t.Setup, t.StopRefusals = l.MayBeEmpty(), l.Terms.Setup(), l.Terms.StopRefusals()
		t.Story, t.Reports, t.Logs = chapters(l), earlierReports(l.Status.History), handedOver(l)
		t.Recall = protocol.Recall{Retrieved: recalled.Retrieved, Cited: recalled.Cited, Used: recalled.Used}
	}
}

// agentTask gives an agent an equal share, among the runs under way, of what remains of the budget.
func agentTask(l *state.Lane, run *v1alpha1.Run, task *protocol.Task, agent v1alpha1.Agent, purpose, prompt string) {
	runs := len(l.Status.UnderWay())
	task.Images = []string{agent.Image}
	task.Agent = &protocol.AgentTask{
		Attempt: run.Attempt,
		Brief:   l.Spec.Brief,
		Prompt:  prompt,
		Harness: string(agent.Harness),
		Command: protocol.ResolvedCommand{Args: agent.Command, Timeout: l.TimeLeft() / time.Duration(runs), Env: l.Terms.Env(agent.Env)},
		Model:   contract.Model(agent),
		Purpose: purpose,
		Bundle:  l.Status.Context.Bundle,
		Memory:  l.Terms.Memory(l.Spec),
	}
	if model := task.Agent.Model; model != nil {
		model.Allowance = l.Allowance(runs)
		if grant := l.Status.Queue.Grant.Micros(); grant > 0 {
			model.Allowance.CostMicros = min(grant, cmp.Or(model.Allowance.CostMicros, grant))
		}
	}
}
