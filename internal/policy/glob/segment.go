package glob

import (
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// hole stands for a wildcard in a segment's shape. No path or pattern holds it.
const hole = "\x00"

var (
	caseFolder = cases.Fold()
	unescaper  = strings.NewReplacer(`\`, "")
)

// name is one segment of a path or pattern. In an exact Set both fields are the same.
type name struct {
	key   string
	cased string
}

func newName(s string, fold bool) name {
	switch {
	case !fold:
		return name{s, s}
	case !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }):
		return name{strings.ToLower(s), s}
	}
	return name{norm.NFC.String(caseFolder.String(norm.NFD.String(s))), norm.NFC.String(s)}
}

// segment is what a pattern has between two slashes.
type segment struct {
	name
	// shape is the key without escapes, and with a hole for each wildcard.
	shape string
	// longest is the longest text between holes. A name without it cannot match.
	longest string
	wild    bool
}

func newSegment(s string, fold bool) segment {
	seg := segment{name: newName(s, fold)}
	if !strings.ContainsAny(s, `*?[\`) {
		seg.shape = seg.key
		return seg
	}
	var shape strings.Builder
	for rest := seg.key; rest != ""; {
		n := tokenLength(rest)
		if strings.IndexByte("*?[", rest[0]) >= 0 {
			shape.WriteString(hole)
			seg.wild = true
		} else {
			shape.WriteByte(rest[n-1])
		}
		rest = rest[n:]
	}
	seg.shape = shape.String()
	for text := range strings.SplitSeq(seg.shape, hole) {
		if len(text) > len(seg.longest) {
			seg.longest = text
		}
	}
	return seg
}

func (s *segment) matches(n name) bool {
	if !s.wild {
		return s.shape == n.key
	}
	if !strings.Contains(n.key, s.longest) {
		return false
	}
	// Web frameworks name directories [id], and people paste such paths as they are.
	if s.key == n.key || doublestar.MatchUnvalidated(s.key, n.key) {
		return true
	}
	// Folding alone would make [!a-z] miss "A", and ? miss "ß".
	return (s.cased != s.key || n.cased != n.key) && doublestar.MatchUnvalidated(s.cased, n.cased)
}

// covers reports whether s surely matches every name that other does.
func (s *segment) covers(other *segment) bool {
	switch {
	case !other.wild:
		return s.matches(name{other.shape, unescaper.Replace(other.cased)})
	case strings.ContainsAny(s.key, "?["):
		return s.key == other.key
	}
	// Only a * can match a hole.
	return doublestar.MatchUnvalidated(s.key, other.shape)
}

// meets reports whether s and other may match the same name.
func (s *segment) meets(other *segment) bool {
	switch {
	case !other.wild:
		return s.covers(other)
	case !s.wild:
		return other.covers(s)
	}
	aStart, aEnd := s.ends()
	bStart, bEnd := other.ends()
	return (strings.HasPrefix(aStart, bStart) || strings.HasPrefix(bStart, aStart)) &&
		(strings.HasSuffix(aEnd, bEnd) || strings.HasSuffix(bEnd, aEnd))
}

// ends returns the text before the first wildcard and after the last.
func (s *segment) ends() (start, end string) {
	start, _, _ = strings.Cut(s.shape, hole)
	return start, s.shape[strings.LastIndex(s.shape, hole)+1:]
}

// hasExtension reports whether the segment looks like the name of a file.
func (s *segment) hasExtension() bool { return strings.LastIndex(s.shape, ".") > 0 }
