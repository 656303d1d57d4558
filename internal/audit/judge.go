package audit

import (
	"errors"
	"fmt"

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

// Outcome is what `audit verify` goes by. The sealer states it, so that a verifier reads nothing of the API.
type Outcome struct {
	Result string `json:"result"`
	// Reason says why the work did not pass.
	Reason string `json:"reason,omitempty"`
	// Caveats are what a reader must know of work that passed.
	Caveats []string `json:"caveats,omitempty"`
}

// The results of an Outcome.
const passed, notPassed = "Passed", "NotPassed"

// Vouches says why the record does not show that the work passed, if it does not.
func (r *Record) Vouches() error {
	switch o := r.Outcome; {
	case o.Result == notPassed:
		return errors.New(o.Reason)
	case o.Result != passed:
		return fmt.Errorf("it states no outcome that this program knows (its result is %.80q)", o.Result)
	}
	return nil
}
