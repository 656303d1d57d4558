package dependencies

import (
	"regexp"
	"strings"
)

var pythonString = regexp.MustCompile(`^(?i)[rbuft]{0,2}("""|'''|"|')`)

func (l *lexer) scanPython() bool {
	if l.rest[0] == '#' {
		l.skipLine()
		return true
	}
	start := pythonString.FindStringSubmatch(l.rest[:min(len(l.rest), 5)])
	if start == nil {
		return false
	}
	for i, closer := len(start[0]), start[1]; i < len(l.rest) && (len(closer) == 3 || l.rest[i] != '\n'); i++ {
		if l.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(l.rest[i:], closer) {
			l.emit(literal, l.rest[len(start[0]):i], i+len(closer))
			return true
		}
	}
	l.failf(l.line, "a string is never closed")
	return true
}
