// Package terminal draws tables, quotations and patches. Nothing that passes through it can steer a terminal.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Style is a parameter of the terminal's "select graphic rendition".
type Style string

const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// verdictStyles covers phases, states and outcomes, which share their words.
var verdictStyles = map[string]Style{
	"Passed": Green, "Succeeded": Green, "Success": Green,
	"Failed": Red, "Failure": Red, "Error": Red, "Blocked": Red,
	"Reviewing": Yellow, "Pending": Yellow, "Stale": Yellow, "Bypassed": Yellow, "Interrupted": Yellow, "Died": Yellow, "Withheld": Yellow,
	"Open": Yellow, "AwaitsReview": Yellow, "MergedUnverified": Yellow, "Refused": Red, "Deleted": Red,
	"Skipped": Faint, "Cancelled": Faint,
}

type Cell struct {
	Text  string
	Style Style
}

func Styled(s string, as Style) Cell { return Cell{s, as} }

func Plain(s string) Cell { return Cell{Text: s} }

func Verdict[S ~string](s S) Cell { return Cell{string(s), verdictStyles[string(s)]} }

func Header(names ...string) []Cell {
	cells := make([]Cell, len(names))
	for i, name := range names {
		cells[i] = Cell{name, Faint}
	}
	return cells
}

// Rows are the lines of a table.
type Rows [][]Cell

// Add takes a Cell as it is, and prints any other value plainly.
func (r *Rows) Add(values ...any) {
	row := make([]Cell, len(values))
	for i, value := range values {
		if row[i], _ = value.(Cell); row[i] != value {
			row[i] = Plain(fmt.Sprint(value))
		}
	}
	*r = append(*r, row)
}

// Fact adds a label and its value, unless that is blank.
func (r *Rows) Fact(label string, value any) {
	if r.Add(label+":", value); strings.TrimSpace((*r)[len(*r)-1][1].Text) == "" {
		*r = (*r)[:len(*r)-1]
	}
}

// Page is text for a terminal. Everything that enters it is made printable, so
// the only escape sequences in it are its own.
type Page struct {
	out   strings.Builder
	Color bool
}

// PageFor starts a page, in colour if w takes that.
func PageFor(w io.Writer) *Page { return &Page{Color: printers.AllowsColorOutput(w)} }

func (p *Page) Print(w io.Writer) error {
	_, err := io.WriteString(w, p.String())
	return err
}

// Section adds a table under a heading, unless it has no rows.
func (p *Page) Section(title string, rows Rows, columns ...string) {
	if len(rows) == 0 {
		return
	}
	if len(columns) > 0 {
		rows = append(Rows{Header(columns...)}, rows...)
	}
	p.Heading(title)
	p.Table("  ", rows)
}

// Passage adds a block of text under a heading, unless it is empty.
func (p *Page) Passage(title, prefix, s string) {
	if s != "" {
		p.Heading(title)
		p.Block(prefix, s)
	}
}

// Pad adds text of the caller's own to the start of the next line.
func (p *Page) Pad(s string) { p.out.WriteString(text.Printable(s)) }

func (p *Page) String() string { return p.out.String() }

func (p *Page) Heading(title string) {
	p.out.WriteString("\n")
	p.Table("", [][]Cell{{{title, Bold}}})
}

func (p *Page) Block(prefix, s string) {
	for line := range strings.Lines(text.Printable(s)) {
		p.Line(prefix + line)
	}
}

var patchStyles = map[byte]Style{'+': Green, '-': Red, '@': Faint, 'd': Bold}

// Patch keeps the spaces at the end of a line, which may be the change.
func (p *Page) Patch(patch []byte) {
	for line := range strings.Lines(text.Printable(string(patch))) {
		p.out.WriteString(p.Paint(Cell{strings.TrimSuffix(line, "\n"), patchStyles[line[0]]}) + "\n")
	}
}

// Table pads by itself, because text/tabwriter counts escape sequences as width.
func (p *Page) Table(indent string, rows [][]Cell) {
	widths := map[int]int{}
	for _, row := range rows {
		for i := range row {
			row[i].Text = text.Line(row[i].Text, math.MaxInt)
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i].Text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			line.WriteString(p.Paint(c))
			line.WriteString(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(c.Text)+2))
		}
		p.Line(indent + line.String())
	}
}

func (p *Page) Line(s string) { p.out.WriteString(strings.TrimRight(s, " \n") + "\n") }

func (p *Page) Paint(c Cell) string {
	if !p.Color || c.Style == "" {
		return c.Text
	}
	return "\x1b[" + string(c.Style) + "m" + c.Text + "\x1b[0m"
}

// Abbreviated is the start of a revision or a commit.
func Abbreviated(revision string) Cell {
	return Plain(cmp.Or(view.Short(revision), "-"))
}
