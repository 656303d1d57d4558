package scan

import (
	"context"
	"hash/maphash"
	"slices"
	"sort"
	"strings"
)

// Name scans the path of a new file.
func (s *Scanner) Name(ctx context.Context, path string) ([]Finding, error) {
	rules, err := loadSecretRules()
	if err != nil {
		return nil, err
	}
	// Most rules want white space after a secret, where a path has a slash or an extension.
	matches, err := findSecrets(ctx, "", divided(path))
	if err != nil {
		return nil, err
	}
	inWhole, err := s.confidential(ctx, "", path)
	if err != nil {
		return nil, err
	}
	matches = append(matches, inWhole...)
	for _, rule := range rules.byName {
		if rule.Path.MatchString(path) {
			matches = append(matches, match{rule: rule.RuleID})
		}
	}
	slices.SortFunc(matches, byPosition)

	var findings []Finding
	for _, m := range slices.Compact(matches) {
		if f := newFinding(m.rule, path, 0, path[m.start:m.end]); !s.allowed(f) {
			findings = append(findings, f)
		}
	}
	return s.withRedactedPath(ctx, findings, path)
}

var divided = strings.NewReplacer("/", " ", ".", " ").Replace

func (s *Scanner) withRedactedPath(ctx context.Context, findings []Finding, path string) ([]Finding, error) {
	if len(findings) == 0 {
		return nil, ctx.Err()
	}
	shown, err := s.RedactPaths(ctx, path)
	for i := range findings {
		findings[i].File = shown
	}
	return findings, err
}

// RedactPaths is Redact for a line that holds the names of files.
func (s *Scanner) RedactPaths(ctx context.Context, line string) (string, error) {
	inParts, err := findSecrets(ctx, "", divided(line))
	if err != nil {
		return "", err
	}
	inWhole, err := s.toRedact(ctx, line)
	if err != nil {
		return "", err
	}
	matches := slices.Concat(inParts, inWhole)
	slices.SortFunc(matches, byPosition)
	return string(blank(line, span{0, len(line)}, matches)), nil
}

// Added scans the lines that a file has after a change and did not have before.
func (s *Scanner) Added(ctx context.Context, path string, before, after []byte) ([]Finding, error) {
	return s.added(ctx, path, before, after, func(query) (bool, error) { return false, nil })
}

// added asks moved whether a query that is new to the file came from another.
func (s *Scanner) added(ctx context.Context, path string, before, after []byte, moved func(query) (bool, error)) ([]Finding, error) {
	var findings []Finding
	old := readings(before)
	for i, read := range readings(after) {
		was, text := old[min(i, len(old)-1)](), read()
		lines := addedLines(was, text)
		found, err := s.scanSpans(ctx, path, text, lines)
		if err != nil {
			return nil, err
		}
		sql := s.collect(path, text)
		for _, q := range addedQueries(ctx, path, was, text) {
			if known, err := moved(q); err != nil {
				return nil, err
			} else if !known {
				at, _ := firstOverlap(lines, q.span)
				sql.add(match{q.span, RuleSQL}, max(at, q.start))
			}
		}
		found = append(found, sql.findings...)
		slices.SortStableFunc(found, func(a, b Finding) int { return a.Line - b.Line })
		// Readings may disagree on a finding's line, or on where its match ends.
		known := map[Finding]bool{}
		for _, f := range findings {
			known[Finding{Fingerprint: f.Fingerprint}], known[Finding{Rule: f.Rule, Line: f.Line}] = true, true
		}
		findings = append(findings, slices.DeleteFunc(found, func(f Finding) bool {
			return known[Finding{Fingerprint: f.Fingerprint}] || known[Finding{Rule: f.Rule, Line: f.Line}]
		})...)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.withRedactedPath(ctx, findings[:min(len(findings), MaxFindings)], path)
}

// addedLines counts lines instead of aligning them, which takes linear time. So a
// line that only moved, or only changed its line ending, is not added.
func addedLines(before, after string) (added []span) {
	seed, had := maphash.MakeSeed(), map[uint64]int{}
	key := func(line string) uint64 { return maphash.String(seed, strings.TrimRight(line, "\r\n")) }
	for line := range strings.Lines(before) {
		had[key(line)]++
	}
	offset := 0
	for line := range strings.Lines(after) {
		switch k, last := key(line), len(added)-1; {
		case had[k] > 0:
			had[k]--
		case last >= 0 && added[last].end == offset:
			added[last].end += len(line)
		default:
			added = append(added, span{offset, offset + len(line)})
		}
		offset += len(line)
	}
	return added
}

// firstOverlap returns the first position of s that is in one of some ordered spans.
func firstOverlap(spans []span, s span) (at int, ok bool) {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].end > s.start })
	if i == len(spans) || !spans[i].overlaps(s) {
		return 0, false
	}
	return max(s.start, spans[i].start), true
}

// scanSpans reads the lines around the added ones too, since a key may lie across both.
func (s *Scanner) scanSpans(ctx context.Context, path, text string, added []span) ([]Finding, error) {
	c := s.collect(path, text)
	for _, chunk := range chunks(len(text)) {
		if _, ok := firstOverlap(added, span{chunk.start, chunk.end + reach}); !ok || c.full() {
			continue
		}
		matches, err := within(text, chunk, func(part string) ([]match, error) { return s.confidential(ctx, path, part) })
		if err != nil {
			return nil, err
		}
		for _, m := range matches {
			if at, ok := firstOverlap(added, m.span); ok {
				c.add(m, at)
			}
		}
	}
	return c.findings, nil
}
