// Package requirements answers one question: what must this revision prove, and has it?
//
// It reads a Case and changes nothing. Required lists what must be proven, and Assess
// says where each item stands. The gate starts a pod that sets a success, merges, or pushes and ends the lane only
// while the list is Proven and the revision is finished work (see ../steps/forge.go and follow.go).
// It asks again just before it creates that pod.
//
// A requirement is met only by Evidence, or by a sign-off or a bypass in the ledger. Evidence counts
// only if it is that of the run which the gate reserved for the requirement, is about this
// revision, and was made under the definition that the contracts give now (../../contract/definitions.go).
// An external check has no definition, because the contract gives only its name.
package requirements

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Case is all that an assessment rests on.
type Case struct {
	// Lane is read for its name, its UID and its spec. Its status is not.
	Lane *v1alpha1.AgentLane
	// Terms are the contracts in force now.
	Terms    contract.Terms
	Revision Revision
	// Evidence is the lane's own, by name. Only the controller can create it, except
	// for an external check, where admission allows the one name that was reserved.
	Evidence map[string]*v1alpha1.Evidence
	// Ledger holds people's decisions. Only the webhook can write it, and the controller for those made on the forge.
	Ledger decisions.Ledger
}

// Revision is the work to judge, and what the gate has noted about it.
type Revision struct {
	// ID is a digest of the base commit and the tree, or of the base commit and the plan.
	ID, Base string
	// IsPlan is set while the lane plans, and PlanRefused while a person has asked for another plan that the agent has yet to make.
	IsPlan, PlanRefused bool
	// Plan is the agent's latest valid one. It can add requirements.
	Plan *v1alpha1.Plan
	// UpToDate is set if the tree is the base's and spec.ifUnchanged accepts that.
	UpToDate bool
	// Account is the digest of the agent's report and commit message.
	Account v1alpha1.Digest
	// Published is set once the lane has succeeded.
	Published bool

	// The gate gives each run a number, its sequence, before the run's pod exists.
	// Reserved is the previous list of requirements. It says which run may answer each; its states are not read.
	Reserved List
	// Seats hold the same for the members of the committee.
	Seats []v1alpha1.Seat
	// UnderWay are the sequences of the runs that have not ended.
	UnderWay []int32
	// VerifyAfter is the last sequence before a person asked for verification. Results up to it are stale.
	VerifyAfter int32

	// SamePatch are the revisions that rebases have turned into this one with no change to the patch. Their reviews carry over.
	SamePatch []string
	// EarlierDecisions counts the ledger's entries from before this revision, or the first of those, was made.
	EarlierDecisions int32
	// Objectors are the roles that have rejected any revision of the lane.
	Objectors []string
	// Baselines are the results of checks on the base commit.
	Baselines []v1alpha1.Baseline
	// HeldOut are the tests that were pinned with the base.
	HeldOut []protocol.HeldOutTests
}

// Assessment is where a revision stands.
type Assessment struct {
	List
	// Conclusions are Evidence that follows from other Evidence, such as a committee's
	// quorum. The list rests on them, so the gate stores them before it stores the list.
	Conclusions []Conclusion
	// Policy is the Evidence of policy for this revision, or nil if there is none yet.
	Policy *v1alpha1.EvidenceSpec
}

// Conclusion is Evidence that has yet to be stored.
type Conclusion struct {
	Name string
	Spec v1alpha1.EvidenceSpec
}
