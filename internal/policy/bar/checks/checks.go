// Package checks works out from a check's command what it runs, and whether a change alters that.
package checks

import (
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Result is what one check runs on the base, and what a change does to that.
type Result struct {
	// Runner names the test runner. It is empty if none is known.
	Runner string
	// MayRunTests is false only for a check that is known to lint, format, build or the like.
	MayRunTests bool
	// Moved holds the changes to what it runs.
	Moved []bar.Moved
	// Restore puts its changed configuration back, for the trial with the base's tests.
	Restore []bar.Restored
}

// Examine follows a check's command, and that of setup, through the base's files.
func Examine(_ bar.Change, _ protocol.Candidate, _ []string) Result { return Result{MayRunTests: true} }
