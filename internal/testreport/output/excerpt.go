package output

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	width = 160
	// detailSize leaves room in a summary for its first and last line.
	detailSize = protocol.MaxSummarySize - 1024
	// endLines is how much of the output's end is shown beside the failures, which may not be all that went wrong.
	endLines = 4
	// longEnd is how much of it is shown if the failures are not known.
	longEnd = ScreenLines - ScreenLines/3 - 2
	gap     = "…"
)

// Excerpt picks what of a failed command's output fits a screen: the failures that
// it reports, or else the lines that look like failures, and then its end.
func Excerpt(command string, out []byte) string {
	return excerpt(command, out, room{ScreenLines, detailSize})
}

func excerpt(command string, out []byte, left room) string {
	head, all := []string{text.Line(command, width)}, shown(string(out))
	left.take(head[0])
	lines := slices.DeleteFunc(slices.Clone(all), func(line string) bool { return line == "" })
	if whole := left; len(lines) <= left.lines {
		if end := whole.takeEnd(lines); len(end) == len(lines) {
			return strings.Join(append(head, end...), "\n")
		}
	}

	left.take(gap)
	reports, rest := reportsIn(all)
	if explain(reports) {
		end := left.takeEnd(ending(lines, rest))
		return strings.Join(slices.Concat(head, left.takeReports(reports), []string{gap}, end), "\n")
	}
	cut := max(0, len(lines)-min(left.lines, longEnd))
	top := room{left.lines - len(lines[cut:]), left.bytes / 2}
	early := top.takeReports(reports)
	early = top.takeTroubles(early, lines[:cut])
	for _, line := range early {
		left.take(line)
	}
	return strings.Join(slices.Concat(head, early, []string{gap}, left.takeEnd(lines[cut:])), "\n")
}

// ending returns the runner's count of failures, and the last of the lines after the reports.
func ending(lines, rest []string) []string {
	rest = slices.DeleteFunc(slices.Clone(rest), func(line string) bool {
		return line == "" || advice.MatchString(line) || frame.MatchString(line) ||
			beside.MatchString(strings.TrimSpace(line)) || heading.MatchString(line) && !tally.MatchString(line)
	})
	rest = rest[max(0, len(rest)-endLines+1):]
	for _, line := range slices.Backward(lines) {
		if tally.MatchString(line) {
			if !slices.Contains(rest, line) {
				return append([]string{line}, rest...)
			}
			break
		}
	}
	return rest
}

// room is what is left of the screen.
type room struct{ lines, bytes int }

// take returns a line as it is shown, if it fits.
func (r *room) take(line string) (_ string, fits bool) {
	line = text.Head(text.Printable(text.Head(line, 4*width)), width)
	if r.lines < 1 || r.bytes <= len(line) {
		return "", false
	}
	r.lines, r.bytes = r.lines-1, r.bytes-len(line)-1
	return line, true
}

func (r *room) takeEnd(lines []string) (end []string) {
	for _, line := range slices.Backward(lines) {
		line, fits := r.take(line)
		if !fits {
			break
		}
		end = append(end, line)
	}
	slices.Reverse(end)
	return end
}

// trouble is how other test runners and tools commonly mark a failure.
var trouble = regexp.MustCompile(`FAIL|not ok |✖|[Ee]rror\b|ERROR|panic|[Aa]ssert`)

// takeTroubles adds the first lines that look like failures to those that are taken, each once.
func (r *room) takeTroubles(taken, lines []string) []string {
	seen := essence(taken)
	for _, line := range lines {
		if !trouble.MatchString(line) || passed.MatchString(line) {
			continue
		}
		if alike := essence([]string{line}); len(alike) > 0 && !slices.Contains(seen, alike[0]) {
			line, fits := r.take(line)
			if !fits {
				break
			}
			seen, taken = append(seen, alike[0]), append(taken, line)
		}
	}
	return taken
}

// takeReports gives each of the first reports a line in turn, its most telling first.
func (r *room) takeReports(reports []report) (taken []string) {
	var more []string
	if limit := max(1, min(ShownFailures, (r.lines-1)/4)); len(reports) > limit {
		reports, more = reports[:limit], r.takeEnd([]string{"and " + text.Count(len(reports)-limit, "more failure")})
	}
	lines, order, kept := make([][]string, len(reports)), make([][]int, len(reports)), make([][]string, len(reports))
	for i, report := range reports {
		lines[i], order[i] = report.ranked()
		kept[i] = make([]string, len(lines[i]))
	}
	for turn := range ScreenLines {
		for i := range reports {
			if turn < len(order[i]) {
				kept[i][order[i][turn]], _ = r.take(lines[i][order[i][turn]])
			}
		}
	}
	return append(slices.DeleteFunc(slices.Concat(kept...), func(line string) bool { return line == "" }), more...)
}

// ranked returns a report's lines, and their numbers from the most telling to the least.
func (r report) ranked() (lines []string, order []int) {
	lines = append([]string{r.name}, slices.Compact(r.body)...)
	if r.place != "" {
		lines = append(lines, r.place)
	}
	var ranks [5][]int
	for i, line := range lines {
		rank := 4
		switch {
		case i == 0:
			rank = 0
		case legend.MatchString(line):
			rank = 3
		case outcome.MatchString(line):
			rank = 0
		case telling.MatchString(line):
			rank = 1
		case line == r.place || i == 1:
			rank = 2
		}
		ranks[rank] = append(ranks[rank], i)
	}
	return lines, slices.Concat(ranks[:]...)
}
