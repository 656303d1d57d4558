package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	shownRuns      = 8
	shownDecisions = 10
	// noteLength keeps a table's last column near the width of a terminal.
	noteLength = 120
	// quoted keeps what an agent or a check wrote from passing for a part of the page.
	quoted = "  │ "
)

var toneStyles = map[view.Tone]terminal.Style{view.Warn: terminal.Yellow, view.Bad: terminal.Red}

// statusView lays out what the controller decided. It decides nothing itself.
type statusView struct {
	lane        *v1alpha1.AgentLane
	evidence    []v1alpha1.Evidence
	evidenceErr error
	// target holds the flags for suggested commands.
	target []string
	// refuses is as in view.Adviser.
	refuses func(decisions.Kind, string) bool
	now     time.Time
	color   bool
}

func (v statusView) String() string {
	p := &terminal.Page{Color: v.color}
	v.facts(p)
	if steps := (view.Adviser{Lane: v.lane, Target: v.target, Refuses: v.refuses}).NextSteps(); len(steps) > 0 {
		p.Heading("Next")
		for _, step := range steps {
			p.Block("  ", step.Purpose)
			p.Block("    ", step.Command)
		}
	}
	return p.String()
}

func (v statusView) facts(p *terminal.Page) {
	v.overview(p)
	v.plan(p)
	v.requirements(p)
	v.warnings(p)
	v.committee(p)
	v.origins(p)
	v.bypasses(p)
	v.failures(p)
	v.diagnosis(p)
	tally(p, "Tool calls that policy denied", "RULE", v.lane.Status.Denials)
	tally(p, "Connections that the gateway refused", "DESTINATION", v.lane.Status.EgressRefusals)
	v.decisions(p)
	v.runs(p)
	v.question(p)
}

func (v statusView) overview(p *terminal.Page) {
	spec, status := v.lane.Spec, v.lane.Status
	var rows [][]terminal.Cell
	add := func(label string, value terminal.Cell) {
		if strings.TrimSpace(value.Text) != "" {
			rows = append(rows, []terminal.Cell{terminal.Plain(label + ":"), value})
		}
	}
	add("Lane", terminal.Styled(v.lane.Namespace+"/"+v.lane.Name, terminal.Bold))
	add("Brief", terminal.Plain(text.Line(text.FirstLine(spec.Brief), noteLength)))
	if issue := spec.Context.Issue; issue != nil {
		add("Issue", terminal.Plain(issue.URL))
	}
	add("Requested for", terminal.Plain(spec.RequestedFor))
	add("Mode", terminal.Plain(string(spec.EffectiveMode())))
	add("Scenario", terminal.Plain(string(spec.Scenario)))
	add("Depends on", terminal.Plain(strings.Join(spec.DependsOn, ", ")))
	add("Phase", terminal.Verdict(cmp.Or(status.Phase, "none yet: the controller has not seen this lane")))
	if status.Phase.Final() {
		add("Reason", terminal.Plain(view.Why(status)))
		tone, verified := view.VerifiedAgain(status)
		add("Verified", terminal.Styled(verified, toneStyles[tone]))
	} else {
		add("Waiting for", terminal.Plain(view.WaitMessage(status)))
	}
	if status.Phase != "" && !status.Phase.Final() && status.ObservedGeneration < v.lane.Generation {
		add("Note", terminal.Styled("the controller has not seen the latest change of the spec", terminal.Yellow))
	}
	add("Repository", terminal.Plain(cmp.Or(status.Repository, spec.Repository)))
	add("Head", terminal.Plain(spec.Head+" "+status.HeadCommit))
	add("Base", terminal.Plain(status.BaseCommit))
	add("Revision", terminal.Plain(status.Revision))
	add("Attempts", terminal.Plain(strconv.Itoa(int(status.Attempts))))
	add("Usage", terminal.Plain(view.UsageLine(status.Usage)))
	add("Branch", terminal.Plain(status.Branch))
	add("Commit", terminal.Plain(status.Commit))
	if pr := status.PullRequest; pr != nil {
		add("Pull request", terminal.Plain(pr.URL))
	}
	add("Commit status", commitStatus(status.CommitStatus))
	p.Table("", rows)
}

// commitStatus can differ from the phase: a lane may succeed and still not earn the merge button.
func commitStatus(s *v1alpha1.CommitStatus) terminal.Cell {
	if s == nil {
		return terminal.Cell{}
	}
	return terminal.Styled(fmt.Sprintf("%s on %s: %s", s.State, terminal.Abbreviated(s.Commit).Text, s.Description), terminal.Verdict(s.State).Style)
}

func (v statusView) warnings(p *terminal.Page) {
	if warnings := v.lane.Status.Warnings; len(warnings) > 0 {
		p.Heading("Warnings")
		p.Block("  ", strings.Join(warnings, "\n"))
	}
}

func (v statusView) decisions(p *terminal.Page) {
	record, err := decisions.Of(v.lane)
	if err != nil {
		p.Heading("Decisions")
		p.Block("  ", "Unknown: "+err.Error())
		return
	}
	if len(record.Entries) == 0 {
		return
	}
	title, entries := latest("Decisions", record.Entries, shownDecisions)
	rows := [][]terminal.Cell{terminal.Header("AGE", "DECISION", "BY", "REVISION", "NOTE")}
	for _, e := range entries {
		rows = append(rows, []terminal.Cell{
			terminal.Plain(duration.HumanDuration(v.now.Sub(e.Time))),
			terminal.Plain(string(e.Kind) + " " + e.Subject),
			terminal.Plain(e.Author),
			terminal.Abbreviated(e.Revision),
			terminal.Plain(text.Line(e.Note, noteLength)),
		})
	}
	p.Heading(title)
	p.Table("  ", rows)
}

func (v statusView) runs(p *terminal.Page) {
	runs := slices.Clone(v.lane.Status.History)
	for _, run := range v.lane.Status.UnderWay() {
		runs = append(runs, *run)
	}
	if len(runs) == 0 {
		return
	}
	title, runs := latest("Runs", runs, shownRuns)
	rows := [][]terminal.Cell{terminal.Header("AGE", "STEP", "ATTEMPT", "OUTCOME", "TOOK", "REVISION", "MESSAGE")}
	for _, r := range runs {
		attempt, took, message := "-", "-", r.Message
		if r.Attempt > 0 {
			attempt = strconv.Itoa(int(r.Attempt))
		}
		if r.EndTime != nil {
			took = duration.HumanDuration(r.EndTime.Sub(r.StartTime.Time))
		} else {
			message = "pod " + r.Pod
		}
		rows = append(rows, []terminal.Cell{
			terminal.Plain(duration.HumanDuration(v.now.Sub(r.StartTime.Time))),
			terminal.Plain(strings.TrimSpace(string(r.Step) + " " + string(r.Member))),
			terminal.Plain(attempt),
			terminal.Verdict(cmp.Or(r.Outcome, "Running")),
			terminal.Plain(took),
			terminal.Abbreviated(r.Revision),
			terminal.Plain(text.Line(message, noteLength)),
		})
	}
	p.Heading(title)
	p.Table("  ", rows)
}

// latest keeps the last n of a list, and says so in the title.
func latest[T any](title string, list []T, n int) (string, []T) {
	if len(list) <= n {
		return title, list
	}
	return fmt.Sprintf("%s (the latest %d; -o yaml has more)", title, n), list[len(list)-n:]
}
