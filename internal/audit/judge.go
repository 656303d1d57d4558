package audit

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// Covers says why a commit is not the lane's work, if it is not. Beside the
// recorded commit it takes any with the same tree on the same base, such as a squash.
func (r *Record) Covers(c git.CommitObject) error {
	switch s := r.Source; {
	case c.Tree != s.Tree:
		return fmt.Errorf("commit %s has the tree %s, and the record is of the tree %s", c.ID, c.Tree, s.Tree)
	case c.ID != s.Commit && (len(c.Parents) == 0 || c.Parents[0] != s.Base):
		return fmt.Errorf("commit %s has the recorded tree, but on another base than %s", c.ID, s.Base)
	}
	return nil
}

// Vouches says why the record does not show that the work passed, if it does not.
func (r *Record) Vouches() error {
	switch status := gate.Upgrade(&v1alpha1.AgentLane{Spec: r.Lane.Spec, Status: r.Lane.Status}).Status; {
	case !r.Succeeded() && r.Ending == EndingDeleted:
		return errors.New("the lane did not succeed: it was deleted")
	case !r.Succeeded():
		return fmt.Errorf("the lane did not succeed: it ended as %s", status.Phase)
	case r.Source.Commit == "":
		return fmt.Errorf("the lane published nothing: its mode is %s", r.Lane.Spec.EffectiveMode())
	case status.Afterward != "" && meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionVerified):
		return errors.New("the lane succeeded, and then did not pass when it was verified again")
	case status.Afterward != "" && status.Afterward != v1alpha1.AfterwardVerified, len(r.Ledger.Entries) > int(status.ObservedDecisions):
		return errors.New("the lane succeeded, and was deleted before it was verified again as someone had asked")
	case status.CommitStatus != nil && status.CommitStatus.State != v1alpha1.CommitSuccess:
		return fmt.Errorf("the commit did not earn its status, which is %s: %s", status.CommitStatus.State, status.CommitStatus.Description)
	}
	return nil
}

// Caveats are what a reader must know of a record that vouches for its work.
func (r *Record) Caveats() (caveats []string) {
	for _, q := range r.Lane.Status.Requirements {
		switch q.State {
		case v1alpha1.StatePassed, v1alpha1.StateSkipped:
		case v1alpha1.StateBypassed:
			caveats = append(caveats, fmt.Sprintf("the check %s was bypassed", q.Name))
		default: // verifying again asks no reviewer, whatever the contracts have come to require
			caveats = append(caveats, fmt.Sprintf("the requirement %s was %s when the lane was verified again", q.Name, q.State))
		}
	}
	// Where there is a commit status, the base has been held against the branch.
	if ref := r.Lane.Spec.Ref; ref != "" && r.Lane.Status.CommitStatus == nil {
		caveats = append(caveats, fmt.Sprintf("the lane's author chose the ref %q, and what the base already held was not judged", ref))
	}
	return caveats
}
