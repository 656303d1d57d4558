// Package codeowners reads a CODEOWNERS file as GitHub or GitLab does.
package codeowners

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Paths are where the file is looked for, and the first that exists counts. That
// is GitHub's order for the first three, and GitLab's for the last three.
var Paths = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

// File is a parsed CODEOWNERS file.
type File struct {
	// Sections starts with the one that has no name, which is all that GitHub knows.
	Sections []*Section
	// Skipped counts the lines that the forge ignores as invalid.
	Skipped int
}

// Section is a list of rules that gives a path owners whatever other sections say.
type Section struct {
	// Name is in lower case.
	Name  string
	Rules []*Rule
	// excludes is set if one of the rules is an exclusion.
	excludes bool
}

// Rule is a line that names some paths.
type Rule struct {
	// Text is the line, and Heading that of the section's heading above it, as written.
	Text, Heading string
	// Owners are sorted and in lower case, as forges ignore both order and case.
	Owners []string

	globs     []string
	exclusion bool
	// approvals is 0 in an optional section.
	approvals int
	// literal is in every path that the rule matches, which spares most paths the globs.
	literal string
}

// Signs are what a repository's paths say about its forge.
type Signs struct{ gitHub, gitLab bool }

// See takes in one of the repository's paths.
func (s *Signs) See(path string) {
	s.gitHub = s.gitHub || strings.HasPrefix(path, ".github/")
	s.gitLab = s.gitLab || strings.HasPrefix(path, ".gitlab/") || path == ".gitlab-ci.yml"
}

// Parse reads the file at one of Paths. Where both forges look, it is GitLab's if it
// has a section, or else if the repository or its syntax is GitLab's and nothing is GitHub's.
func Parse(path, content string, signs Signs) File {
	var lines []string
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	switch {
	case strings.HasPrefix(path, ".github/"):
	case strings.HasPrefix(path, ".gitlab/"), slices.ContainsFunc(lines, plainHeading.MatchString),
		!signs.gitHub && (signs.gitLab || slices.ContainsFunc(lines, gitLabOnly.MatchString)):
		return parseGitLab(lines)
	}
	return parseGitHub(lines)
}

// Match returns the rule that decides a path's owners in the section, or nil. An
// exclusion has no owners, and holds wherever it stands.
func (s *Section) Match(path string) (decides *Rule) {
	for _, rule := range slices.Backward(s.Rules) {
		if decides != nil && !rule.exclusion || !rule.matches(path) {
			continue
		}
		if decides = rule; rule.exclusion || !s.excludes {
			break
		}
	}
	return decides
}

func (r *Rule) matches(path string) bool {
	return strings.Contains(path, r.literal) &&
		slices.ContainsFunc(r.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

// Equal reports whether two files differ only in comments, layout and invalid lines.
func (f File) Equal(other File) bool {
	return slices.EqualFunc(f.Sections, other.Sections, func(a, b *Section) bool {
		return a.Name == b.Name && slices.EqualFunc(a.Rules, b.Rules, func(a, b *Rule) bool {
			return slices.Equal(a.globs, b.globs) && slices.Equal(a.Owners, b.Owners) && a.exclusion == b.exclusion && a.approvals == b.approvals
		})
	})
}

// cutPattern divides a line at its first white space that is not escaped. In the
// pattern it escapes braces, which mean nothing to a forge.
func cutPattern(line string) (pattern, rest string) {
	var b strings.Builder
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == ' ' || c == '\t':
			return b.String(), strings.TrimSpace(line[i:])
		case c == '\\' && i+1 < len(line):
			b.WriteByte(c)
			i++
		case c == '{' || c == '}':
			b.WriteByte('\\')
		}
		b.WriteByte(line[i])
	}
	return b.String(), ""
}

// newRule returns nil if a glob is not valid.
func newRule(line string, owners []string, globs ...string) *Rule {
	if !doublestar.ValidatePattern(globs[0]) {
		return nil
	}
	for i, owner := range owners {
		owners[i] = strings.ToLower(owner)
	}
	rule := &Rule{Text: line, Owners: slices.Compact(slices.Sorted(slices.Values(owners))), globs: globs, approvals: 1}
	plain, _, _ := strings.Cut(globs[0], "[")
	for part := range strings.FieldsFuncSeq(plain, func(r rune) bool { return strings.ContainsRune(`*?\/`, r) }) {
		if len(part) >= len(rule.literal) {
			rule.literal = part
		}
	}
	return rule
}
