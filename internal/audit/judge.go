package audit

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git"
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
	switch status := r.Lane.Status; {
	case !r.Succeeded() && r.Ending == EndingDeleted:
		return errors.New("the lane did not succeed: it was deleted")
	case !r.Succeeded():
		return fmt.Errorf("the lane did not succeed: it ended as %s", status.Phase)
	case r.Source.Commit == "":
		return fmt.Errorf("the lane published nothing: its mode is %s", r.Lane.Spec.EffectiveMode())
	case status.Bookkeeping.VerifyAfter > 0 && meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionVerified):
		return errors.New("the lane succeeded, and then did not pass when it was verified again")
	}
	return nil
}
