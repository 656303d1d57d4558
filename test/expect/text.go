package expect

import (
	"strings"
	"testing"
)

// Contains fails the test unless the text holds every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// Lacks fails the test if the text holds one of the parts.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, text)
		}
	}
}

// Parts is Lacks for each part that starts with "!", and Contains for the others.
func Parts(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if rest, absent := strings.CutPrefix(part, "!"); absent {
			Lacks(t, text, rest)
		} else {
			Contains(t, text, part)
		}
	}
}
