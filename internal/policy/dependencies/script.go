package dependencies

import "strings"

// language is one in which a manifest is a program. The program is split into
// tokens, which is enough to tell code from comments and strings.
type language int

const (
	groovy language = iota
	kotlin
	ruby
	python
)

type tokenKind uint8

const (
	symbol  tokenKind = iota // one character; a line break is "\n"
	word                     // a name, with any dots in it
	literal                  // a string, as written between its quotes
	opaque                   // a regular expression, heredoc or the like
)

type token struct {
	kind tokenKind
	line int
	text string
}

func (t token) is(symbols string) bool {
	return t.kind == symbol && t.text != "" && strings.Contains(symbols, t.text)
}

func (t token) isWord(text string) bool { return t.kind == word && t.text == text }

// method returns the last part of a dotted word.
func (t token) method() string {
	if t.kind != word {
		return ""
	}
	return t.text[strings.LastIndexByte(t.text, '.')+1:]
}

type tokens []token

// at returns the token at i. Beyond either end it is a line break.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{text: "\n"}
	}
	return ts[i]
}

// script turns a reader of tokens into a reader of text.
func script(lang language, read func(*collector, tokens)) func(*collector, string) {
	return func(c *collector, text string) {
		l := lexer{collector: c, language: lang, rest: text, line: 1}
		scan := [...]func(*lexer) bool{groovy: (*lexer).scanGradle, kotlin: (*lexer).scanGradle, ruby: (*lexer).scanRuby, python: (*lexer).scanPython}[lang]
		for l.rest != "" && c.err == nil {
			if !scan(&l) {
				l.scanCommon()
			}
		}
		if c.err == nil {
			read(c, l.tokens)
		}
	}
}

type lexer struct {
	*collector
	language language
	rest     string
	line     int
	midLine  bool
	tokens   tokens
	// heredocs holds the tokens whose text is still the word that ends them.
	heredocs []int
}

func (l *lexer) last() token {
	return l.tokens.at(len(l.tokens) - 1)
}

func (l *lexer) skip(size int) {
	l.line += strings.Count(l.rest[:size], "\n")
	l.midLine = size == 0 && l.midLine || size > 0 && l.rest[size-1] != '\n'
	l.rest = l.rest[size:]
}

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.rest, "\n")
	l.skip(len(line))
}

func (l *lexer) emit(k tokenKind, text string, size int) {
	if l.tokens = append(l.tokens, token{k, l.line, text}); len(l.tokens) > maxValues {
		l.failf(0, "%v", errTooMany)
	}
	l.skip(size)
}

func (l *lexer) scanCommon() {
	size := strings.IndexFunc(l.rest, func(r rune) bool {
		return r < 0x80 && r != '_' && r != '$' && r != '.' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	switch first := l.rest[:1]; {
	case size < 0:
		l.emit(word, l.rest, len(l.rest))
	case size > 0:
		l.emit(word, l.rest[:size], size)
	case first == " " || first == "\t" || first == "\n" && l.last().is("+"):
		l.skip(1)
	case strings.HasPrefix(l.rest, "\\\n"):
		l.skip(2)
	case first == `"` || first == "'":
		l.delimited(literal, 1, "", first)
	case first == "/" && (l.language == groovy || l.language == ruby) && l.last().is("=~(,:!&|{[?"):
		l.delimited(opaque, 1, "", "/")
	default:
		l.emit(symbol, first, 1)
	}
}

func (l *lexer) scanGradle() bool {
	switch {
	case strings.HasPrefix(l.rest, "//"), l.line == 1 && strings.HasPrefix(l.rest, "#!"):
		l.skipLine()
	case strings.HasPrefix(l.rest, "/*"):
		l.blockComment()
	case strings.HasPrefix(l.rest, `"""`), strings.HasPrefix(l.rest, "'''"):
		l.delimited(literal, 3, "", l.rest[:3])
	case l.language == kotlin && l.rest[0] == '`':
		l.delimited(word, 1, "", "`")
	case l.language == groovy && strings.HasPrefix(l.rest, "$/"):
		l.delimited(literal, 2, "", "/$")
	default:
		return false
	}
	return true
}

func (l *lexer) blockComment() {
	depth := 1
	for i := 2; i+1 < len(l.rest); i++ {
		switch pair := l.rest[i : i+2]; {
		case pair == "/*" && l.language == kotlin: // its comments nest
			depth++
			i++
		case pair == "*/":
			i++
			if depth--; depth == 0 {
				l.skip(i + 1)
				return
			}
		}
	}
	l.failf(l.line, "a comment is never closed")
}

// delimited reads from start up to closer. An opener, if there is one, nests.
func (l *lexer) delimited(k tokenKind, start int, opener, closer string) {
	interpolation := "${"
	if l.language == ruby {
		interpolation = "#{"
	}
	raw := closer == "/$" || l.language == kotlin && closer == `"""`
	depth, braces := 0, 0
	for i := start; i < len(l.rest); i++ {
		switch rest := l.rest[i:]; {
		case rest[0] == '\\' && !raw:
			i++
		case braces > 0 && rest[0] == '{', closer == `"` && strings.HasPrefix(rest, interpolation):
			if braces++; rest[0] != '{' {
				i++
			}
		case braces > 0:
			if rest[0] == '}' {
				braces--
			}
		case opener != "" && rest[:1] == opener:
			depth++
		case strings.HasPrefix(rest, closer) && (len(closer) < 3 || !strings.HasPrefix(rest[1:], closer)):
			if depth--; depth < 0 {
				l.emit(k, l.rest[start:i], i+len(closer))
				return
			}
		case rest[0] == '\n' && l.language != ruby && k == literal && len(closer) == 1:
			i = len(l.rest)
		}
	}
	l.failf(l.line, "a string is never closed")
}
