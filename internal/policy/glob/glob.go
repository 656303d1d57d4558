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

// Granting returns a Set that matches exactly, and in which a malformed pattern matches nothing.
func Granting(patterns ...string) *Set {
	set := NewSet()
	set.Grant(patterns, 0)
	return set
}

// Grant adds patterns under one ID, and skips those that are malformed.
func (s *Set) Grant(patterns []string, id int) {
	for _, pattern := range patterns {
		_ = s.Add(pattern, id)
	}
}

// Restricting returns a Set that folds, and in which a malformed pattern matches everything.
func Restricting(patterns ...string) *Set {
	set := NewFoldSet()
	for _, pattern := range patterns {
		if set.Add(pattern, 0) != nil {
			set.all = true
		}
	}
	return set
}

// Has reports whether some pattern matches file or a directory above it.
func (s *Set) Has(file string) bool { return s.all || len(s.Match(file)) > 0 }

// Match reports whether one of the patterns grants a path. For many paths, keep the Set.
func Match(patterns []string, path string) bool { return Granting(patterns...).Has(path) }
