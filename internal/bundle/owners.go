package bundle

import (
	"slices"
	"strings"

	"github.com/hmarr/codeowners"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxOwnerTests bounds places times rules. Past it, the places are sampled evenly.
const maxOwnerTests = 20_000_000

// ownersFiles are in GitHub's order, and the first that exists counts. The last is GitLab's.
var ownersFiles = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

type ownerLine struct {
	rule codeowners.Rule
	text string
	// literal is in every path that the rule matches, which spares most paths its regular expression.
	literal string
	applies bool
}

// owners quotes the lines that decide who owns something in the slice: for each place, the last that matches.
func (x *builder) owners(s slice) Passage {
	i := slices.IndexFunc(ownersFiles, x.has)
	if i < 0 {
		return Passage{}
	}
	file := ownersFiles[i]
	lines, skipped := parseOwners(x.read(file))
	if skipped > 0 {
		x.notef("%s: skipped %s", file, text.Count(skipped, "malformed or unsupported line"))
	}
	step := 1 + len(s.places)*len(lines)/maxOwnerTests
	if step > 1 {
		x.notef("%s was matched against one in %d of the scope's files: narrow the scope to see every owner", file, step)
	}
	for i := 0; i < len(s.places); i += step {
		for j := range slices.Backward(lines) {
			if line := &lines[j]; line.matches(s.places[i]) {
				line.applies = true
				break
			}
		}
	}
	var quoted []string
	for _, line := range lines {
		if line.applies {
			quoted = append(quoted, line.text)
		}
	}
	return Passage{Source: file, Heading: "Owners", Text: strings.Join(quoted, "\n")}
}

func (l *ownerLine) matches(file string) bool {
	if !strings.Contains(file, l.literal) {
		return false
	}
	matches, _ := l.rule.Match(file) // a rule that parsed cannot fail
	return matches
}

// parseOwners takes each line alone, so that a bad one does not hide the rest.
func parseOwners(content string) (lines []ownerLine, skipped int) {
	anyOwner := codeowners.WithOwnerMatchers([]codeowners.OwnerMatcher{codeowners.OwnerMatchFunc(func(name string) (codeowners.Owner, error) {
		if !strings.Contains(name, "@") {
			return codeowners.Owner{}, codeowners.ErrNoMatch
		}
		return codeowners.Owner{Value: name}, nil
	})})
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rules, err := codeowners.ParseFile(strings.NewReader(line), anyOwner)
		gitLabSection := strings.HasPrefix(strings.TrimPrefix(line, "^"), "[")
		if err != nil || len(rules) != 1 || gitLabSection || rules[0].RawPattern() == "/" { // the matcher panics on "/"
			skipped++
			continue
		}
		parsed := ownerLine{rule: rules[0], text: text.Line(line, 512)}
		for part := range strings.FieldsFuncSeq(parsed.rule.RawPattern(), func(r rune) bool { return strings.ContainsRune(`*?\/`, r) }) {
			if len(part) >= len(parsed.literal) {
				parsed.literal = part
			}
		}
		lines = append(lines, parsed)
	}
	return lines, skipped
}
