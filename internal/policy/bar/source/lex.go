package source

import (
	"slices"
	"strings"
)

type lexer struct {
	*File
	syntax
	at, line int
	// indent is the width of the white space that starts the line, until its first token. Then it is -1.
	indent int
	// open holds the blocks that have not ended, and indents the width of each of Python's.
	open, indents []int
	// heredocs are the tokens whose text follows this line.
	heredocs []int
	// loop is the line of Ruby's last while, until or for, whose "do" starts nothing new.
	loop int
	// noRegexp is the end of a line in which a slash has found no second one.
	noRegexp int
}

// Lex splits text, whose lines end in LF. A language that it does not know is read like C.
func Lex(path, text string) *File {
	f := &File{Language: LanguageOf(path), Text: text}
	l := lexer{File: f, syntax: syntaxes[f.Language], line: 1}
	for l.at < len(text) {
		l.next()
	}
	l.blocks(0)
	for _, i := range l.open {
		f.Tokens[i].Pair = len(f.Tokens) - 1
	}
	return f
}

func (l *lexer) next() {
	rest := l.Text[l.at:]
	switch c := rest[0]; {
	case c == '\n':
		l.at, l.line = l.at+1, l.line+1
		l.readHeredocs()
		l.indent = 0
	case c <= ' ':
		if l.at++; l.indent >= 0 {
			l.indent++
		}
	case strings.HasPrefix(rest, "\\\n"):
		l.at, l.line = l.at+2, l.line+1
	default:
		if n := l.comment(rest); n > 0 {
			l.Comments = append(l.Comments, Token{Kind: Comment, Text: rest[:n], Offset: l.at, Line: l.line, First: l.indent >= 0})
			l.advance(n)
			return
		}
		if l.indent >= 0 {
			l.blocks(l.indent)
		}
		kind, n := l.token(rest)
		l.emit(kind, rest[:n])
		l.advance(n)
		l.indent = -1
	}
}

func (l *lexer) advance(n int) {
	l.line += strings.Count(l.Text[l.at:l.at+n], "\n")
	l.at += n
}

func (l *lexer) emit(kind Kind, text string) {
	i := len(l.Tokens)
	t := Token{Kind: kind, Text: text, Offset: l.at, Line: l.line, Pair: i, Parent: -1, First: l.indent >= 0}
	if n := len(l.open) - 1; kind == Close && n >= 0 {
		t.Pair, l.Tokens[l.open[n]].Pair, l.open = l.open[n], i, l.open[:n]
	}
	if n := len(l.open); n > 0 {
		t.Parent = l.open[n-1]
	}
	if l.Tokens = append(l.Tokens, t); kind == Open {
		l.open = append(l.open, i)
	}
}

// blocks starts or ends Python's, for a line of this indentation that is in no bracket.
func (l *lexer) blocks(width int) {
	if l.Language != Python || len(l.open) != len(l.indents) {
		return
	}
	indent := l.indent
	l.indent = -1
	for n := len(l.indents); n > 0 && width < l.indents[n-1]; n-- {
		l.indents = l.indents[:n-1]
		l.emit(Close, "}")
	}
	if n := len(l.indents); width > 0 && (n == 0 || width > l.indents[n-1]) {
		l.indents = append(l.indents, width)
		l.emit(Open, "{")
	}
	l.indent = indent
}

func (l *lexer) comment(rest string) int {
	switch {
	case l.hash && rest[0] == '#', !l.hash && strings.HasPrefix(rest, "//"):
		return upTo(rest, "\n")
	case l.Language == Ruby && l.indent == 0 && strings.HasPrefix(rest, "=begin"):
		return min(len(rest), upTo(rest, "\n=end")+5)
	case l.Language == Ruby && l.indent == 0 && strings.HasPrefix(rest, "__END__\n"):
		return len(rest)
	case l.hash || !strings.HasPrefix(rest, "/*"):
		return 0
	}
	for i, depth := 2, 1; i < len(rest); i++ {
		if l.Language == Rust && strings.HasPrefix(rest[i:], "/*") {
			depth, i = depth+1, i+1
		} else if strings.HasPrefix(rest[i:], "*/") {
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(rest)
}

func (l *lexer) token(rest string) (Kind, int) {
	if n := l.literal(rest); n > 0 {
		return String, n
	}
	switch c := rest[0]; {
	case c >= '0' && c <= '9':
		n := wordLength(rest)
		if n+1 < len(rest) && rest[n] == '.' && rest[n+1] >= '0' && rest[n+1] <= '9' {
			n += 1 + wordLength(rest[n+1:])
		}
		if n+1 < len(rest) && rest[n-1]|0x20 == 'e' && rest[n] == '-' && !strings.HasPrefix(rest, "0x") {
			n += 1 + wordLength(rest[n+1:])
		}
		return Number, n
	case inWord(c) && l.Language == Ruby:
		return l.rubyWord(rest)
	case inWord(c):
		return Word, wordLength(rest)
	case strings.IndexByte("([{", c) >= 0:
		return Open, 1
	case strings.IndexByte(")]}", c) >= 0:
		return Close, 1
	}
	if i := slices.IndexFunc(operators, func(o string) bool { return strings.HasPrefix(rest, o) }); i >= 0 {
		return Operator, len(operators[i])
	}
	return Operator, 1
}

func (l *lexer) rubyWord(rest string) (Kind, int) {
	n := wordLength(rest)
	if n < len(rest) && (rest[n] == '?' || rest[n] == '!') && !strings.HasPrefix(rest[n+1:], "=") {
		n++
	}
	before := l.At(len(l.Tokens) - 1)
	symbol := before == ":" && l.Text[l.at-1] == ':'
	if before == "." || before == "def" || symbol || strings.HasPrefix(rest[n:], ":") {
		return Word, n
	}
	switch word := rest[:n]; word {
	case "end":
		return Close, n
	case "def":
		if !endless(rest) {
			return Open, n
		}
	case "class", "module", "begin", "case":
		return Open, n
	case "do":
		if l.loop != l.line {
			return Open, n
		}
	case "if", "unless", "while", "until", "for":
		if l.indent >= 0 || l.Tokens[len(l.Tokens)-1].Kind != Word && l.operandNext() { // and not after a statement
			if word != "if" && word != "unless" {
				l.loop = l.line
			}
			return Open, n
		}
	}
	return Word, n
}

// endless reports whether a Ruby method is written "def name(arguments) = value".
func endless(def string) bool {
	def = def[:min(len(def), 200)]
	head, _, found := strings.Cut(def[:upTo(def, "\n")], " = ")
	return found && !strings.Contains(head, ";") && (strings.HasSuffix(head, ")") || strings.Count(head, " ") == 1 && !strings.Contains(head, "("))
}

func inWord(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func wordLength(s string) (n int) {
	for n < len(s) && inWord(s[n]) {
		n++
	}
	return n
}

// upTo is the length of what comes before end, or of everything.
func upTo(s, end string) int {
	before, _, _ := strings.Cut(s, end)
	return len(before)
}
