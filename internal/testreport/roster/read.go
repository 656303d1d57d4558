package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	separator = " > "
	// podCheckout is protocol.WorkspaceDir.
	podCheckout = "/workspace"

	// Past maxNames bytes of names, tests are only counted.
	maxNames = 16 << 20
	maxPart  = 256
	maxDepth = 16
)

// A dialect is what one runner prints. Output is split at closing summaries, and each
// part is read in its summary's dialect, so that runners may follow one another.
type dialect struct {
	// start matches the first line of a run, if the runner has one.
	start pattern
	// end matches the first line of the summary.
	end pattern
	// read is given the lines before that one, and those from it on. It returns how many further lines it has used up.
	read   func(r *run, body, rest []string) int
	runner string
}

var (
	dialects = []dialect{tap, nodeSpec, jest, vitest, mocha, goTest, pytest, unittest, surefire, junit4, junit5, cargo, rspec, minitest, testUnit}
	// lastResorts end in a line that may also come before or after a better summary.
	lastResorts = []dialect{quietPytest, gradle, prove}

	colour  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })
	leftOut = lazy(`^\[lanekeeper\] \d+ bytes are left out here`)
	script  = lazy(`^(?:\S*|\S*[/\\].*)\.[cm]?[jt]sx?$`)
)

// Read prefers the JUnit reports, if any can be read. checkout gives the paths by which
// the runner knew the repository, where that is not a lane's.
func Read(out []byte, reports [][]byte, checkout ...string) Roster {
	checkout = append(slices.Clone(checkout), podCheckout)
	roster := readReports(reports, checkout)
	if roster.Runner == "" {
		lines := linesOf(out)
		if roster = readOutput(lines, dialects, checkout); !roster.Finished && roster.Count == (Count{}) {
			if other := readOutput(lines, lastResorts, checkout); other.Finished {
				roster = other
			}
		}
	}
	for _, names := range [][]string{roster.Passed, roster.Failed, roster.Skipped, roster.Silent} {
		slices.Sort(names)
	}
	return roster
}

func linesOf(out []byte) []string {
	lines := strings.Split(colour().ReplaceAllString(text.Valid(text.Decode(out)), ""), "\n")
	for i, line := range lines {
		line = strings.TrimRight(line, " \r")
		lines[i] = line[strings.LastIndexByte(line, '\r')+1:] // what a terminal would be left showing
	}
	return withoutGoJSON(lines)
}

func readReports(reports [][]byte, checkout []string) (roster Roster) {
	room := maxNames
	for _, report := range reports {
		if tests, err := junit.Tests(report); err == nil {
			r := run{checkout: checkout, room: &room}
			for _, t := range tests {
				if t.Group == t.Name { // as jest-junit has it
					t.Group = ""
				}
				switch {
				case t.Failed:
					r.add(failed, t.Group, t.Name)
				case t.Skipped:
					r.add(skipped, t.Group, t.Name)
				default:
					r.addOrSilent(passed, t.Group, t.Name)
				}
			}
			roster.join(r.Roster)
			roster.Runner, roster.Finished = "junit", true
		}
	}
	return roster
}

func readOutput(lines []string, dialects []dialect, checkout []string) (roster Roster) {
	var (
		from, room = 0, maxNames
		// open is the runner that has started and given no summary yet.
		open             string
		cutShort, gapped bool
		goVerbose        = slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "=== RUN ") })
	)
	for i := 0; i < len(lines); i++ {
		if lines[i] == "" {
			continue
		}
		if leftOut(lines[i]) != nil {
			roster.Cut, roster.Partial, gapped, open = true, true, true, ""
		}
		for _, d := range dialects {
			if d.start != nil && d.start(lines[i]) != nil {
				cutShort, open = cutShort || open == d.runner, d.runner
			}
			if d.end(lines[i]) == nil {
				continue
			}
			r := run{Roster: Roster{Runner: d.runner, Finished: true}, checkout: checkout, room: &room, goVerbose: goVerbose}
			i += d.read(&r, lines[from:i], lines[i:])
			roster.join(r.Roster)
			cutShort = cutShort || !r.Finished && !gapped
			if from, gapped = i+1, false; open == d.runner {
				open = ""
			}
			break
		}
	}
	roster.Finished = roster.Runner != "" && !cutShort && open == ""
	roster.Runner = cmp.Or(roster.Runner, open)
	return roster
}

func (r *Roster) join(other Roster) {
	r.Runner, r.Cut = cmp.Or(r.Runner, other.Runner), r.Cut || other.Cut
	r.Partial = r.Partial || other.Partial || other.Cut
	r.Passed, r.Failed = append(r.Passed, other.Passed...), append(r.Failed, other.Failed...)
	r.Skipped, r.Silent = append(r.Skipped, other.Skipped...), append(r.Silent, other.Silent...)
	r.Count = Count{r.Count.Passed + other.Count.Passed, r.Count.Failed + other.Count.Failed, r.Count.Skipped + other.Count.Skipped}
}

// A pattern returns a line's submatches. It is compiled on first use, because the sandbox's program starts often.
type pattern func(line string) []string

func lazy(expression string) pattern {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(line string) []string { return compiled().FindStringSubmatch(line) }
}

// all gives the submatches of each line that matches.
func (p pattern) all(lines []string) (matches [][]string) {
	for _, line := range lines {
		if m := p(line); m != nil {
			matches = append(matches, m)
		}
	}
	return matches
}

// leading joins the first lines, as long as they match.
func (p pattern) leading(lines []string) string {
	const most = 16
	n := 0
	for n < min(len(lines), most) && p(lines[n]) != nil {
		n++
	}
	return strings.Join(lines[:n], "\n")
}
