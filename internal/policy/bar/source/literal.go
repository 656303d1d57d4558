package source

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// literal is the length of the string that starts rest, or 0.
func (l *lexer) literal(rest string) int {
	n := 0
	for n < min(2, len(rest)-1) && strings.IndexByte(l.prefixes, rest[n]) >= 0 {
		n++
	}
	switch body := rest[n:]; {
	case l.Language == Rust && n > 0 && rest[n-1] == 'r' && strings.HasPrefix(strings.TrimLeft(body, "#"), `"`):
		n += upTo(body, `"`) + 1
		end := `"` + body[:upTo(body, `"`)]
		return min(len(rest), n+upTo(rest[n:], end)+len(end))
	case l.Language == Rust && body[0] == '\'': // a character, or a lifetime
		if _, size := utf8.DecodeRuneInString(body[1:]); strings.HasPrefix(body[1:], `\`) || strings.HasPrefix(body[1+size:], "'") {
			return n + quoted(body, quote{mark: "'"}, 0)
		}
	case l.regexps && rest[0] == '/':
		return l.regexp(rest)
	case l.Language == Ruby && strings.IndexByte("%<$?", rest[0]) >= 0:
		return l.rubyLiteral(rest)
	}
	for _, q := range l.quotes {
		if strings.HasPrefix(rest[n:], q.mark) {
			return n + quoted(rest[n:], q, 0)
		}
	}
	return 0
}

// quoted is the length of the string that starts s. depth counts the strings that it lies in.
func quoted(s string, q quote, depth int) int {
	for i, braces := len(q.mark), 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\' && !q.raw:
			i++
		case c == '\n' && !q.lines:
			return i
		case braces == 0 && strings.HasPrefix(s[i:], q.mark):
			return i + len(q.mark)
		case braces == 0:
			if q.code != "" && strings.HasPrefix(s[i:], q.code) {
				braces, i = 1, i+1
			}
		case c == '{':
			braces++
		case c == '}':
			braces--
		case c == q.mark[0] && depth < 16:
			i += quoted(s[i:], q, depth+1) - 1
		case c == '\'' || c == '"':
			i += quoted(s[i:], quote{mark: s[i : i+1]}, depth+1) - 1
		}
	}
	return len(s)
}

var beforeOperand = strings.Fields("return typeof case in of yield await when and or not then else")

// operandNext reports whether what has been read cannot end an expression.
func (l *lexer) operandNext() bool {
	if len(l.Tokens) == 0 || l.Language == Ruby && l.indent >= 0 {
		return true
	}
	last := l.Tokens[len(l.Tokens)-1]
	return last.Kind == Open || last.Kind == Operator && last.Text != "++" && last.Text != "--" || slices.Contains(beforeOperand, last.Text)
}

// argumentNext is also true after a Ruby method's name and a space, unless another space follows.
func (l *lexer) argumentNext(rest string) bool {
	return l.operandNext() || l.Language == Ruby && l.Tokens[len(l.Tokens)-1].Kind == Word &&
		l.Text[l.at-1] == ' ' && len(rest) > 1 && rest[1] != ' ' && rest[1] != '='
}

func (l *lexer) regexp(rest string) int {
	if l.at < l.noRegexp || !l.argumentNext(rest) || l.At(len(l.Tokens)-1) == "<" && l.Language == JavaScript { // a closing tag
		return 0
	}
	i := 1
	for class := false; i < len(rest) && rest[i] != '\n'; i++ {
		switch rest[i] {
		case '\\':
			i++
		case '[', ']':
			class = rest[i] == '['
		case '/':
			if !class {
				return i + 1 + wordLength(rest[i+1:])
			}
		}
	}
	l.noRegexp = l.at + i
	return 0
}

// rubyLiteral reads %w[a b], the start of a here document, and $' and ?" whose quotes start nothing.
func (l *lexer) rubyLiteral(rest string) int {
	if len(rest) < 4 {
		return 0
	}
	switch {
	case rest[0] == '$' || rest[0] == '?':
		if strings.IndexByte("'\"`", rest[1]) >= 0 && (rest[0] == '$' || l.operandNext()) {
			return 2
		}
	case strings.HasPrefix(rest, "<<"):
		name := strings.TrimLeft(rest[2:min(len(rest), 80)], `~-'"`)
		start, n := min(len(rest), 80)-len(name), wordLength(name)
		if n > 0 && (start > 2 || name[0] >= 'A' && name[0] <= 'Z') {
			l.heredocs = append(l.heredocs, len(l.Tokens))
			if strings.ContainsAny(rest[:start], `'"`) {
				n++
			}
			return min(len(rest), start+n)
		}
	case rest[0] == '%' && l.argumentNext(rest):
		start := 1
		if strings.IndexByte("wWiIqQrsx", rest[1]) >= 0 {
			start++
		}
		const opens, closes = `([{<|!/"'`, `)]}>|!/"'`
		k := strings.IndexByte(opens, rest[start])
		if k < 0 {
			return 0
		}
		for i, depth := start+1, 1; i < len(rest); i++ {
			switch rest[i] {
			case '\\':
				i++
			case closes[k]:
				if depth--; depth == 0 {
					return i + 1
				}
			case opens[k]:
				depth++
			}
		}
		return len(rest)
	}
	return 0
}

// readHeredocs adds to each of the last line's here documents the lines that belong to it.
func (l *lexer) readHeredocs() {
	for _, i := range l.heredocs {
		name, start := strings.Trim(l.Tokens[i].Text, `<~-'"`), l.at
		for line := range strings.Lines(l.Text[l.at:]) {
			if l.advance(len(line)); strings.TrimSpace(line) == name {
				break
			}
		}
		l.Tokens[i].Text += "\n" + l.Text[start:l.at]
	}
	l.heredocs = nil
}
