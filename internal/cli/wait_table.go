package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// standing gives a member's outcome or else its phase, and what a person would want to know next.
func (m *member) standing() (state, detail string) {
	switch {
	case m.fate != "":
		return string(m.fate), text.Line(m.why, noteLength)
	case m.lane == nil:
		return "NotStarted", ""
	}
	status, outcome := m.lane.Status, view.OutcomeOf(m.lane)
	phase, why := view.Progress(status)
	if outcome == view.Open || outcome == view.Succeeded {
		why = cmp.Or(view.PullRequestURL(status), status.Branch, why)
	} else if view.Behind(m.lane) {
		why = "The controller has yet to act on it."
	}
	return cmp.Or(string(outcome), string(phase)), text.Line(why, noteLength)
}

func memberRows(members []*member) terminal.Rows {
	rows := terminal.Rows{terminal.Header("LANE", "STATE", "ACTION", "REPOSITORY", "DETAIL")}
	for _, m := range members {
		state, detail := m.standing()
		repository := m.repository
		if m.lane != nil {
			repository = cmp.Or(m.lane.Status.Repository, m.lane.Spec.Repository)
		}
		rows.Add(m.name, terminal.Verdict(state), cmp.Or(m.deed, "-"), cmp.Or(repository, "-"), detail)
	}
	return rows
}

// census counts the members in each state, as in "3 lanes: 1 Blocked, 2 Open".
func census(members []*member) string {
	counts := map[string]int{}
	for _, m := range members {
		state, _ := m.standing()
		counts[state]++
	}
	parts := pluck(slices.Sorted(maps.Keys(counts)), func(state string) string { return fmt.Sprint(counts[state], " ", state) })
	return text.Count(len(members), "lane") + ": " + strings.Join(parts, ", ")
}

// display shows a group's progress: on a terminal as a table that is redrawn, and in a log as a line for each change.
type display struct {
	out io.Writer
	// height gives the terminal's lines, or 0 for a log.
	height func() int
	start  time.Time
	drawn  int
	told   map[string]string
}

func newDisplay(out io.Writer) *display {
	return &display{out: out, start: time.Now(), told: map[string]string{}, height: func() (lines int) {
		if file, ok := out.(*os.File); ok && printers.AllowsColorOutput(out) {
			_, lines, _ = term.GetSize(int(file.Fd()))
		}
		return lines
	}}
}

func (d *display) show(members []*member) {
	p, elapsed := terminal.PageFor(d.out), time.Since(d.start).Truncate(time.Second)
	height := d.height()
	if height < 4 {
		for _, m := range members {
			if state, detail := m.standing(); m.lane != nil && d.told[m.name] != state+detail {
				d.told[m.name] = state + detail
				p.Line(fmt.Sprintf("%6s  %s  %s  %s", elapsed, m.name, state, detail))
			}
		}
		_ = p.Print(d.out) // a closed terminal is no reason to stop
		return
	}
	// The cursor cannot go back to a line that has scrolled away, so the lanes that have not ended get the room.
	shown := members
	if room := height - 3; len(shown) > room {
		rank := func(m *member) int {
			if m.lane == nil || m.lane.Status.Phase.Final() {
				return 1
			}
			return 0
		}
		shown = slices.SortedStableFunc(slices.Values(members), func(a, b *member) int { return rank(a) - rank(b) })[:room]
	}
	p.Table("", memberRows(shown))
	p.Line(fmt.Sprintf("%s  %s", elapsed, census(members)))
	const noWrap, wrap = "\x1b[?7l", "\x1b[?7h" // a row that wrapped would not be counted
	d.replace(noWrap + p.String() + wrap)
}

// replace erases line by line, because tmux adds a screen that is cleared at once to its history.
func (d *display) replace(table string) {
	const eraseLineAbove = "\r\x1b[A\x1b[2K"
	fmt.Fprint(d.out, strings.Repeat(eraseLineAbove, d.drawn)+table)
	d.drawn = strings.Count(table, "\n")
}

func (d *display) erase() { d.replace("") }
