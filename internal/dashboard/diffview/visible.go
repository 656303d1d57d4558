package diffview

import (
	"fmt"
	"html"
	"html/template"
	"strings"
	"unicode"
	"unicode/utf8"
)

// blanks are letters and symbols by Unicode's account, and drawn as nothing.
const blanks = "\u2800\U0001D159\uFFFC"

// invisible reports whether a reader could miss a character, take it for a
// space, or have it change the order of others. Tab and space are expected.
func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\t' || r == unicode.MaxASCII
	}
	return !unicode.IsPrint(r) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) || strings.ContainsRune(blanks, r)
}

// hasMarks reports whether writeVisible would mark anything in s.
func hasMarks(s string) bool {
	return !utf8.ValidString(s) || strings.ContainsFunc(s, invisible)
}

// writeVisible is the only way that text from a patch becomes HTML.
func writeVisible(w *strings.Builder, s string) {
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		var name string
		switch {
		case r == utf8.RuneError && size == 1:
			name = fmt.Sprintf("0x%02X", s[i])
		case invisible(r):
			name = fmt.Sprintf("%U", r)
		default:
			i += size
			continue
		}
		w.WriteString(html.EscapeString(s[:i]) + "<mark>" + name + "</mark>")
		s, i = s[i+size:], 0
	}
	w.WriteString(html.EscapeString(s))
}

// Visible gives one line of text as HTML in which every character can be seen.
func Visible(s string) template.HTML {
	var w strings.Builder
	writeVisible(&w, s)
	return template.HTML(w.String())
}
