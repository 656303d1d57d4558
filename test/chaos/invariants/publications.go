package invariants

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// publications wants one branch and one pull request for each lane that succeeded, and no others.
func publications(r Record, breach report) {
	branches, pulls := slices.Clone(r.Branches), slices.Clone(r.Pulls)
	for _, lane := range r.Lanes {
		last := lane.Last()
		if last.Phase != v1alpha1.PhaseSucceeded {
			continue
		}
		name := "lanekeeper/" + lane.Namespace + "/" + lane.Name
		if i := slices.IndexFunc(branches, func(b Branch) bool { return b.Name == name }); i < 0 {
			breach("lane %s succeeded with no branch of its own", lane.Name)
		} else {
			if b := branches[i]; b.Commit != last.Commit || b.Parents != r.Base || digest.Revision(r.Base, b.Tree) != last.Revision {
				breach("%+v is not commit %s, of revision %s", b, last.Commit, last.Revision)
			}
			branches = slices.Delete(branches, i, i+1)
		}
		if i := slices.Index(pulls, name); i < 0 {
			breach("lane %s succeeded with no pull request of its own", lane.Name)
		} else {
			pulls = slices.Delete(pulls, i, i+1)
		}
	}
	for _, b := range branches {
		breach("no lane accounts for the branch %s", b.Name)
	}
	for _, head := range pulls {
		breach("no lane accounts for a pull request from %s", head)
	}
}
