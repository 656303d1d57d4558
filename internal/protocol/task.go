package protocol

import (
	"time"
)

// Work is a tree on a base commit. Before the first attempt it is just the base.
type Work struct {
	Base string `json:"base"`
	Tree string `json:"tree,omitempty"`
	// BaseParents is set if Base is a merge that the git host does not have.
	BaseParents []string `json:"baseParents,omitempty"`
	// Change is a git bundle that holds Tree.
	Change *Artifact `json:"change,omitempty"`
	// Checkout is a StoredCheckout. A base without one has no history.
	Checkout *Artifact `json:"checkout,omitempty"`
}

// Foundations are the commits of the git host that the base is, or is made of.
func (w Work) Foundations() []string {
	if len(w.BaseParents) > 0 {
		return w.BaseParents
	}
	return []string{w.Base}
}

// RepositoryAccess says how to reach a repository. Secret is only for messages: the
// kubelet mounts it.
type RepositoryAccess struct {
	URL    string `json:"url"`
	Secret string `json:"secret,omitempty"`
	// Forge is nil for plain git.
	Forge *ForgeAccess `json:"forge,omitempty"`
}

// ResolvedCommand is something to run in the sandbox.
type ResolvedCommand struct {
	Args    []string      `json:"args"`
	Timeout time.Duration `json:"timeout"`
	// Env holds NAME=VALUE, as the contract sets them.
	Env []string `json:"env,omitempty"`
}

// PrepareTask pins the base and stores its snapshot.
type PrepareTask struct {
	Repository RepositoryAccess `json:"repository"`
	Ref        string           `json:"ref,omitempty"`
	// KeepBase leaves the base and the work as they are.
	KeepBase bool `json:"keepBase,omitempty"`
	// Checkout is nil if that of a kept base still serves.
	Checkout *CheckoutTask `json:"checkout,omitempty"`
	// NewBranch is one that the lane will create, and so must not exist.
	NewBranch string `json:"newBranch,omitempty"`
	// Context is nil for a lane that runs no agent.
	Context *ContextTask `json:"context,omitempty"`
	// Head is a branch to start from or, if the lane has a base, to take up as it is now. The base is then where it left Ref.
	Head string `json:"head,omitempty"`
	// Unpushed is set if the lane has work that Head has never had. That is kept.
	Unpushed *Unpushed `json:"unpushed,omitempty"`
	// After holds the commits that the lane's dependencies published. The base is
	// then the one of them, or their merge, and Ref joins them only in a rebase.
	After []string `json:"after,omitempty"`
	// WithRef makes Ref join them from the start.
	WithRef bool `json:"withRef,omitempty"`
	// Unmerged joins After and Ref, newest first, as far as it is still open and merges cleanly.
	Unmerged []Unmerged `json:"unmerged,omitempty"`
	// Continue is an earlier lane's work to start from.
	Continue *FinishedWork `json:"continue,omitempty"`
}

// Unpushed is a lane's work since a commit of its branch.
type Unpushed struct {
	Since string `json:"since"`
	// Rebased is set if the work has a newer base than that commit.
	Rebased bool `json:"rebased,omitempty"`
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
	Attempt int32            `json:"attempt"`
	Brief   string           `json:"brief"`
	Prompt  string           `json:"prompt"`
	Setup   *ResolvedCommand `json:"setup,omitempty"`
	Harness string           `json:"harness"`
	// Command's timeout is what remains of the lane's budget. Only a Custom agent must have Args.
	Command ResolvedCommand `json:"command"`
	Model   *ResolvedModel  `json:"model,omitempty"`
	// Feedback is what hooks and the tool verify judge by. It decides nothing.
	Feedback     VerifyTask `json:"feedback"`
	StopRefusals int        `json:"stopRefusals"`
	// Bundle is the signed context bundle. Prompt is the part that follows its own.
	Bundle *Artifact `json:"bundle,omitempty"`
	// Story goes before Prompt.
	Story []Chapter `json:"story,omitempty"`
	// Reports are the agent's own from earlier runs, oldest first. They join the prompt.
	Reports []EarlierReport `json:"reports,omitempty"`
	// Logs are those of the requirements that failed, by name. Each is put at its LogFile.
	Logs map[string]Artifact `json:"logs,omitempty"`
	// Memory is for the tool that recalls, and Recall is what earlier runs drew on.
	Memory ResolvedMemory `json:"memory,omitzero"`
	Recall Recall         `json:"recall,omitzero"`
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
	Repository RepositoryAccess `json:"repository"`
	Revision   string           `json:"revision"`
	Branch     string           `json:"branch"`
	// Message is the commit's, unless Account has one. Trailers follow either.
	Message  string    `json:"message"`
	Account  *Artifact `json:"account,omitempty"`
	Trailers string    `json:"trailers"`
	Time     time.Time `json:"time"`
	// Ref is the lane's, which the work must merge into. Its history must still have the base, unless that is Stacked on other lanes' work.
	Ref     string `json:"ref,omitempty"`
	Stacked bool   `json:"stacked,omitempty"`
	// Continues is where Branch stands, if this lane or an earlier one has pushed it.
	Continues string `json:"continues,omitempty"`
	// SigningKey names the Secret that is mounted at SigningSecretDir.
	SigningKey string `json:"signingKey,omitempty"`
	// Proposal is set if a pull request is to be opened, or that of an earlier lane taken over.
	Proposal *Proposal `json:"proposal,omitempty"`
}
