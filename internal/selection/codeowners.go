package selection

import (
	"bufio"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hmarr/codeowners"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// maxCodeOwners is the size past which GitHub ignores the file.
const maxCodeOwners = 3 << 20

var (
	// codeOwnersFiles are in GitHub's order, and the first that exists counts. The last is GitLab's.
	codeOwnersFiles = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}
	gitLabSection   = regexp.MustCompile(`^\s*\^?\[`)
)

type ownerRule struct {
	codeowners.Rule
	// owners are sorted and in lower case, as forges ignore both order and case.
	owners []string
	// literal is in every path that the rule matches, which spares most paths its regular expression.
	literal string
}

// ownership finds the changed files' owners at the base, where the change cannot have chosen them.
func ownership(r *reader, base []git.File, changes []policy.Change) Ownership {
	for _, name := range codeOwnersFiles {
		i := slices.IndexFunc(base, func(f git.File) bool { return f.Path == name })
		if i < 0 {
			continue
		}
		rules, err := readOwners(r, policy.Entry(base[i].Entry))
		if err != nil {
			return Ownership{Unreadable: "the base's " + unreadable(name, err)}
		}
		owners := map[string][]string{}
		for _, c := range changes {
			owners[c.Path] = ownersOf(rules, c.Path)
		}
		return Ownership{Owners: owners}
	}
	return Ownership{}
}

func ownersOf(rules []ownerRule, path string) []string {
	for _, rule := range slices.Backward(rules) {
		if !strings.Contains(path, rule.literal) {
			continue
		}
		if matches, _ := rule.Match(path); matches { // a rule that parsed cannot fail
			return rule.owners
		}
	}
	return nil
}

// reowned says how a change alters who owns what. Even an empty file does that by
// coming or going, because it hides those after it.
func reowned(r *reader, changes []policy.Change) string {
	for _, c := range changes {
		if !slices.Contains(codeOwnersFiles, c.Path) || !rewritten(c) {
			continue
		}
		if status(c) != Modified {
			return c.Path + " is " + status(c)
		}
		before, err := readOwners(r, c.Old)
		if err != nil {
			return "the base's " + unreadable(c.Path, err)
		}
		after, err := readOwners(r, c.New)
		if err != nil {
			return unreadable(c.Path, err)
		}
		if !slices.EqualFunc(before, after, func(a, b ownerRule) bool {
			return a.RawPattern() == b.RawPattern() && slices.Equal(a.owners, b.owners)
		}) {
			return "the rules in " + c.Path + " change"
		}
	}
	return ""
}

func readOwners(r *reader, e policy.Entry) ([]ownerRule, error) {
	data, err := r.read(e, maxCodeOwners)
	if err != nil {
		return nil, err
	}
	return parseOwners(decode(data))
}

func parseOwners(content string) ([]ownerRule, error) {
	for i, line := range strings.Split(content, "\n") {
		switch {
		case gitLabSection.MatchString(line):
			return nil, fmt.Errorf("line %d: GitLab's sections are not supported", i+1)
		case len(line) >= bufio.MaxScanTokenSize:
			// The parser would stop there and report nothing.
			return nil, fmt.Errorf("line %d is longer than 64 KiB", i+1)
		}
	}
	parsed, err := codeowners.ParseFile(strings.NewReader(content), codeowners.WithOwnerMatchers([]codeowners.OwnerMatcher{codeowners.OwnerMatchFunc(anyOwner)}))
	var rules []ownerRule
	for _, p := range parsed {
		if p.RawPattern() == "/" {
			continue // it matches nothing, and the matcher panics on it
		}
		rule := ownerRule{Rule: p}
		for _, owner := range p.Owners {
			rule.owners = append(rule.owners, owner.Value)
		}
		rule.owners = slices.Compact(slices.Sorted(slices.Values(rule.owners)))
		for part := range strings.FieldsFuncSeq(p.RawPattern(), func(r rune) bool { return strings.ContainsRune(`*?\/`, r) }) {
			if len(part) >= len(rule.literal) {
				rule.literal = part
			}
		}
		rules = append(rules, rule)
	}
	return rules, err
}

// anyOwner also takes what the library's matchers refuse, such as nested groups and long domains.
func anyOwner(name string) (codeowners.Owner, error) {
	if !strings.Contains(name, "@") {
		return codeowners.Owner{}, codeowners.ErrNoMatch
	}
	return codeowners.Owner{Value: strings.ToLower(name)}, nil
}
