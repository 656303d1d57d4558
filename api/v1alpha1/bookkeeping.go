package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Bookkeeping is what the controller must remember between decisions.
type Bookkeeping struct {
	// Sequence is the last number given to a run or a decision.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Decisions counts the ledger's entries that have been acted on.
	// +optional
	Decisions int32 `json:"decisions,omitempty"`

	// DecisionsBeforeRevision counts the entries made before the current revision.
	// +optional
	DecisionsBeforeRevision int32 `json:"decisionsBeforeRevision,omitempty"`

	// VerifyAfter is the sequence at which a person last asked for verification.
	// Results up to it are stale.
	// +optional
	VerifyAfter int32 `json:"verifyAfter,omitempty"`

	// ReuseAfter is the sequence up to which no pass is reused, because an image has changed since.
	// +optional
	ReuseAfter int32 `json:"reuseAfter,omitempty"`

	// EndedAttempts counts the attempts that ran to their end.
	// +optional
	EndedAttempts int32 `json:"endedAttempts,omitempty"`

	// AttemptOwed is set while a person's request has yet to reach the agent.
	// +optional
	AttemptOwed bool `json:"attemptOwed,omitempty"`

	// RenewedAtAttempts is endedAttempts when a retry last renewed the budget.
	// +optional
	RenewedAtAttempts int32 `json:"renewedAtAttempts,omitempty"`

	// RenewedAtUsage is the usage when a retry last renewed the budget.
	// +optional
	RenewedAtUsage Usage `json:"renewedAtUsage,omitzero"`

	// RunTerms is a digest of the contracts when the last run was reserved.
	// +optional
	RunTerms Digest `json:"runTerms,omitempty"`

	// Inventory is what the lane's audit record must hold.
	// +optional
	Inventory Inventory `json:"inventory,omitzero"`

	// Seats follow the members of the committee that have been asked.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Seats []Seat `json:"seats,omitempty"`

	// Slot is the lane's place under its contract's pace.
	// +optional
	Slot Slot `json:"slot,omitempty"`

	// PhaseSince is when the lane entered its phase.
	// +optional
	PhaseSince *metav1.Time `json:"phaseSince,omitempty"`

	// WaitSince is when its present wait for room, funds or a sign-off began.
	// +optional
	WaitSince *metav1.Time `json:"waitSince,omitempty"`

	// Ticket is the lane's resourceVersion when the controller first saw it. It
	// orders lanes that were created in the same second.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Ticket string `json:"ticket,omitempty"`

	// Day is the last date, in UTC, on which the lane spent anything.
	// +kubebuilder:validation:MaxLength=10
	// +optional
	Day string `json:"day,omitempty"`

	// CostOnDay is what it spent then.
	// +optional
	CostOnDay Amount `json:"costOnDay,omitempty"`

	// Grant is the part of pace.dailyCost that is set aside for each run under way.
	// +optional
	Grant Amount `json:"grant,omitempty"`

	// After are the commits of the lane's dependencies, which every base of it holds.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	After []string `json:"after,omitempty"`

	// Vouched are those of them that had earned the commit status.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Vouched []string `json:"vouched,omitempty"`

	// Objectors are the roles that have rejected a revision, and so must sign off a later one.
	// +kubebuilder:validation:items:MaxLength=40
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Objectors []string `json:"objectors,omitempty"`

	// BaseParents are the commits that baseCommit merges, if the lane made it from several dependencies.
	// +kubebuilder:validation:items:MaxLength=64
	// +kubebuilder:validation:MaxItems=9
	// +listType=atomic
	// +optional
	BaseParents []string `json:"baseParents,omitempty"`

	// Checkout says what agents and checks get beside the base's files, such as its history.
	// +optional
	Checkout *Artifact `json:"checkout,omitempty"`

	// CheckoutDefinition is a digest of the spec.checkout that it was made for, if that was set.
	// +optional
	CheckoutDefinition Digest `json:"checkoutDefinition,omitempty"`

	// RebaseOwed is set while a requested rebase has yet to be done.
	// +optional
	RebaseOwed bool `json:"rebaseOwed,omitempty"`

	// Conflicts are the first of the files that the last rebase could not merge.
	// +kubebuilder:validation:items:MaxLength=512
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Conflicts []string `json:"conflicts,omitempty"`

	// Account holds the agent's latest report and commit message, for the report check.
	// +optional
	Account *Artifact `json:"account,omitempty"`

	// Unchanged is set if the last attempt left everything as it found it.
	// +optional
	Unchanged bool `json:"unchanged,omitempty"`

	// NothingToChange is set if the agent finished without an error, and has never changed anything on this base.
	// +optional
	NothingToChange bool `json:"nothingToChange,omitempty"`

	// Failure follows what keeps going wrong.
	// +optional
	Failure Failure `json:"failure,omitzero"`

	// Baselines are what checks give on the base commit.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Baselines []Baseline `json:"baselines,omitempty"`

	// OnBase names the check that the baseline run under way is for.
	// +kubebuilder:validation:MaxLength=40
	// +optional
	OnBase string `json:"onBase,omitempty"`

	// Fixing names checks that are broken on the base, and that a retry told the agent to repair.
	// +kubebuilder:validation:items:MaxLength=40
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Fixing []string `json:"fixing,omitempty"`

	// Plans counts the plans made since the budget was last renewed.
	// +optional
	Plans int32 `json:"plans,omitempty"`

	// Reverifying is set while a lane that has succeeded is verified again.
	// +optional
	Reverifying bool `json:"reverifying,omitempty"`

	// Verdict is the commit status that a run was last reserved to set.
	// +optional
	Verdict CommitState `json:"verdict,omitempty"`

	// Retracting is set while a cancelled lane has yet to take back its commit status.
	// +optional
	Retracting bool `json:"retracting,omitempty"`

	// NotBefore is when to come back to a forge that was busy or down.
	// +optional
	NotBefore *metav1.Time `json:"notBefore,omitempty"`

	// Errors counts the runs in a row that gave no answer.
	// +optional
	Errors int32 `json:"errors,omitempty"`

	// ResumePhase is the phase that a Blocked lane returns to.
	// +optional
	ResumePhase Phase `json:"resumePhase,omitempty"`

	// Obstacle keeps the lane Blocked until a retry, an amendment or a change of
	// its contracts.
	// +optional
	Obstacle *Obstacle `json:"obstacle,omitempty"`
}

// Obstacle is something that a run met and only a person can remove.
type Obstacle struct {
	// Reason is a word in CamelCase.
	// +kubebuilder:validation:MaxLength=64
	Reason string `json:"reason"`

	// Message says what happened and what to do.
	// +kubebuilder:validation:MaxLength=1024
	Message string `json:"message"`

	// Terms is a digest of the contracts under which it was met.
	Terms Digest `json:"terms"`

	// Spent is set if the run that met it had let the agent work, or had called the model.
	// +optional
	Spent bool `json:"spent,omitempty"`
}

// Failure follows what keeps going wrong from one attempt to the next.
type Failure struct {
	// Attempt is the last one that was counted here.
	// +optional
	Attempt int32 `json:"attempt,omitempty"`

	// Fingerprint is that of how it failed.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Repeats counts the attempts in a row that failed as the one before, or changed nothing.
	// +optional
	Repeats int32 `json:"repeats,omitempty"`

	// Diagnosis is the agent's account of why.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Diagnosis string `json:"diagnosis,omitempty"`
}

// Baseline is what a check gives on the base commit.
type Baseline struct {
	// Check is its name.
	// +kubebuilder:validation:MaxLength=40
	Check string `json:"check"`

	// Definition is the check's at the time.
	Definition Digest `json:"definition"`

	// Images covers what the names of its images resolved to, as in Evidence.
	// +optional
	Images Digest `json:"images,omitempty"`

	// Sequence is that of the run, if it was this lane's own.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Passed says whether it did.
	Passed bool `json:"passed"`

	// Fingerprint is that of its failure.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Coverage is what its report measured.
	// +optional
	Coverage *Coverage `json:"coverage,omitempty"`
}
