// Package text keeps what users and agents wrote harmless and bounded.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const ellipsis = "…"

// Printable replaces everything that could steer a terminal or reorder what a
// reader sees: control characters other than tab and newline, bidirectional
// overrides, and bytes that are not UTF-8.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line makes s one printable line of at most limit bytes.
func Line(s string, limit int) string {
	return Head(strings.Join(strings.Fields(Printable(s)), " "), limit)
}

// Head cuts s to at most limit bytes, between characters, and marks the cut.
func Head(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := max(0, limit-len(ellipsis))
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + ellipsis
}

// FirstLine returns the first line of s that is not blank.
func FirstLine(s string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return first
}

// Name quotes a name that could pass for a part of the sentence around it, and cuts it as Head does.
func Name(name string, limit int) string {
	if quoted := strconv.Quote(name); len(quoted) != len(name)+2 || strings.Contains(name, " ") {
		name = quoted
	}
	return Head(name, limit)
}

// Count puts a number before a noun, as in "1 file" and "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// CommitMessage makes s a subject and, if there is more to it, a body. The body is
// indented, so that none of it can pass for a trailer. It ends in a blank line.
func CommitMessage(s string) string {
	s = strings.TrimSpace(Printable(s))
	first, rest, _ := strings.Cut(s, "\n")
	subject := Line(first, 72)
	if subject == first {
		s = strings.TrimSpace(rest)
	}
	if s == "" {
		return subject + "\n\n"
	}
	return subject + "\n\n    " + strings.ReplaceAll(s, "\n", "\n    ") + "\n\n"
}
