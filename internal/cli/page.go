package cli

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// style is a parameter of the terminal's "select graphic rendition".
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// verdictStyles covers phases, states and outcomes, which share their words.
var verdictStyles = map[string]style{
	"Passed": green, "Succeeded": green, "Success": green,
	"Failed": red, "Failure": red, "Error": red, "Blocked": red,
	"Reviewing": yellow, "Pending": yellow, "Stale": yellow, "Bypassed": yellow, "Interrupted": yellow, "Died": yellow, "Withheld": yellow,
	"Skipped": faint, "Cancelled": faint,
}

type cell struct {
	text  string
	style style
}

func plain(s string) cell { return cell{text: s} }

func verdict[S ~string](s S) cell { return cell{string(s), verdictStyles[string(s)]} }

func header(names ...string) []cell {
	cells := make([]cell, len(names))
	for i, name := range names {
		cells[i] = cell{name, faint}
	}
	return cells
}

// page is text for a terminal. Everything that enters it is made printable, so
// the only escape sequences in it are its own.
type page struct {
	out   strings.Builder
	color bool
}

func (p *page) String() string { return p.out.String() }

func (p *page) heading(title string) {
	p.out.WriteString("\n")
	p.table("", [][]cell{{{title, bold}}})
}

func (p *page) block(prefix, s string) {
	for line := range strings.Lines(text.Printable(s)) {
		p.line(prefix + line)
	}
}

var patchStyles = map[byte]style{'+': green, '-': red, '@': faint, 'd': bold}

// patch keeps the spaces at the end of a line, which may be the change.
func (p *page) patch(patch []byte) {
	for line := range strings.Lines(text.Printable(string(patch))) {
		p.out.WriteString(p.paint(cell{strings.TrimSuffix(line, "\n"), patchStyles[line[0]]}) + "\n")
	}
}

// table pads by itself, because text/tabwriter counts escape sequences as width.
func (p *page) table(indent string, rows [][]cell) {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range row {
			row[i].text = text.Line(row[i].text, math.MaxInt)
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i].text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			line.WriteString(p.paint(c))
			line.WriteString(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(c.text)+2))
		}
		p.line(indent + line.String())
	}
}

func (p *page) line(s string) {
	p.out.WriteString(strings.TrimRight(s, " \n"))
	p.out.WriteString("\n")
}

func (p *page) paint(c cell) string {
	if !p.color || c.style == "" {
		return c.text
	}
	return "\x1b[" + string(c.style) + "m" + c.text + "\x1b[0m"
}
