// Package scan finds what must not be published: secrets, SQL built from
// strings, and a contract's own patterns and terms. It also redacts them.
package scan

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The rules that are neither gitleaks' nor a contract's patterns.
const (
	RuleSQL  = "sql-concatenation"
	RuleTerm = "term"
)

// Scanner applies one contract's rules. It is safe for concurrent use.
type Scanner struct {
	patterns   []pattern
	terms      *terms
	allowances []allowance
}

type pattern struct {
	name  string
	regex *regexp.Regexp
}

// New fails if a pattern is not valid. It leaves gitleaks' rules loading in the background.
func New(config protocol.Scan) (*Scanner, error) {
	s := &Scanner{terms: newTerms(config.Terms)}
	for _, a := range config.Allow {
		s.allowances = append(s.allowances, allowance{a, glob.Granting(shared.Strings(a.Paths)...)})
	}
	for _, p := range config.Patterns {
		regex, err := regexp.Compile(p.Regex)
		if err != nil {
			return nil, fmt.Errorf("correct the pattern %s in the contract's spec.scan: %w", p.Name, err)
		}
		s.patterns = append(s.patterns, pattern{p.Name, regex})
	}
	go func() { _, _ = loadSecretRules() }() // whoever needs them gets the error
	return s, nil
}

// span is a range of bytes.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// match is where a rule applies.
type match struct {
	span
	rule string
}

func byPosition(a, b match) int {
	return cmp.Or(a.start-b.start, b.end-a.end, strings.Compare(a.rule, b.rule))
}

// Text is searched in chunks, which bounds memory and the time until a cancellation is seen.
const (
	chunkSize = 256 << 10
	// reach is the longest match that is found wherever it lies. It fits an 8192-bit RSA key twice.
	reach = 16 << 10
)

// chunks divides a text of some size. Each chunk is searched together with its surroundings.
func chunks(size int) []span {
	var all []span
	for start := 0; start < size; start += chunkSize {
		all = append(all, span{start, min(start+chunkSize, size)})
	}
	return all
}

// within applies find around a chunk, and keeps the matches that start in it, in order.
func within(text string, chunk span, find func(string) ([]match, error)) ([]match, error) {
	from := max(0, chunk.start-reach)
	found, err := find(text[from:min(len(text), chunk.end+reach)])
	found = slices.DeleteFunc(shift(found, from), func(m match) bool { return m.start < chunk.start || m.start >= chunk.end })
	slices.SortFunc(found, byPosition)
	return slices.Compact(found), err
}

func shift(matches []match, by int) []match {
	for i := range matches {
		matches[i].start += by
		matches[i].end += by
	}
	return matches
}

// confidential finds secrets, patterns and terms. A path can only add rules.
func (s *Scanner) confidential(ctx context.Context, path, text string) ([]match, error) {
	found, err := findSecrets(ctx, path, text)
	return slices.Concat(found, s.findPatterns(text), s.terms.find(text)), err
}

func (s *Scanner) findPatterns(text string) (found []match) {
	if len(s.patterns) == 0 {
		return nil
	}
	offset := 0
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		for _, p := range s.patterns {
			for _, at := range p.regex.FindAllStringIndex(content, -1) {
				if at[0] < at[1] {
					found = append(found, match{span{offset + at[0], offset + at[1]}, p.name})
				}
			}
		}
		offset += len(line)
	}
	return found
}

// lineStart returns where the line that holds a position starts, at most limit bytes before it.
func lineStart(text string, at, limit int) int {
	from := max(0, at-limit)
	return from + strings.LastIndexByte(text[from:at], '\n') + 1
}

// lineEnd returns where the next line starts, at most limit bytes after a position.
func lineEnd(text string, at, limit int) int {
	to := min(len(text), at+limit)
	if i := strings.IndexByte(text[at:to], '\n'); i >= 0 {
		return at + i + 1
	}
	return to
}
