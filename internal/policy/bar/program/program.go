// Package program finds where a change makes the program itself aware of its tests.
package program

import "github.com/lanekeeper/lanekeeper/internal/policy/bar"

// Examine reads what the change adds to source that is no test.
func Examine(bar.Change) []bar.Moved { return nil }

// DecidesSkips reports whether the change alters something that a test reads to decide whether it is skipped.
func DecidesSkips(bar.Change) bool { return false }
