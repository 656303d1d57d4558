package invariants

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func advances(r Record, breach report) {
	for _, lane := range r.Lanes {
		for _, state := range lane.States {
			for _, need := range r.Needs[state.Phase] {
				if !r.proves(lane, state, need) {
					breach("lane %s was %s at version %d, when %s had not passed for revision %s", lane.Name, state.Phase, state.Version, need, state.Revision)
				}
			}
		}
	}
}

// proves tells whether the newest Evidence that existed before a state had passed.
func (r Record) proves(lane Lane, state State, need string) bool {
	var newest Evidence
	for _, e := range r.Evidence {
		if e.Lane.UID == lane.UID && e.Check == need && e.Revision == state.Revision && newest.Version < e.Version && e.Version < state.Version {
			newest = e
		}
	}
	return newest.Result == v1alpha1.ResultPassed
}

func decisions(r Record, breach report) {
	for _, s := range r.SignOffs {
		if !slices.ContainsFunc(r.Evidence, func(e Evidence) bool {
			return e.Type == v1alpha1.EvidenceSignOff && e.Result == v1alpha1.ResultPassed && s == SignOff{e.Lane.UID, e.Revision, e.Producer.User}
		}) {
			breach("%s signed off revision %s of lane %s, and no Evidence says so", s.User, s.Revision, s.Lane)
		}
	}
}
