package dependencies

import (
	"regexp"
	"strings"
)

var (
	rubyHeredoc = regexp.MustCompile(`^<<[~-]?["']?([A-Z_]\w*)["']?`)
	rubyPercent = regexp.MustCompile(`^%([qQwWiIrxs][^\w\s]|[(\[{<])`)
)

func (l *lexer) scanRuby() bool {
	switch first := l.rest[0]; {
	case first == '#':
		l.skipLine()
	case !l.midLine && strings.HasPrefix(l.rest, "=begin"):
		if end := strings.Index(l.rest, "\n=end"); end >= 0 {
			l.skip(end + 1)
			l.skipLine()
		} else {
			l.failf(l.line, "=begin has no =end")
		}
	case !l.midLine && (l.rest == "__END__" || strings.HasPrefix(l.rest, "__END__\n")):
		// The program can read the rest under this name.
		l.emit(word, "DATA", 0)
		l.emit(symbol, "=", 0)
		l.emit(opaque, l.rest, len(l.rest))
	case first == '\n' && l.heredocs != nil:
		l.emit(symbol, "\n", 1)
		l.skipHeredocs()
	case first == '<' && rubyHeredoc.MatchString(l.rest):
		match := rubyHeredoc.FindStringSubmatch(l.rest)
		l.heredocs = append(l.heredocs, len(l.tokens))
		l.emit(opaque, match[1], len(match[0]))
	case first == '%' && rubyPercent.MatchString(l.rest):
		l.percentLiteral(rubyPercent.FindString(l.rest))
	case first == '`':
		l.delimited(opaque, 1, "", "`")
	default:
		return false
	}
	return true
}

func (l *lexer) skipHeredocs() {
	start, body := l.line-1, l.rest
	for len(l.heredocs) > 0 {
		heredoc := &l.tokens[l.heredocs[0]]
		if l.rest == "" {
			l.failf(start, "the heredoc %s is never closed", quote(heredoc.text))
			return
		}
		line, _, _ := strings.Cut(l.rest, "\n")
		if strings.TrimSpace(line) == heredoc.text {
			heredoc.text, body, l.heredocs = body[:len(body)-len(l.rest)], l.rest, l.heredocs[1:]
		}
		l.skip(min(len(line)+1, len(l.rest)))
	}
	l.heredocs = nil
}

// percentLiteral reads %q<text>, %w[text] and their kin.
func (l *lexer) percentLiteral(start string) {
	k := opaque
	if len(start) == 2 || start[1] == 'q' || start[1] == 'Q' {
		k = literal
	}
	delimiter := start[len(start)-1:]
	if i := strings.Index("([{<", delimiter); i >= 0 {
		l.delimited(k, len(start), delimiter, ")]}>"[i:i+1])
	} else {
		l.delimited(k, len(start), "", delimiter)
	}
}
