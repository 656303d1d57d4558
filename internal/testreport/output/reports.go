package output

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var colour = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

// shown returns the lines of some output as a terminal leaves them, without colours.
func shown(out string) (lines []string) {
	for line := range strings.Lines(out) {
		if strings.Contains(line, "\x1b") {
			line = colour.ReplaceAllString(line, "")
		}
		// A progress bar redraws its line, and only the last drawing matters.
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		lines = append(lines, line[strings.LastIndexByte(line, '\r')+1:])
	}
	return lines
}

// report is what the output says of one failure.
type report struct {
	name string
	body []string
	// place is the first frame of its stack that is in the project.
	place string
	loose bool
}

// explain reports whether some reports can stand for the whole output. A bare name
// cannot, as when another test framework runs inside one Go test.
func explain(reports []report) bool {
	return slices.ContainsFunc(reports, func(r report) bool { return !r.loose && len(r.body) > 0 })
}

// ordinal depends on the order in which tests ran.
var ordinal = regexp.MustCompile(`^\s*\d+\) `)

func (r report) essence() string {
	return strings.Join(essence(slices.Concat([]string{ordinal.ReplaceAllString(r.name, "")}, r.body, []string{r.place})), "\n")
}

// reportsIn finds the failures that a known runner reports, each once, and returns the lines after the last.
func reportsIn(lines []string) (reports []report, rest []string) {
	lines = withoutGoVerbosity(lines)
	section, seen := "", map[string]bool{}
	for len(lines) > 0 {
		if heading.MatchString(lines[0]) {
			section = lines[0]
		}
		m := markerAt(lines, section)
		if m == nil {
			lines = lines[1:]
			continue
		}
		var r report
		r, rest = m.read(lines, section)
		if essence := r.essence(); !seen[essence] {
			seen[essence], reports = true, append(reports, r)
		}
		lines = rest
	}
	return reports, rest
}

// markerAt returns the marker of a report that starts with the first line, or nil.
func markerAt(lines []string, section string) *marker {
	if lines[0] == "  ● Console" { // under which Jest puts what passing tests logged too
		return nil
	}
	for i, m := range markers {
		if m.start.MatchString(lines[0]) && (m.under == nil || m.under.MatchString(section)) &&
			(m.next == nil || len(lines) > 1 && m.next.MatchString(lines[1])) {
			return &markers[i]
		}
	}
	return nil
}

// read reads the report that starts with the first line.
func (m *marker) read(lines []string, section string) (_ report, rest []string) {
	name, lines := lines[:1:1], lines[1:]
	for m.name != nil && !m.name.MatchString(name[len(name)-1]) && len(lines) > 0 && lines[0] != "" {
		name, lines = append(name, strings.TrimSpace(lines[0])), lines[1:]
	}
	r, inStack := report{name: strings.Join(name, " "), loose: m.loose}, false
	for ; len(lines) > 0; lines = lines[1:] {
		switch line := lines[0]; {
		case m.from != nil && m.from.MatchString(line):
			r.body, inStack = []string{line}, false
		case m.end != nil && m.end.MatchString(line), heading.MatchString(line), markerAt(lines, section) != nil:
			return r, lines
		case frame.MatchString(line):
			if inStack = true; r.place == "" && !foreignFrame.MatchString(line) {
				r.place = line
			}
		case aside.MatchString(line):
		case inStack && !m.prints && !cause.MatchString(line):
			return r, lines
		default:
			r.body, inStack = append(r.body, line), false
		}
	}
	return r, nil
}
