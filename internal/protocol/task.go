package protocol

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// Version of Task and Report. A pod runs the image of the controller that
// created it, but a later controller may read its report.
const Version = 1

// Task is all that one pod is to do. Exactly one of the steps is set.
type Task struct {
	Version  int     `json:"version"`
	Lane     Lane    `json:"lane"`
	Sequence int32   `json:"sequence"`
	Gateway  Gateway `json:"gateway"`
	// Work is what the step starts from. A prepare step has none.
	Work Work `json:"work,omitzero"`
	// AcceptOpenNetwork starts untrusted code even if the canary stays reachable.
	AcceptOpenNetwork bool `json:"acceptOpenNetwork,omitempty"`
	// Images are those of the sandbox containers. Setup and the agent run in the first.
	Images     []string   `json:"images,omitempty"`
	Registries []Registry `json:"registries,omitempty"`

	Prepare *PrepareTask `json:"prepare,omitempty"`
	Agent   *AgentTask   `json:"agent,omitempty"`
	Verify  *VerifyTask  `json:"verify,omitempty"`
	Publish *PublishTask `json:"publish,omitempty"`
}

// Keys lists the Secrets' keys that the warden needs.
func (t Task) Keys() []SecretKey {
	var keys []SecretKey
	if t.Agent != nil && t.Agent.Model != nil && t.Agent.Model.Key != (SecretKey{}) {
		keys = append(keys, t.Agent.Model.Key)
	}
	for _, registry := range t.Registries {
		keys = append(keys, registry.Token)
	}
	return keys
}

// ManagedDir is that of the task's harness, if it has one.
func (t Task) ManagedDir() string {
	if t.Agent == nil {
		return ""
	}
	return ManagedDirs[t.Agent.Harness]
}

// Work is a tree on a base commit. Before the first attempt it is just the base.
type Work struct {
	Base string `json:"base"`
	Tree string `json:"tree,omitempty"`
	// Change is a git bundle that holds Tree.
	Change *Artifact `json:"change,omitempty"`
}

// Repository is a git host's repository. Secret is only for messages: the
// kubelet mounts it.
type Repository struct {
	URL    string `json:"url"`
	Secret string `json:"secret,omitempty"`
}

// Command is something to run in the sandbox.
type Command struct {
	Args    []string      `json:"args"`
	Timeout time.Duration `json:"timeout"`
}

// PrepareTask pins the base and stores its snapshot.
type PrepareTask struct {
	Repository Repository `json:"repository"`
	Ref        string     `json:"ref,omitempty"`
}

// AgentTask runs one attempt and captures what it leaves.
type AgentTask struct {
	Attempt int32    `json:"attempt"`
	Brief   string   `json:"brief"`
	Prompt  string   `json:"prompt"`
	Setup   *Command `json:"setup,omitempty"`
	Harness string   `json:"harness"`
	// Command's timeout is what remains of the lane's budget. Only a Custom agent must have Args.
	Command Command `json:"command"`
	Model   *Model  `json:"model,omitempty"`
	// Feedback is what hooks and the tool verify judge by. It decides nothing.
	Feedback     VerifyTask `json:"feedback"`
	StopRefusals int        `json:"stopRefusals"`
	// Probe only tries whether the agent could run.
	Probe bool `json:"probe,omitempty"`
}

// VerifyTask judges policy, and then runs checks until one fails.
type VerifyTask struct {
	// Attempt made the revision. Summaries name it, to point to the full log.
	Attempt int32 `json:"attempt"`
	// Ending is how that attempt ended, which explains an empty change.
	Ending string       `json:"ending,omitempty"`
	Rules  policy.Rules `json:"rules"`
	Scope  []string     `json:"scope,omitempty"`
	// PolicyDefinition is echoed in the result, so it is fixed when the run starts.
	PolicyDefinition string   `json:"policyDefinition"`
	Setup            *Command `json:"setup,omitempty"`
	Checks           []Check  `json:"checks,omitempty"`
	// Steps counts policy and all of the contract's checks, whether or not they run.
	Steps int `json:"steps"`
}

// PolicyCheck is the name under which policy is judged.
const PolicyCheck = "policy"

// Check is one check to run.
type Check struct {
	Name string `json:"name"`
	// Step is its position, from 1, among VerifyTask.Steps.
	Step       int      `json:"step"`
	Command    Command  `json:"command"`
	Inputs     []string `json:"inputs,omitempty"`
	Definition string   `json:"definition"`
	// After names the earlier checks that must have run in the same checkout.
	After []string `json:"after,omitempty"`
	// Reusable maps inputs digests to Evidence that passed with them.
	Reusable map[string]string `json:"reusable,omitempty"`
}

// PublishTask pushes the verified tree.
type PublishTask struct {
	Repository Repository `json:"repository"`
	Revision   string     `json:"revision"`
	Branch     string     `json:"branch"`
	Message    string     `json:"message"`
	Time       time.Time  `json:"time"`
}

// maxEncodedTask keeps under Linux's limit of 128 KiB for one environment variable.
const maxEncodedTask = 120 << 10

// Encode packs the task for TaskVariable. Base64 also keeps Kubernetes from
// expanding a $(NAME) in what users wrote.
func (t Task) Encode() (string, error) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := json.NewEncoder(zip).Encode(t); err != nil {
		return "", err
	}
	if err := zip.Close(); err != nil {
		return "", err
	}
	encoded := base64.StdEncoding.EncodeToString(packed.Bytes())
	if len(encoded) > maxEncodedTask {
		return "", fmt.Errorf("the rules, commands and brief take %d KiB compressed, and the limit is %d KiB: shorten the contracts",
			len(encoded)>>10, maxEncodedTask>>10)
	}
	return encoded, nil
}

// DecodeTask is the inverse of Encode.
func DecodeTask(encoded string) (Task, error) {
	var t Task
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err == nil {
		err = json.NewDecoder(zip).Decode(&t)
	}
	if err != nil {
		return Task{}, fmt.Errorf("reading the task: %w", err)
	}
	if t.Version != Version {
		return Task{}, fmt.Errorf("the task has version %d, and this runner reads version %d", t.Version, Version)
	}
	return t, nil
}
