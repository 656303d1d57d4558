package scan

import (
	"context"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Mark stands where something was redacted.
const Mark = "[redacted]"

// Redact replaces secrets, patterns and terms, allowed or not. Lines keep their numbers.
func (s *Scanner) Redact(data []byte) ([]byte, error) {
	text := string(data)
	matches, err := s.toRedact(context.Background(), text)
	if err != nil {
		return nil, err
	}
	return blank(text, span{0, len(text)}, matches), nil
}

// toRedact returns the matches in order.
func (s *Scanner) toRedact(ctx context.Context, text string) (all []match, err error) {
	for _, chunk := range chunks(len(text)) {
		found, err := within(text, chunk, func(part string) ([]match, error) { return s.inOutput(ctx, part) })
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, ctx.Err()
}

// inOutput also finds what colours or NULs break up.
func (s *Scanner) inOutput(ctx context.Context, text string) ([]match, error) {
	found, err := s.confidential(ctx, "", strings.ReplaceAll(text, "\x00", " "))
	if err != nil || !strings.ContainsAny(text, "\x00\x1b") {
		return found, err
	}
	shown := visible(text)
	hidden, err := s.confidential(ctx, "", string(shown.text))
	for _, m := range hidden {
		found = append(found, match{span{int(shown.origin[m.start]), int(shown.origin[m.end-1]) + 1}, m.rule})
	}
	return found, err
}

// blank returns a part of a text, with a Mark for each line of each match. The matches are in order.
func blank(text string, part span, matches []match) []byte {
	out, at := make([]byte, 0, part.end-part.start), part.start
	for _, m := range matches {
		if !m.overlaps(span{at, part.end}) || at == part.end {
			continue
		}
		from, to := max(at, m.start), min(m.end, part.end)
		out = append(out, text[at:from]...)
		for line := range strings.Lines(text[from:to]) {
			content := strings.TrimRight(line, "\r\n")
			if content != "" {
				out = append(out, Mark...)
			}
			out = append(out, line[len(content):]...)
		}
		at = to
	}
	return append(out, text[at:part.end]...)
}

// RedactOnce is Redact for a caller that keeps no Scanner. If it cannot redact the text, it withholds it.
func RedactOnce(config protocol.Scan, text string) string {
	if text == "" {
		return ""
	}
	data := []byte(text)
	scanner, err := New(config)
	if err == nil {
		data, err = scanner.Redact(data)
	}
	if err != nil {
		return Withheld(err)
	}
	return string(data)
}

// Withheld stands in for a text that could not be redacted.
func Withheld(why error) string {
	return fmt.Sprintf("[lanekeeper] this text is withheld, because it could not be redacted: %v\n", why)
}
