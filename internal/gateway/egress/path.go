package egress

import (
	"slices"
	"strings"
	"unicode"
)

// CleanPath reports whether no server could read a decoded path as leading upwards.
// An encoded slash is no reason to refuse: npm asks for @scope%2fname.
func CleanPath(path string) bool {
	if strings.ContainsAny(path, `\%;`) || strings.Contains(path, "//") || strings.ContainsFunc(path, unicode.IsControl) {
		return false
	}
	return !slices.ContainsFunc(strings.Split(path, "/"), func(segment string) bool {
		return segment != "" && strings.Trim(segment, ". ") == ""
	})
}
