// Package glob matches paths from a repository's root against patterns.
//
// A pattern that matches a directory covers everything below it. What grants
// is matched exactly. What restricts ignores letter case and Unicode
// normalisation, because some file systems that a change reaches do too.
package glob

import "cmp"

// Validate says what is wrong with a pattern. Besides bad syntax, it refuses
// what is well formed but would not match what its author meant.
func Validate(pattern string) error {
	_, err := parse(pattern)
	if err == nil || checkText(pattern) == nil {
		return cmp.Or(checkSlips(pattern), err) // a slip is the likelier cause of both
	}
	return err
}

// Match reports whether one of the patterns matches path exactly. It is for
// what grants, so a malformed pattern matches nothing. For many paths, use a Set.
func Match(patterns []string, path string) bool {
	set := NewSet()
	for _, pattern := range patterns {
		_ = set.Add(pattern, 0)
	}
	return len(set.Match(path)) > 0
}

// MatchFold is Match in any letter case and Unicode normalisation form. It is
// for what restricts, so a malformed pattern matches everything.
func MatchFold(patterns []string, path string) bool {
	set, failClosed := NewFoldSet(), false
	for _, pattern := range patterns {
		failClosed = failClosed || set.Add(pattern, 0) != nil
	}
	return failClosed || len(set.Match(path)) > 0
}
