package output

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ScreenLines is how many lines of detail a summary has room for.
const ScreenLines = 30

// Summary tells one step's result in one screen.
type Summary struct {
	// Steps is 0 for a run that is not one of several.
	Step, Steps int
	Name        string
	Passed      bool
	// Story completes a sentence that starts with Name.
	Story string
	// Detail and FullLog are shown for a failure.
	Detail, FullLog string
}

func (s Summary) String() string {
	verdict := "Failed"
	if s.Passed {
		verdict = "Passed"
	}
	if s.Steps > 0 {
		verdict = fmt.Sprintf("Step %d of %d %s", s.Step, s.Steps, strings.ToLower(verdict))
	}
	head := text.Line(fmt.Sprintf("%s: %s %s.", verdict, s.Name, s.Story), 512)
	if s.Passed {
		return head
	}
	foot := ""
	if s.FullLog != "" {
		foot = "\n\nFull log: " + s.FullLog
	}
	if s.Detail == "" {
		return head + foot
	}
	return head + "\n\n" + text.Head(strings.TrimRight(s.Detail, "\n"), protocol.MaxSummarySize-len(head)-len(foot)-2) + foot
}

var (
	colour = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)
	// trouble is how test runners and compilers commonly mark a failure.
	trouble = regexp.MustCompile(`FAIL|not ok |✖|[Ee]rror\b|ERROR|panic|[Aa]ssert`)
)

// Excerpt picks what of a failed command's output fits a screen: the end, and
// before it the first lines that look like failures, which the end often lacks.
func Excerpt(command string, out []byte) string {
	return excerpt(command, out, ScreenLines/3, detailSize)
}

const (
	width = 160
	// detailSize leaves room in a summary for its first and last line.
	detailSize = protocol.MaxSummarySize - 1024
)

func excerpt(command string, out []byte, troubles, budget int) string {
	var lines []string
	for line := range strings.Lines(string(out)) {
		if line = strings.TrimRightFunc(line, unicode.IsSpace); line != "" {
			// A progress bar redraws its line, and only the last drawing matters.
			lines = append(lines, line[strings.LastIndexByte(line, '\r')+1:])
		}
	}
	clean := func(line string) string {
		return text.Head(strings.TrimRight(text.Printable(colour.ReplaceAllString(text.Head(line, 4*width), "")), " \t\n"), width)
	}

	excerpt, size := []string{text.Line(command, width)}, width
	cut := max(0, len(lines)-(ScreenLines-ScreenLines/3-2))
	for _, line := range lines[:cut] {
		if len(excerpt) <= troubles && trouble.MatchString(line) {
			excerpt = append(excerpt, clean(line))
			size += len(clean(line)) + 1
		}
	}
	var end []string
	for _, line := range slices.Backward(lines[cut:]) {
		if size += len(clean(line)) + 1; size > budget {
			break
		}
		end = append(end, clean(line))
	}
	if len(end) < len(lines) {
		excerpt = append(excerpt, "…")
	}
	slices.Reverse(end)
	return strings.Join(append(excerpt, end...), "\n")
}
