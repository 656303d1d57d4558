package codeowners

import (
	"regexp"
	"slices"
	"strings"
)

var (
	gitHubOwner = regexp.MustCompile(`^(?:@[\w.-]+(?:/[\w.-]+)?|[^@\s]+@[^@\s]+)$`)
	// notOnGitHub matches what works in .gitignore, but not here. A bracket must be escaped.
	notOnGitHub = regexp.MustCompile(`^!|^\\#|(?:^|[^\\])[\[\]]|\*\*\*`)
)

func parseGitHub(lines []string) File {
	f := File{Sections: []*Section{{}}}
	for _, line := range lines {
		if rule := gitHubRule(line); rule != nil {
			f.Sections[0].Rules = append(f.Sections[0].Rules, rule)
		} else {
			f.Skipped++
		}
	}
	return f
}

// gitHubRule returns nil for a line that GitHub skips.
func gitHubRule(line string) *Rule {
	pattern, rest := cutPattern(line)
	rest, _, _ = strings.Cut(rest, "#")
	owners := strings.Fields(rest)
	if pattern == "/" || notOnGitHub.MatchString(pattern) || slices.ContainsFunc(owners, func(o string) bool { return !gitHubOwner.MatchString(o) }) {
		return nil
	}
	// As in .gitignore, a slash anywhere but at the end ties a pattern to the root.
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		pattern = "**/" + pattern
	}
	switch glob := strings.TrimPrefix(pattern, "/"); {
	case strings.HasSuffix(glob, "/"):
		return newRule(line, owners, glob+"**/*")
	case strings.HasSuffix(pattern, "/**"):
		return newRule(line, owners, glob+"/*")
	case strings.HasSuffix(pattern, "/*"): // unlike in .gitignore, this leaves out what lies deeper
		return newRule(line, owners, glob)
	default:
		return newRule(line, owners, glob, glob+"/**/*")
	}
}
