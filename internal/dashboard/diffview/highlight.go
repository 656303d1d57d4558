package diffview

import (
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// span colours a line up to a byte. Only positions are taken from the lexer, so it cannot alter the text.
type span struct {
	end   int
	class string
}

// Lexers finds the lexer for a file's name, or nil. It is passed in, so that a
// program which shows no diff neither holds chroma's languages nor loads them.
type Lexers func(name string) chroma.Lexer

// highlighter colours code for as long as it has time. What it does not reach stays plain.
type highlighter struct {
	lexers  Lexers
	expired func() bool
	// stopped is set once something has been left plain for lack of time.
	stopped bool
}

func (h *highlighter) inTime() bool {
	h.stopped = h.stopped || h.expired()
	return !h.stopped
}

func (h *highlighter) lexer(file string) chroma.Lexer {
	if h.lexers == nil || !h.inTime() {
		return nil
	}
	return h.lexers(path.Base(file))
}

// spans takes consecutive lines without their ends, and gives the spans of each.
func (h *highlighter) spans(lexer chroma.Lexer, lines []string) (spans [][]span) {
	spans = make([][]span, len(lines))
	if lexer == nil || !h.inTime() {
		return spans
	}
	defer func() { _ = recover() }() // an iterator has no other way to fail, and colour is not worth the page
	rest := strings.Join(lines, "\n") + "\n"
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, rest)
	if err != nil {
		return spans
	}
	line, column := 0, 0
	for token := next(); token != chroma.EOF && strings.HasPrefix(rest, token.Value) && h.inTime(); token = next() {
		rest = rest[len(token.Value):]
		class := classOf(token.Type)
		for part := range strings.Lines(token.Value) {
			part, ends := strings.CutSuffix(part, "\n")
			column += len(part)
			if last := len(spans[line]) - 1; last >= 0 && spans[line][last].class == class {
				spans[line][last].end = column
			} else if part != "" {
				spans[line] = append(spans[line], span{end: column, class: class})
			}
			if ends {
				line, column = line+1, 0
			}
		}
	}
	return spans
}

// classOf names a colour in diff.css.
func classOf(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType, t == chroma.NameClass, t == chroma.NameTag, t == chroma.NameAttribute:
		return "t"
	case t.InCategory(chroma.Keyword), t.InSubCategory(chroma.CommentPreproc), t == chroma.GenericHeading, t == chroma.GenericSubheading:
		return "k"
	case t.InCategory(chroma.Comment):
		return "c"
	case t.InSubCategory(chroma.LiteralString):
		return "s"
	case t.InSubCategory(chroma.LiteralNumber), t == chroma.NameConstant:
		return "n"
	case t == chroma.NameFunction, t == chroma.NameBuiltin, t == chroma.NameDecorator:
		return "f"
	}
	return ""
}
