// Package invariants judges what witnesses outside the operator saw of a
// workspace. It shares no logic with the gate, so that one mistake cannot be in both.
package invariants

import (
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Record is the testimony about one workspace, once its lanes have come to rest.
type Record struct {
	// Lanes and Evidence come from a watch, and include what has since been deleted.
	Lanes    []Lane
	Evidence []Evidence
	// Calls come from the model server.
	Calls []Call
	// Base and Branches come from the git server, and Pulls, which are the heads of pull requests, from the forge.
	Base     string
	Branches []Branch
	Pulls    []string
	// SignOffs are those that the API server accepted.
	SignOffs []SignOff
	// Pods are the names of those that exist, and Files the store's paths for the workspace.
	Pods, Files []string
	// Needs are the requirements that the contract sets for entering a phase.
	Needs map[v1alpha1.Phase][]string
}

// Lane is one object. Another of the same name is another Lane.
type Lane struct {
	Namespace, Name string
	UID             types.UID
	// States are oldest first, and there is at least one.
	States  []State
	Deleted bool
}

// State is a lane's status at a resource version. With one etcd, those order the writes of all kinds.
type State struct {
	Version uint64
	v1alpha1.LaneStatus
}

// Last is the newest state.
func (l Lane) Last() State { return l.States[len(l.States)-1] }

// Evidence has the resource version at which it was first seen.
type Evidence struct {
	Version uint64
	v1alpha1.EvidenceSpec
}

// Call is a request that the model answered. Process is new each time that an agent starts.
type Call struct {
	Pod, Process string
}

// Branch is one other than the base's.
type Branch struct {
	Name, Commit, Tree, Parents string
}

// SignOff is a person's decision.
type SignOff struct {
	Lane           types.UID
	Revision, User string
}
