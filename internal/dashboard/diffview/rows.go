package diffview

import (
	"fmt"
	"html/template"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// MaxLine is how many bytes of a line are shown.
const MaxLine = 4096

// line is a line of a hunk as it is shown.
type line struct {
	// code lacks the line's end, and cut bytes before it.
	code   string
	cut    int
	ending string
}

func lineOf(raw string) line {
	l := line{code: raw, ending: "no line end"}
	if code, ok := strings.CutSuffix(raw, "\r\n"); ok {
		l = line{code: code, ending: "CRLF"}
	} else if code, ok := strings.CutSuffix(raw, "\n"); ok {
		l = line{code: code}
	}
	if end := MaxLine; len(l.code) > end {
		for end > MaxLine-utf8.UTFMax && !utf8.RuneStart(l.code[end]) {
			end--
		}
		l.code, l.cut = l.code[:end], len(l.code)-end
	}
	return l
}

// rows gives the lines of a hunk from first up to end as rows of a table. A
// template would take ten times as long over thousands of them.
func (h *highlighter) rows(lexer chroma.Lexer, hunk *gitdiff.TextFragment, first, end int) template.HTML {
	oldNumber, newNumber := hunk.OldPosition, hunk.NewPosition
	count := func(l gitdiff.Line) {
		if l.Old() {
			oldNumber++
		}
		if l.New() {
			newNumber++
		}
	}
	for _, l := range hunk.Lines[:first] {
		count(l)
	}
	var w strings.Builder
	lines := hunk.Lines[first:end]
	for i, spans := range h.colour(lexer, lines) {
		switch lines[i].Op {
		case gitdiff.OpAdd:
			fmt.Fprintf(&w, `<tr class="add"><td></td><td>%d</td><td>+</td><td>`, newNumber)
		case gitdiff.OpDelete:
			fmt.Fprintf(&w, `<tr class="del"><td>%d</td><td></td><td>−</td><td>`, oldNumber)
		case gitdiff.OpContext:
			fmt.Fprintf(&w, `<tr><td>%d</td><td>%d</td><td></td><td>`, oldNumber, newNumber)
		}
		lineOf(lines[i].Line).write(&w, spans)
		w.WriteString("</td></tr>")
		count(lines[i])
	}
	return template.HTML(w.String())
}

// colour lexes each side by itself, because their lines together are no program.
func (h *highlighter) colour(lexer chroma.Lexer, lines []gitdiff.Line) [][]span {
	spans := make([][]span, len(lines))
	for _, changed := range []gitdiff.LineOp{gitdiff.OpDelete, gitdiff.OpAdd} {
		var (
			code   []string
			places []int
			needed bool
		)
		for i, l := range lines {
			if l.Op == changed || l.Op == gitdiff.OpContext {
				code, places, needed = append(code, lineOf(l.Line).code), append(places, i), needed || l.Op == changed
			}
		}
		if needed {
			for i, s := range h.spans(lexer, code) {
				spans[places[i]] = s
			}
		}
	}
	return spans
}

func (l line) write(w *strings.Builder, spans []span) {
	at := 0
	for _, s := range spans {
		if s.class == "" {
			writeVisible(w, l.code[at:s.end])
		} else {
			w.WriteString(`<span class="` + s.class + `">`)
			writeVisible(w, l.code[at:s.end])
			w.WriteString("</span>")
		}
		at = s.end
	}
	writeVisible(w, l.code[at:])
	if l.cut > 0 {
		w.WriteString("<mark>" + text.Count(l.cut, "more byte") + " not shown</mark>")
	}
	if l.ending != "" {
		w.WriteString("<small>" + l.ending + "</small>")
	}
}
