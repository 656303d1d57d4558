package diffview

import (
	"fmt"
	"html/template"

	"github.com/alecthomas/chroma/v2"
	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const (
	// PageRows is how much a page holds. A line counts once more for every rowBytes of it, and a file as fileRows.
	PageRows = 10_000
	rowBytes = 160
	fileRows = 10
	// MaxListed is how many files the list holds. Beyond that it has those of the page.
	MaxListed = 2000
)

// Page is a diff, or a part of a long one.
type Page struct {
	// Number counts from 1 to Of.
	Number, Of int
	// Total, Added, Deleted and Hazards are those of all pages.
	Total          int
	Added, Deleted int64
	Hazards        Hazards
	Listed         []Summary
	Files          []File
	// Plain is set if time ran out before everything had its colours.
	Plain bool
}

// File is a file, or as much of it as is on the page.
type File struct {
	Summary
	// Continued is set if it starts on an earlier page, and Continues if it goes on to the next.
	Continued, Continues bool
	Hunks                []Hunk
}

// Hunk is a run of lines.
type Hunk struct {
	Header template.HTML
	Rows   template.HTML
}

// pager deals files and lines out to pages.
type pager struct{ page, used int }

// place gives the page that the next rows are on. They start a new one unless spare more fit after them.
func (p *pager) place(rows, spare int) int {
	if p.used+rows+spare > PageRows {
		p.page, p.used = p.page+1, 0
	}
	p.used += rows
	return p.page
}

// Render gives one page of the changes. Every line is on exactly one page. Once
// expired reports true, the rest is not highlighted.
func Render(changes []Change, number int, lexers Lexers, expired func() bool) Page {
	page := Page{Number: number, Total: len(changes)}
	pages, colours := pager{page: 1}, highlighter{lexers: lexers, expired: expired}
	for i, c := range changes {
		summary, hazards := describe(c)
		summary.Number, summary.Page = i+1, pages.place(fileRows, 1+MaxLine/rowBytes)
		page.count(summary, hazards)

		file := File{Summary: summary, Continued: summary.Page < number}
		var lexer chroma.Lexer
		for _, hunk := range c.Hunks {
			first, end := pages.window(hunk, number)
			if first == end {
				continue
			}
			if len(file.Hunks) == 0 && c.New.Mode != modeSymlink && c.New.Mode != modeSubmodule {
				lexer = colours.lexer(c.Path())
			}
			file.Hunks = append(file.Hunks, Hunk{Header: header(hunk), Rows: colours.rows(lexer, hunk, first, end)})
		}
		file.Continues = pages.page > number
		shown := summary.Page == number || len(file.Hunks) > 0
		if shown {
			page.Files = append(page.Files, file)
		}
		if shown || len(changes) <= MaxListed {
			page.Listed = append(page.Listed, summary)
		}
	}
	page.Of, page.Plain = pages.page, colours.stopped
	return page
}

// window places a hunk, and tells which of its lines are on the page of that number.
func (p *pager) window(hunk *gitdiff.TextFragment, number int) (first, end int) {
	for i, l := range hunk.Lines {
		switch on := p.place(1+min(len(l.Line), MaxLine)/rowBytes, 0); {
		case on < number:
			first, end = i+1, i+1
		case on == number:
			end = i + 1
		}
	}
	return first, end
}

func (p *Page) count(s Summary, h Hazards) {
	p.Added, p.Deleted = p.Added+s.Added, p.Deleted+s.Deleted
	p.Hazards = Hazards{Binary: p.Hazards.Binary + h.Binary, Cut: p.Hazards.Cut + h.Cut, Marked: p.Hazards.Marked + h.Marked}
}

func header(h *gitdiff.TextFragment) template.HTML {
	return Visible(fmt.Sprintf("@@ -%d,%d +%d,%d @@ %s", h.OldPosition, h.OldLines, h.NewPosition, h.NewLines, h.Comment))
}
