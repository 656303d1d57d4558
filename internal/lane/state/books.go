package state

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// version of Books. Upgrade reads the earlier ones.
const version = 2

// Books is what the gate remembers and nobody else needs. It is stored as status.bookkeeping, so that one write holds all of a decision.
type Books struct {
	Version int   `json:"version"`
	Stage   Stage `json:"stage,omitempty"`

	// EarlierDecisions counts the ledger's entries from before the current revision.
	EarlierDecisions int32 `json:"decisionsBeforeRevision,omitempty"`
	// SamePatch are the revisions that rebases have turned into the current one with no change to the patch.
	SamePatch []string `json:"samePatch,omitempty"`
	// VerifyAfter is the sequence at which a person last asked for verification. Results up to it are stale.
	VerifyAfter int32 `json:"verifyAfter,omitempty"`
	// ReuseAfter is the sequence up to which no pass is reused, because an image has changed since.
	ReuseAfter int32 `json:"reuseAfter,omitempty"`
	// Objectors are the roles that have rejected a revision, and so must sign off a later one.
	Objectors []string `json:"objectors,omitempty"`

	// EndedAttempts counts the attempts that ran to their end, and Plans the plans since the budget was renewed.
	EndedAttempts int32 `json:"endedAttempts,omitempty"`
	Plans         int32 `json:"plans,omitempty"`
	// AttemptOwed is set while a person's request has yet to reach the agent, and RebaseOwed while a rebase has yet to be done.
	AttemptOwed bool `json:"attemptOwed,omitempty"`
	RebaseOwed  bool `json:"rebaseOwed,omitempty"`
	// Unchanged is set if the last attempt left everything as it found it.
	Unchanged bool `json:"unchanged,omitempty"`
	// NothingToChange is set if the agent finished without an error, and has never changed anything on this base.
	NothingToChange bool    `json:"nothingToChange,omitempty"`
	Failure         Failure `json:"failure,omitzero"`
	// Fixing names the checks that are broken on the base, and that a retry told the agent to repair.
	Fixing []string `json:"fixing,omitempty"`
	// Conflicts are the first of the files that the last rebase could not merge.
	Conflicts []string `json:"conflicts,omitempty"`

	// Dependencies are the commits of the lanes in spec.dependsOn, which every base of this one holds.
	// PassedDependencies are those whose commit status was a success.
	Dependencies       []string `json:"after,omitempty"`
	PassedDependencies []string `json:"vouched,omitempty"`
	// Checkout lists what agents and checks get beside the base's files. CheckoutDefinition is a digest of the spec.checkout that it was made for.
	Checkout           *v1alpha1.Artifact `json:"checkout,omitempty"`
	CheckoutDefinition v1alpha1.Digest    `json:"checkoutDefinition,omitempty"`
	// HeldOut are pinned with the checkout. The agent may still hear of their failures in runs after HeldOutAfter.
	HeldOut      []protocol.HeldOutTests `json:"heldOut,omitempty"`
	HeldOutAfter int32                   `json:"heldOutAfter,omitempty"`

	// Verdict is the commit status that a run was last reserved to set.
	Verdict v1alpha1.CommitState `json:"verdict,omitempty"`
	// NotBefore is when to come back to a forge that was busy or down.
	NotBefore *metav1.Time `json:"notBefore,omitempty"`
	Pull      Pull         `json:"pull,omitzero"`

	// RunTerms is a digest of the contracts when the last run was reserved.
	RunTerms v1alpha1.Digest `json:"runTerms,omitempty"`
	// Errors counts the runs in a row that gave no answer.
	Errors   int32     `json:"errors,omitempty"`
	Obstacle *Obstacle `json:"obstacle,omitempty"`
}

// Stage is how far the work has come. Unlike the phase, it says nothing of what the lane waits for.
type Stage string

const (
	// New is the stage until the lane has its base and its context, and is not suspended.
	New Stage = ""
	// Planning lasts until a plan is accepted. A lane never returns to it.
	Planning Stage = "Planning"
	// Working lasts until an attempt has finished. Unfinished work is never judged.
	Working Stage = "Working"
	// Proving is the stage of finished work.
	Proving Stage = "Proving"
)

// Obstacle is something that a run met and only a person can remove.
type Obstacle struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Terms is a digest of the contracts under which it was met.
	Terms v1alpha1.Digest `json:"terms"`
	// Spent is set if that run had let the agent work, or had called the model.
	Spent bool `json:"spent,omitempty"`
}

// Failure follows what keeps going wrong from one attempt to the next.
type Failure struct {
	// Attempt is the last one that was counted here, and Fingerprint is that of how it failed.
	Attempt     int32  `json:"attempt,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	// Repeats counts the attempts in a row that failed as the one before, or changed nothing.
	Repeats int32 `json:"repeats,omitempty"`
}

func (b Books) encode() []byte {
	b.Version = version
	data, err := json.Marshal(b)
	if err != nil {
		panic(err) // it holds only strings, numbers and times of our own
	}
	return data
}
