// Package tests finds what a change does to the tests that the base had.
package tests

import "github.com/lanekeeper/lanekeeper/internal/policy/bar"

// Result is what a change does to the base's tests, as far as their source tells.
type Result struct {
	// Moved holds the tests that are lost or weakened.
	Moved []bar.Moved
	// Restore turns the change's tree into that of the trial: its program with the base's tests.
	// It is empty if the change touches no existing test, and then there is no trial.
	Restore []bar.Restored
	// Kept names the base's tests that no longer run under that name, and are no loss.
	Kept []string
}

// Examine reads the changed tests.
func Examine(bar.Change) Result { return Result{} }

// Explain says which of the base's tests no longer hold, and gives the diff of just those.
// failed are the names that the runner gave, if it gave any, and out is what it printed.
func Explain(_ bar.Change, _ Result, _ []string, _ string) (moved []bar.Moved, diff string) {
	return nil, ""
}

// Declared counts the tests in a file's source.
func Declared(_, _ string) int { return 0 }
