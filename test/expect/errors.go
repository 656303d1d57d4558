package expect

import (
	"fmt"
	"strings"
	"testing"
)

// Must returns the value of a call that sets a test up, and panics on its error.
// It takes no test, because Go passes on two results only as a call's sole arguments.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Error ends the test unless there is an error, which must hold every part.
func Error(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", parts)
	} else {
		Contains(t, err.Error(), parts...)
	}
}

// Outcome is for tables. It wants an error that holds every part, or no error if the parts are missing or empty.
func Outcome(t testing.TB, err error, parts ...string) {
	t.Helper()
	if mismatch := Mismatch(err, parts...); mismatch != nil {
		t.Errorf("%v", mismatch)
	}
}

// Mismatch returns what Outcome would report, for a test that tries again.
func Mismatch(err error, parts ...string) error {
	if strings.Join(parts, "") == "" {
		return err
	}
	if err == nil {
		return fmt.Errorf("got no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			return fmt.Errorf("want %q in: %w", part, err)
		}
	}
	return nil
}
