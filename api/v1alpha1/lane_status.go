package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Phase is the stage that a lane has reached.
// +kubebuilder:validation:Enum=Pending;Planning;Acting;Verifying;Reviewing;Publishing;Blocked;Succeeded;Failed;Cancelled
type Phase string

// The phases of a lane.
const (
	PhasePending    Phase = "Pending"
	PhasePlanning   Phase = "Planning"
	PhaseActing     Phase = "Acting"
	PhaseVerifying  Phase = "Verifying"
	PhaseReviewing  Phase = "Reviewing"
	PhasePublishing Phase = "Publishing"
	PhaseBlocked    Phase = "Blocked"
	PhaseSucceeded  Phase = "Succeeded"
	PhaseFailed     Phase = "Failed"
	PhaseCancelled  Phase = "Cancelled"
)

// Final reports whether a lane never leaves this phase.
func (p Phase) Final() bool {
	return p == PhaseSucceeded || p == PhaseFailed || p == PhaseCancelled
}

// LaneStatus is a lane's observed state.
type LaneStatus struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// ObservedDecisions counts the ledger's entries that this status takes into account.
	// +optional
	ObservedDecisions int32 `json:"observedDecisions,omitempty"`

	// Phase is the stage that the lane has reached.
	// +optional
	Phase Phase `json:"phase,omitempty"`

	// PhaseSince is when the lane entered its phase.
	// +optional
	PhaseSince *metav1.Time `json:"phaseSince,omitempty"`

	// Afterward is the state of work that follows the lane's end: verifying a lane that succeeded again,
	// or retracting the commit status of one that was cancelled.
	// +optional
	Afterward Afterward `json:"afterward,omitempty"`

	// WaitingFor says in a few words what must happen next. The conditions say more.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	WaitingFor string `json:"waitingFor,omitempty"`

	// WaitSince is when the lane began to wait in the queue, for pace.dailyCost, for a sign-off or for the merge.
	// +optional
	WaitSince *metav1.Time `json:"waitSince,omitempty"`

	// Queue is the lane's place under its contract's pace.
	// +optional
	Queue Queue `json:"queue,omitzero"`

	// Question is what the agent has stopped to ask.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Question string `json:"question,omitempty"`

	// Obstacle describes a problem that stopped a run, and that a person must fix.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Obstacle string `json:"obstacle,omitempty"`

	// Diagnosis is the agent's explanation of why its attempts make no progress.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Diagnosis string `json:"diagnosis,omitempty"`

	// Retry says what a retry would do for a Blocked lane. Resumes continues with the remaining budget,
	// Renews gives a new budget, and Refused means that budget.retries is used up. It is unset where a
	// retry cannot help.
	// +optional
	Retry RetryEffect `json:"retry,omitempty"`

	// Conditions are Succeeded, Verified, Ready, Reconciling and Stalled. Succeeded is Unknown until the
	// lane ends, and True once the branch is pushed or a lane that publishes nothing has met its
	// requirements. Verified is True while policy and every check that applies hold for the current
	// revision, with the reason Bypassed if one was waived. As in kstatus, Ready means that the lane
	// succeeded, Reconciling that it can move on, and Stalled that it is Blocked, Failed or Cancelled.
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Repository is the address of the repository, as the contract spells it.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Repository string `json:"repository,omitempty"`

	// Contracts lists the contracts that have applied to this lane, each as NAMESPACE/NAME. The lane
	// blocks if one of them disappears.
	// +kubebuilder:validation:MaxItems=256
	// +kubebuilder:validation:items:MaxLength=317
	// +listType=atomic
	// +optional
	Contracts []string `json:"contracts,omitempty"`

	// BaseCommit is the commit that the change builds on.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	BaseCommit string `json:"baseCommit,omitempty"`

	// BaseParents are the commits that baseCommit merges, if the lane made it from several dependencies.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=9
	// +listType=atomic
	// +optional
	BaseParents []string `json:"baseParents,omitempty"`

	// HeadCommit is the commit of spec.head when the lane started.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	HeadCommit string `json:"headCommit,omitempty"`

	// Continuation is what the lane took over from spec.continues, or from the lanes that published spec.head.
	// +optional
	Continuation Continuation `json:"continuation,omitzero"`

	// StandsOn is the unmerged work of overlapping lanes that baseCommit holds, under pace.overlap: Queue.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	StandsOn []Foundation `json:"standsOn,omitempty"`

	// Context describes the context that the agent was given.
	// +optional
	Context ContextStatus `json:"context,omitzero"`

	// Plan is the agent's latest valid plan.
	// +optional
	Plan *Plan `json:"plan,omitempty"`

	// Revision identifies the work so far, in 32 hex digits. It is derived from baseCommit and tree or, in
	// Planning, from baseCommit and the plan.
	// +kubebuilder:validation:MaxLength=32
	// +optional
	Revision string `json:"revision,omitempty"`

	// Tree is the git tree of the revision.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Tree string `json:"tree,omitempty"`

	// Change is the revision as a git bundle on top of baseCommit.
	// +optional
	Change *Artifact `json:"change,omitempty"`

	// Diff is the revision as a patch against baseCommit.
	// +optional
	Diff *Artifact `json:"diff,omitempty"`

	// Account holds the agent's latest report and commit message.
	// +optional
	Account *Artifact `json:"account,omitempty"`

	// Attempts counts the agent's attempts, including one under way.
	// +optional
	Attempts int32 `json:"attempts"`

	// Activity is the total of all runs, including one under way.
	Activity `json:",inline"`

	// Renewal is what had been spent when a retry last renewed the budget.
	// +optional
	Renewal Renewal `json:"renewal,omitzero"`

	// Evidence counts the requirements that are met, of those that apply, as in "2/4".
	// +kubebuilder:validation:MaxLength=16
	// +optional
	Evidence string `json:"evidence,omitempty"`

	// Requirements are what the current revision must prove, in order.
	// +kubebuilder:validation:MaxItems=404
	// +listType=atomic
	// +optional
	Requirements []Requirement `json:"requirements,omitempty"`

	// Baselines are the results of checks on the base commit.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Baselines []Baseline `json:"baselines,omitempty"`

	// Committee holds the newest run of each member that has been asked.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Committee []Seat `json:"committee,omitempty"`

	// Warnings come from the newest Evidence for policy, and block nothing. They are for the contract's
	// owner, such as a path rule that matches no file. Each is also an Event.
	// +kubebuilder:validation:items:MaxLength=512
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Warnings []string `json:"warnings,omitempty"`

	// Branch is where the change was published.
	// +kubebuilder:validation:MaxLength=255
	// +optional
	Branch string `json:"branch,omitempty"`

	// Commit is the published commit.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Commit string `json:"commit,omitempty"`

	// PullRequest is the pull request for the published branch.
	// +optional
	PullRequest *PullRequest `json:"pullRequest,omitempty"`

	// Until is Merged for a lane that stays with its pull request until that is merged or closed. It
	// follows the contract's forge.until, and is fixed once the lane has pushed.
	// +optional
	Until Until `json:"until,omitempty"`

	// CommitStatus is the commit status that the lane last set on the forge. It is unset while that is
	// being changed.
	// +optional
	CommitStatus *CommitStatus `json:"commitStatus,omitempty"`

	// Sequence is the last number that was given to a run or a decision.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Run is the pod that is under way.
	// +optional
	Run *Run `json:"run,omitempty"`

	// Reviews are the committee's pods that are under way. While there are any, run is unset.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Reviews []Run `json:"reviews,omitempty"`

	// History holds the latest runs that ended, oldest first.
	// +kubebuilder:validation:MaxItems=40
	// +listType=atomic
	// +optional
	History []Run `json:"history,omitempty"`

	// Artifacts tells clients where to read the lane's logs and diffs.
	// +optional
	Artifacts ArtifactAccess `json:"artifacts,omitzero"`

	// Record describes the audit record, once the lane has ended.
	// +optional
	Record RecordStatus `json:"record,omitzero"`

	// Inventory is what the lane's audit record must hold.
	// +optional
	Inventory Inventory `json:"inventory,omitzero"`

	// Bookkeeping is private to the controller, and may change in any release. Do not read it.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Bookkeeping *runtime.RawExtension `json:"bookkeeping,omitempty"`
}

// RequirementState is where a requirement stands for the current revision.
// +kubebuilder:validation:Enum=Pending;Running;Passed;Failed;Error;Stale;Bypassed;Skipped
type RequirementState string

// The states of a requirement. Only Passed and Bypassed meet it; Skipped means
// that it does not apply to this change.
const (
	StatePending  RequirementState = "Pending"
	StateRunning  RequirementState = "Running"
	StatePassed   RequirementState = "Passed"
	StateFailed   RequirementState = "Failed"
	StateError    RequirementState = "Error"
	StateStale    RequirementState = "Stale"
	StateBypassed RequirementState = "Bypassed"
	StateSkipped  RequirementState = "Skipped"
)

// Requirement is one thing that a revision must prove.
type Requirement struct {
	// Name is "policy", the name of a check, or a built-in name with a slash,
	// such as "scan/security" or "signoff/ROLE".
	// +kubebuilder:validation:MaxLength=64
	Name string `json:"name"`

	// Type of the Evidence that meets it.
	Type EvidenceType `json:"type"`

	// Why explains why the requirement applies or was skipped.
	// +kubebuilder:validation:MaxLength=512
	Why string `json:"why"`

	// State is the requirement's state for the current revision. Only Passed and Bypassed meet it. Skipped
	// means that it does not apply.
	State RequirementState `json:"state"`

	// Sequence is the number of the newest run that was started for this requirement. Only that run's
	// Evidence counts.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Since is when an external check was asked for.
	// +optional
	Since *metav1.Time `json:"since,omitempty"`

	// Evidence names the Evidence that the state is based on. For an external check that is Running, it is
	// the name that its Evidence must have.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Evidence string `json:"evidence,omitempty"`
}

// ArtifactAccess is where readers of a lane reach its artifacts, through the API
// server's service proxy. Each read takes the verb get on the lane.
type ArtifactAccess struct {
	// Namespace of the gateway's Service.
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace"`
}
