package manifest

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
		l.rest = ""
	case first == '\n' && l.heredocs != nil:
		l.emit(symbol, "\n", 1)
		l.skipHeredocs()
	case first == '<' && rubyHeredoc.MatchString(l.rest):
		match := rubyHeredoc.FindStringSubmatch(l.rest)
		l.heredocs = append(l.heredocs, match[1])
		l.emit(opaque, "", len(match[0]))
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
	start := l.line - 1
	for len(l.heredocs) > 0 {
		if l.rest == "" {
			l.failf(start, "the heredoc %s is never closed", quote(l.heredocs[0]))
			return
		}
		line, _, _ := strings.Cut(l.rest, "\n")
		if strings.TrimSpace(line) == l.heredocs[0] {
			l.heredocs = l.heredocs[1:]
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
