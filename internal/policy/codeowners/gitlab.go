package codeowners

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// heading has groups for the mark of an optional section, the name, the approvals and the default owners.
	heading = regexp.MustCompile(`^(\^?)\[(.*?)\](?:\[([\s\d]*)\])?(\s+[@\w.\-/\s+]*)?`)
	// plainHeading cannot be a mistaken pattern, such as [Mm]akefile.
	plainHeading = regexp.MustCompile(`^\^?\[[^\]]+\](?:\[\d*\])?(?:\s|$)`)
	// gitLabOnly matches an exclusion, a role or a nested group.
	gitLabOnly = regexp.MustCompile(`^!|^[^#]*\s(?:@@\w|@[\w.-]+/[\w.-]+/\w)`)

	gitLabOwner = regexp.MustCompile(`(?i)(?:^|[^\w@])(?:(@@(?:developer|maintainer|owner))s?\b|(@\w(?:[\w./-]*[\w-])?|[\w.+-]+@[\w.-]*\w))`)
)

func parseGitLab(lines []string) File {
	var (
		section = &Section{}
		f       = File{Sections: []*Section{section}}
		// GitLab calls the first section so, and joins sections of one name.
		byName = map[string]*Section{"codeowners": section}

		above, defaults string
		approvals       = 1
	)
	for _, line := range lines {
		if m := heading.FindStringSubmatch(line); m != nil {
			name := strings.ToLower(m[2])
			if section = byName[name]; section == nil {
				section = &Section{Name: name}
				byName[name], f.Sections = section, append(f.Sections, section)
			}
			count, _ := strconv.Atoi(strings.TrimSpace(m[3])) // one that is not valid means 1
			if above, defaults, approvals = line, m[4], max(1, count); m[1] != "" {
				approvals = 0
			}
			continue
		}
		rule := gitLabRule(line, defaults)
		if rule == nil {
			f.Skipped++
			continue
		}
		rule.Heading, rule.approvals = above, approvals
		section.Rules, section.excludes = append(section.Rules, rule), section.excludes || rule.exclusion
	}
	for _, s := range f.Sections {
		s.Rules = lastOfEach(s.Rules)
	}
	return f
}

// gitLabRule returns nil for a line that GitLab skips, or that can match nothing.
func gitLabRule(line, defaults string) *Rule {
	if strings.HasPrefix(strings.TrimPrefix(line, "^"), "[") { // a heading that is not closed
		return nil
	}
	pattern, rest := cutPattern(line)
	pattern, exclusion := strings.CutPrefix(pattern, "!")
	if exclusion {
		rest = ""
	} else if rest == "" {
		rest = defaults
	}
	// GitLab knows no comment here, and takes whatever looks like an owner.
	var owners []string
	for _, m := range gitLabOwner.FindAllStringSubmatch(rest, -1) {
		owners = append(owners, m[1]+m[2])
	}

	if !strings.HasPrefix(pattern, "/") {
		pattern = "/**/" + pattern
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**/*"
	} else if strings.HasSuffix(pattern, "/**") { // for Ruby's fnmatch, only **/ goes deeper
		pattern = strings.TrimSuffix(pattern, "*")
	}
	rule := newRule(line, owners, pattern[1:])
	if rule != nil {
		rule.exclusion = exclusion
	}
	return rule
}

// lastOfEach keeps the last rule for each pattern, which replaces even an exclusion.
func lastOfEach(rules []*Rule) []*Rule {
	last := map[string]*Rule{}
	for _, rule := range rules {
		last[rule.globs[0]] = rule
	}
	return slices.DeleteFunc(rules, func(rule *Rule) bool { return last[rule.globs[0]] != rule })
}
