package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// task spells out the reserved run.
func (d *decider) task() protocol.Task {
	run := d.status.Run
	task := protocol.Task{
		Version:           protocol.Version,
		Lane:              protocol.Lane{Namespace: d.Lane.Namespace, Name: d.Lane.Name},
		Sequence:          run.Sequence,
		Work:              protocol.Work{Base: d.status.BaseCommit, Tree: d.status.Tree},
		AcceptOpenNetwork: d.terms.Contract.Spec.Sandbox.NetworkIsolation == v1alpha1.NetworkIsolationBestEffort,
	}
	if change := d.status.Change; change != nil {
		task.Work.Change = &protocol.Artifact{Name: change.Name, Digest: string(change.Digest)}
	}
	repo := d.terms.Repository
	switch run.Step {
	case v1alpha1.StepPrepare:
		task.Prepare = &protocol.PrepareTask{Repository: repository(repo.URL, repo.Credentials), Ref: d.Lane.Spec.Ref}
	case v1alpha1.StepAgent:
		task.Agent, task.Images, task.Registries = d.agentTask(), []string{d.terms.Agent.Image}, d.terms.Registries()
	case v1alpha1.StepProbe:
		task.Agent, task.Registries = d.agentTask(), d.terms.Registries()
		task.Agent.Probe, task.Images = true, slices.Compact([]string{d.terms.Agent.Image, d.terms.Contract.Spec.Image})
	case v1alpha1.StepVerify:
		task.Verify = d.verifyTask(func(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StateRunning })
		task.Images, task.Registries = []string{d.terms.Contract.Spec.Image}, d.terms.Registries()
	case v1alpha1.StepPublish:
		task.Publish = &protocol.PublishTask{
			Repository: repository(repo.URL, repo.PushCredentials, repo.Credentials),
			Revision:   d.status.Revision,
			Branch:     d.branch(),
			Message:    d.commitMessage(),
			Time:       d.Lane.CreationTimestamp.UTC(),
		}
	}
	return task
}

// repository takes the first Secret that is set.
func repository(url string, secrets ...*v1alpha1.SecretReference) protocol.Repository {
	for _, secret := range secrets {
		if secret != nil {
			return protocol.Repository{URL: url, Secret: secret.Name}
		}
	}
	return protocol.Repository{URL: url}
}

func (d *decider) agentTask() *protocol.AgentTask {
	task := &protocol.AgentTask{
		Attempt:      d.status.Run.Attempt,
		Brief:        d.Lane.Spec.Brief,
		Prompt:       d.prompt(),
		Setup:        d.setup(),
		Harness:      string(d.terms.Agent.Harness),
		Command:      protocol.Command{Args: d.terms.Agent.Command, Timeout: d.timeLeft()},
		Model:        contract.Model(d.terms.Agent),
		Feedback:     *d.verifyTask(func(v1alpha1.Requirement) bool { return true }),
		StopRefusals: d.terms.StopRefusals(),
	}
	if task.Model != nil {
		task.Model.Allowance = d.allowance()
	}
	return task
}

// verifyTask covers policy, and the checks whose requirement is wanted.
func (d *decider) verifyTask(wanted func(v1alpha1.Requirement) bool) *protocol.VerifyTask {
	checks := d.checks()
	task := &protocol.VerifyTask{
		Attempt:          d.status.Attempts,
		Rules:            d.terms.Rules(),
		Scope:            v1alpha1.Strings(d.Lane.Spec.Scope),
		PolicyDefinition: d.policyDefinition(),
		Setup:            d.setup(),
		Steps:            1 + len(checks),
	}
	for _, run := range d.status.History {
		if run.Step == v1alpha1.StepAgent {
			task.Ending = run.Message
		}
	}
	for i, check := range checks {
		if wanted(*d.requirement(check.Name)) {
			check.Step, check.Reusable = i+2, d.reusable(check)
			task.Checks = append(task.Checks, check)
		}
	}
	return task
}

// reusable finds the inputs with which a check passed the last time that it ran with them.
func (d *decider) reusable(check protocol.Check) map[string]string {
	const kept = 8
	var ran []*v1alpha1.Evidence
	for _, e := range d.evidence {
		if s := e.Spec; s.Check == check.Name && string(s.Inputs.Definition) == check.Definition && s.ReusedFrom == "" && s.Sequence > d.books.VerifyAfter {
			ran = append(ran, e)
		}
	}
	slices.SortFunc(ran, func(a, b *v1alpha1.Evidence) int { return int(a.Spec.Sequence - b.Spec.Sequence) })

	reusable := map[string]string{}
	for _, e := range ran[max(0, len(ran)-kept):] {
		if inputs := string(e.Spec.Inputs.Digest); e.Spec.Result == v1alpha1.ResultPassed {
			reusable[inputs] = e.Name
		} else {
			delete(reusable, inputs)
		}
	}
	return reusable
}

func (d *decider) branch() string {
	return fmt.Sprintf("lanekeeper/%s/%s", d.Lane.Namespace, d.Lane.Name)
}

// commitMessage indents what the lane's author wrote below the subject, so that
// none of it can pass for one of the trailers.
func (d *decider) commitMessage() string {
	brief := strings.TrimSpace(text.Printable(d.Lane.Spec.Brief))
	first, _, _ := strings.Cut(brief, "\n")
	subject := text.Line(first, 72)

	var b strings.Builder
	b.WriteString(subject + "\n\n")
	if subject != brief {
		b.WriteString("    " + strings.ReplaceAll(brief, "\n", "\n    ") + "\n\n")
	}
	fmt.Fprintf(&b, "Lanekeeper-Lane: %s/%s\nLanekeeper-Revision: %s\n", d.Lane.Namespace, d.Lane.Name, d.status.Revision)
	for _, r := range d.status.Requirements {
		if !met(r) {
			continue
		}
		by := ""
		if user := d.evidence[r.Evidence].Spec.Producer.User; user != "" {
			by = " by " + text.Line(user, 256)
		}
		fmt.Fprintf(&b, "Lanekeeper-%s: %s%s\n", r.State, r.Name, by)
	}
	return b.String()
}
