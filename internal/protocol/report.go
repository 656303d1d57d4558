package protocol

import (
	"time"

	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// Termination is the termination message of a trusted container. It reaches the
// controller through the kubelet, and vouches for a report that would not fit in it.
type Termination struct {
	Version int       `json:"version"`
	Report  *Artifact `json:"report,omitempty"`
	Problem *Problem  `json:"problem,omitempty"`
}

// Problem is why a step has no answer.
type Problem struct {
	// Obstacle is set, to a reason in CamelCase, if only a person can help.
	// Otherwise the step is worth trying again.
	Obstacle string `json:"obstacle,omitempty"`
	Message  string `json:"message"`
	// RetryAt is set if a forge is busy or down. It is the earliest time to come back.
	RetryAt time.Time `json:"retryAt,omitzero"`
}

func (p *Problem) Error() string { return p.Message }

// PrepareReport names the pinned base.
type PrepareReport struct {
	Base        string   `json:"base"`
	BaseParents []string `json:"baseParents,omitempty"`
	// After echoes PrepareTask.After.
	After []string `json:"after,omitempty"`
	// Head is the commit of PrepareTask.Head.
	Head string `json:"head,omitempty"`
	// Ahead is set if the work has more than Head.
	Ahead bool `json:"ahead,omitempty"`
	// Captured is the head's tree, or the rebased work. It is nil if there is neither.
	Captured *Captured `json:"captured,omitempty"`
	// LacksWorkflows answers ForgeAccess.Workflows. It is not set if the forge does not tell.
	LacksWorkflows bool `json:"lacksWorkflows,omitempty"`
	// KeptBase echoes PrepareTask.KeepBase.
	KeptBase bool `json:"keptBase,omitempty"`
	// Context and Checkout are set if the task had them.
	Context  *ContextReport  `json:"context,omitempty"`
	Checkout *CheckoutReport `json:"checkout,omitempty"`
	// Conflicts are the files that a rebase left with conflicts.
	Conflicts []string `json:"conflicts,omitempty"`
	// SamePatch is set if Captured changes Base exactly as the earlier work changed its own base.
	SamePatch bool `json:"samePatch,omitempty"`
}

// AgentReport is what an attempt left.
type AgentReport struct {
	// Captured is nil if the checkout could not be made into a revision.
	Captured *Captured `json:"captured,omitempty"`
	// Incomplete is set if Captured lacks some of what the agent wrote. Message says what.
	Incomplete bool `json:"incomplete,omitempty"`
	// Message says how the agent ended, or why nothing was captured.
	Message string `json:"message"`
	// Interrupted is set if the agent was stopped before it was done.
	Interrupted bool `json:"interrupted,omitempty"`
	// Died is set if it was killed or crashed, or its CLI ended without saying that it was done.
	Died bool `json:"died,omitempty"`
	// Succeeded is set if it exited with status 0.
	Succeeded bool `json:"succeeded,omitempty"`
	// Prompt is all that the agent was told at its start.
	Prompt *Artifact `json:"prompt,omitempty"`
	// Recall adds this run's to the task's.
	Recall Recall `json:"recall,omitzero"`
	// Answer is the redacted report of a run that plans, diagnoses or reviews, of at most MaxAnswerSize.
	Answer string `json:"answer,omitempty"`
	// Question is set, and redacted, if the agent stopped to ask a person something.
	Question string `json:"question,omitempty"`
	// Account holds the report and commit message as the report check needs them.
	// Equal ones have equal digests.
	Account *Artifact `json:"account,omitempty"`
	// OpenNetwork is set if the contract accepted a sandbox that was not cut off.
	OpenNetwork bool `json:"openNetwork,omitempty"`
	// Problem is set if the agent could not work. What it did is still kept.
	Problem *Problem  `json:"problem,omitempty"`
	Log     *Artifact `json:"log,omitempty"`
	Report  *Artifact `json:"report,omitempty"`
}

// MaxAnswerSize bounds a plan, a diagnosis or a review.
const MaxAnswerSize = 32 << 10

// Captured is a revision in the store.
type Captured struct {
	Tree   string   `json:"tree"`
	Change Artifact `json:"change"`
	Diff   Artifact `json:"diff"`
}

// VerifyReport holds a result for each requirement that was reached.
type VerifyReport struct {
	Results []CheckResult `json:"results"`
	// Problem is why the next requirement has no result.
	Problem *Problem `json:"problem,omitempty"`
}

// MaxSummarySize is that of one screen.
const MaxSummarySize = 4096

// CheckResult is the verdict on policy or on one check.
type CheckResult struct {
	Check      string          `json:"check"`
	Passed     bool            `json:"passed"`
	Definition string          `json:"definition"`
	Inputs     string          `json:"inputs"`
	Summary    string          `json:"summary"`
	Log        *Artifact       `json:"log,omitempty"`
	ReusedFrom string          `json:"reusedFrom,omitempty"`
	Reviews    []policy.Review `json:"reviews,omitempty"`
	// Image is the one that the check ran in, as the task names it.
	Image string `json:"image,omitempty"`
	// BrokenRules names those that the change breaks, on the result of policy.
	BrokenRules []string `json:"brokenRules,omitempty"`
	// Warnings are on the result of policy, and stop nothing.
	Warnings []string `json:"warnings,omitempty"`
	// Choices holds one for each of Selection.Checks, on the result of policy.
	Choices []Choice `json:"choices,omitempty"`
	// Moved is what a person must see, on the result of policy or of a trial.
	Moved []Moved `json:"moved,omitempty"`
	// SafeToPush, on the result of policy, says that the change alters neither CI's configuration nor what a check runs.
	SafeToPush bool `json:"safeToPush,omitempty"`
	// Trials names the further requirements that this result calls for.
	Trials []string `json:"trials,omitempty"`
	// Tests is the stored roster of a check that passed.
	Tests *Artifact `json:"tests,omitempty"`
	// Fingerprint, of at most 64 bytes, is the same for two runs that failed in the same way.
	Fingerprint string    `json:"fingerprint,omitempty"`
	Coverage    *Coverage `json:"coverage,omitempty"`
}

// PublishReport names the head of the published branch.
type PublishReport struct {
	Branch string `json:"branch"`
	Commit string `json:"commit"`
	// Conflicts is set if nothing was pushed, because the work no longer merges into its ref.
	Conflicts bool `json:"conflicts,omitempty"`
	// PullRequest and Status are set if the repository has a forge.
	PullRequest *PullRequest  `json:"pullRequest,omitempty"`
	Status      *CommitStatus `json:"status,omitempty"`
	// Unmet says which of the contract's settings for the pull request the forge would not take.
	Unmet string `json:"unmet,omitempty"`
}
