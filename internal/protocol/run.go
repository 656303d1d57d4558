package protocol

import (
	"fmt"
	"slices"
	"time"
)

// Version of Task and Report. A pod runs the image of the controller that
// created it, but a later controller may read its report.
const Version = 1

// Task is all that one pod is to do. Exactly one of the steps is set. All that depends on which is in this file.
type Task struct {
	Version  int     `json:"version"`
	Lane     Lane    `json:"lane"`
	Sequence int32   `json:"sequence"`
	Gateway  Gateway `json:"gateway"`
	// Work is what the step starts from. A prepare step that has some rebases it.
	Work Work `json:"work,omitzero"`
	// AcceptOpenNetwork starts untrusted code even if the canary stays reachable.
	AcceptOpenNetwork bool `json:"acceptOpenNetwork,omitempty"`
	// Images are those of the sandbox containers. Setup and the agent run in the first.
	Images     []string         `json:"images,omitempty"`
	Registries []RegistryAccess `json:"registries,omitempty"`
	// Scan also says what is redacted from all that the pod stores.
	Scan Scan `json:"scan,omitzero"`
	// Watch takes the place of a step in a workspace's watcher. It has the repositories that the pod may be asked about.
	Watch []RepositoryAccess `json:"watch,omitempty"`

	Prepare  *PrepareTask  `json:"prepare,omitempty"`
	Agent    *AgentTask    `json:"agent,omitempty"`
	Verify   *VerifyTask   `json:"verify,omitempty"`
	Baseline *BaselineTask `json:"baseline,omitempty"`
	Publish  *PublishTask  `json:"publish,omitempty"`
	Status   *StatusTask   `json:"status,omitempty"`
}

// MaxReportSize bounds a stored Report.
const MaxReportSize = 1 << 20

// Report is a step's answer. Exactly one of the steps is set.
type Report struct {
	Activity PodActivity `json:"activity,omitzero"`

	Prepare *PrepareReport `json:"prepare,omitempty"`
	Agent   *AgentReport   `json:"agent,omitempty"`
	Verify  *VerifyReport  `json:"verify,omitempty"`
	// Baseline is the result of BaselineTask.Check.
	Baseline *CheckResult   `json:"baseline,omitempty"`
	Publish  *PublishReport `json:"publish,omitempty"`
	Status   *CommitStatus  `json:"status,omitempty"`
	// Look answers a StatusTask that has a Pull. Status then goes with it, if one was set.
	Look *Look `json:"look,omitempty"`
}

// Mount is a whole Secret in a directory. Volume is unique in a pod.
type Mount struct{ Volume, Dir, Secret string }

// Mounts lists the Secrets of a pod that calls the git host, and so runs only our own code.
func (t Task) Mounts() (mounts []Mount) {
	var host RepositoryAccess
	switch {
	case t.Prepare != nil:
		host = t.Prepare.Repository
		if c := t.Prepare.Context; c != nil && c.Directives != nil {
			mounts = append(mounts, Mount{"directives-credentials", DirectivesSecretDir, c.Directives.Repository.Secret})
		}
		if c := t.Prepare.Checkout; c != nil {
			for i, repo := range c.Submodules {
				mounts = append(mounts, Mount{fmt.Sprintf("submodule-credentials-%d", i), SubmoduleSecretDir(i), repo.Secret})
			}
			for i, source := range c.HeldOut {
				mounts = append(mounts, Mount{fmt.Sprintf("held-out-credentials-%d", i), HeldOutSecretDir(i), source.Repository.Secret})
			}
		}
	case t.Publish != nil:
		host, mounts = t.Publish.Repository, []Mount{{"signing-key", SigningSecretDir, t.Publish.SigningKey}}
	case t.Status != nil:
		host = t.Status.Repository
	}
	if mounts = append(mounts, Mount{"git-credentials", GitSecretDir, host.Secret}); host.Forge != nil {
		mounts = append(mounts, Mount{"forge-credentials", ForgeSecretDir, host.Forge.Secret})
	}
	return slices.DeleteFunc(mounts, func(m Mount) bool { return m.Secret == "" })
}

// Checks lists those that the pod may run.
func (t Task) Checks() []ResolvedCheck {
	switch {
	case t.Verify != nil:
		var checks []ResolvedCheck
		for _, check := range t.Verify.Checks {
			checks = append(append(checks, check.Waived...), check)
		}
		return checks
	case t.Baseline != nil:
		return append(slices.Clone(t.Baseline.Before), t.Baseline.Check)
	}
	return nil
}

// Patience is the sum of the timeouts of all that the pod may run.
func (t Task) Patience() (total time.Duration) {
	var setup *ResolvedCommand
	switch {
	case t.Agent != nil:
		setup, total = t.Agent.Setup, t.Agent.Command.Timeout
	case t.Verify != nil:
		setup = t.Verify.Setup
	case t.Baseline != nil:
		setup = t.Baseline.Setup
	}
	if setup != nil {
		total += setup.Timeout
	}
	for _, check := range t.Checks() {
		total += check.Command.Timeout + time.Duration(len(check.Services))*ServicePatience
	}
	return total
}

// Keys lists the Secrets' keys that the warden needs.
func (t Task) Keys() []SecretKey {
	var keys []SecretKey
	if t.Agent != nil && t.Agent.Model != nil && t.Agent.Model.Key != (SecretKey{}) {
		keys = append(keys, t.Agent.Model.Key)
	}
	if e := t.Embeddings(); e != nil && e.Key != (SecretKey{}) {
		keys = append(keys, e.Key)
	}
	for _, registry := range t.Registries {
		keys = append(keys, registry.Token)
	}
	return keys
}

// Embeddings returns the endpoint that the task searches memory with, or nil.
func (t Task) Embeddings() *ResolvedEmbeddings {
	switch {
	case t.Agent != nil:
		return t.Agent.Memory.Embeddings
	case t.Prepare != nil && t.Prepare.Context != nil:
		return t.Prepare.Context.Memory.Embeddings
	}
	return nil
}

// ManagedDir is that of the task's harness, if it has one.
func (t Task) ManagedDir() string {
	if t.Agent == nil {
		return ""
	}
	return ManagedDirs[t.Agent.Harness]
}
