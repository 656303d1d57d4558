package audit

import (
	"errors"
	"fmt"
)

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
