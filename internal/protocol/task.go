package protocol

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"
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
	// Work is what the step starts from. A prepare step that has some rebases it.
	Work Work `json:"work,omitzero"`
	// AcceptOpenNetwork starts untrusted code even if the canary stays reachable.
	AcceptOpenNetwork bool `json:"acceptOpenNetwork,omitempty"`
	// Images are those of the sandbox containers. Setup and the agent run in the first.
	Images     []string   `json:"images,omitempty"`
	Registries []Registry `json:"registries,omitempty"`
	// Scan also says what is redacted from all that the pod stores.
	Scan Scan `json:"scan,omitzero"`

	Prepare  *PrepareTask  `json:"prepare,omitempty"`
	Agent    *AgentTask    `json:"agent,omitempty"`
	Verify   *VerifyTask   `json:"verify,omitempty"`
	Baseline *BaselineTask `json:"baseline,omitempty"`
	Publish  *PublishTask  `json:"publish,omitempty"`
	Status   *StatusTask   `json:"status,omitempty"`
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
func (t Task) Embeddings() *Embeddings {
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

// Work is a tree on a base commit. Before the first attempt it is just the base.
type Work struct {
	Base string `json:"base"`
	Tree string `json:"tree,omitempty"`
	// BaseParents is set if Base is a merge that the git host does not have.
	BaseParents []string `json:"baseParents,omitempty"`
	// Change is a git bundle that holds Tree.
	Change *Artifact `json:"change,omitempty"`
	// Checkout is a stored Checkout. A base without one has no history.
	Checkout *Artifact `json:"checkout,omitempty"`
}

// Repository is a git host's repository. Secret is only for messages: the
// kubelet mounts it.
type Repository struct {
	URL    string `json:"url"`
	Secret string `json:"secret,omitempty"`
	// Forge is nil for plain git.
	Forge *Forge `json:"forge,omitempty"`
}

// Command is something to run in the sandbox.
type Command struct {
	Args    []string      `json:"args"`
	Timeout time.Duration `json:"timeout"`
	// Env holds NAME=VALUE, as the contract sets them.
	Env []string `json:"env,omitempty"`
}

// PrepareTask pins the base and stores its snapshot.
type PrepareTask struct {
	Repository Repository `json:"repository"`
	Ref        string     `json:"ref,omitempty"`
	// KeepBase leaves the base and the work as they are.
	KeepBase bool `json:"keepBase,omitempty"`
	// Checkout is nil if that of a kept base still serves.
	Checkout *CheckoutTask `json:"checkout,omitempty"`
	// NewBranch is one that the lane will create, and so must not exist.
	NewBranch string `json:"newBranch,omitempty"`
	// Context is nil for a lane that runs no agent.
	Context *ContextTask `json:"context,omitempty"`
	// Head is a branch to start from. The base is then where it left Ref.
	Head string `json:"head,omitempty"`
	// After holds the commits that the lane's dependencies published. The base is
	// then the one of them, or their merge, and Ref joins them only in a rebase.
	After []string `json:"after,omitempty"`
}

// What an agent is run for. It finds this in LANE_PURPOSE.
const (
	PurposeChange   = "change"
	PurposePlan     = "plan"
	PurposeReview   = "review"
	PurposeDiagnose = "diagnose"
)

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
	// Bundle is the signed context bundle. Prompt is the part that follows its own.
	Bundle *Artifact `json:"bundle,omitempty"`
	// Reports are the agent's own from earlier runs, oldest first. They join the prompt.
	Reports []EarlierReport `json:"reports,omitempty"`
	// Logs are those of the requirements that failed, by name. Each is put at its LogFile.
	Logs map[string]Artifact `json:"logs,omitempty"`
	// Memory is for the tool that recalls, and Recall is what earlier runs drew on.
	Memory Memory `json:"memory,omitzero"`
	Recall Recall `json:"recall,omitzero"`
	// Purpose is PurposeChange, or one for which only the agent's answer is kept.
	Purpose string `json:"purpose"`
	// Probe only tries whether the agent could run.
	Probe bool `json:"probe,omitempty"`
}

// EarlierReport is what the agent said at the end of a run.
type EarlierReport struct {
	Attempt int32    `json:"attempt"`
	Report  Artifact `json:"report"`
}

// AnswersOnly reports whether the run plans, diagnoses or reviews, so that nothing is captured.
func (t AgentTask) AnswersOnly() bool {
	return t.Purpose == PurposePlan || t.Purpose == PurposeDiagnose || t.Purpose == PurposeReview
}

// ReadOnly reports whether the agent must leave the checkout as it is.
func (t AgentTask) ReadOnly() bool {
	return t.AnswersOnly() || t.Feedback.Selection.Mode == ModeReadOnly
}

// BranchPrefix starts the name of every branch that a workspace's lanes push to.
func BranchPrefix(workspace string) string { return "lanekeeper/" + workspace + "/" }

// PublishTask pushes the verified tree.
type PublishTask struct {
	Repository Repository `json:"repository"`
	Revision   string     `json:"revision"`
	Branch     string     `json:"branch"`
	// Message is the commit's, unless Account has one. Trailers follow either.
	Message  string    `json:"message"`
	Account  *Artifact `json:"account,omitempty"`
	Trailers string    `json:"trailers"`
	Time     time.Time `json:"time"`
	// Follows is a ref whose history must still have the base. It is empty if the base came from dependencies.
	Follows string `json:"follows,omitempty"`
	// Continues is where Branch stands, if it is an earlier lane's.
	Continues string `json:"continues,omitempty"`
	// SigningKey names the Secret that is mounted at SigningSecretDir.
	SigningKey string `json:"signingKey,omitempty"`
	// Proposal is set if the repository has a forge.
	Proposal *Proposal `json:"proposal,omitempty"`
}

// MaxEncodedTask keeps under Linux's limit of 128 KiB for one environment variable.
const MaxEncodedTask = 120 << 10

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
	if len(encoded) > MaxEncodedTask {
		return "", fmt.Errorf("the rules, commands and brief take %d KiB compressed, and the limit is %d KiB: shorten the contracts",
			len(encoded)>>10, MaxEncodedTask>>10)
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
