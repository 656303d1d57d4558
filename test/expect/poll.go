package expect

import (
	"testing"
	"time"
)

// looks is the most that one wait makes, so a longer patience also asks less often.
const looks = 2000

// Poll waits for something to happen, and reports whether it did.
func Poll(patience time.Duration, happened func() bool) bool {
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(patience / looks) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Within ends the test unless something happens in time. Only a broken run should use up the patience.
func Within(t testing.TB, patience time.Duration, what string, happened func() bool) {
	t.Helper()
	if !Poll(patience, happened) {
		t.Fatalf("waited %s for %s", patience, what)
	}
}
