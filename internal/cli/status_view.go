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

var toneStyles = map[view.Tone]style{view.Warn: yellow, view.Bad: red}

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
	p := &page{color: v.color}
	v.facts(p)
	if steps := (view.Adviser{Lane: v.lane, Target: v.target, Refuses: v.refuses}).NextSteps(); len(steps) > 0 {
		p.heading("Next")
		for _, step := range steps {
			p.block("  ", step.Purpose)
			p.block("    ", step.Command)
		}
	}
	return p.String()
}

func (v statusView) facts(p *page) {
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

func (v statusView) overview(p *page) {
	spec, status := v.lane.Spec, v.lane.Status
	var rows [][]cell
	add := func(label string, value cell) {
		if strings.TrimSpace(value.text) != "" {
			rows = append(rows, []cell{plain(label + ":"), value})
		}
	}
	add("Lane", cell{v.lane.Namespace + "/" + v.lane.Name, bold})
	add("Brief", plain(text.Line(text.FirstLine(spec.Brief), noteLength)))
	if issue := spec.Context.Issue; issue != nil {
		add("Issue", plain(issue.URL))
	}
	add("Requested for", plain(spec.RequestedFor))
	add("Mode", plain(string(spec.EffectiveMode())))
	add("Scenario", plain(string(spec.Scenario)))
	add("Depends on", plain(strings.Join(spec.DependsOn, ", ")))
	add("Phase", verdict(cmp.Or(status.Phase, "none yet: the controller has not seen this lane")))
	if status.Phase.Final() {
		add("Reason", plain(view.Why(status)))
		tone, verified := view.VerifiedAgain(status)
		add("Verified", cell{verified, toneStyles[tone]})
	} else {
		add("Waiting for", plain(view.WaitMessage(status)))
	}
	if status.Phase != "" && !status.Phase.Final() && status.ObservedGeneration < v.lane.Generation {
		add("Note", cell{"the controller has not seen the latest change of the spec", yellow})
	}
	add("Repository", plain(cmp.Or(status.Repository, spec.Repository)))
	add("Head", plain(spec.Head+" "+status.HeadCommit))
	add("Base", plain(status.BaseCommit))
	add("Revision", plain(status.Revision))
	add("Attempts", plain(strconv.Itoa(int(status.Attempts))))
	add("Usage", plain(view.UsageLine(status.Usage)))
	add("Branch", plain(status.Branch))
	add("Commit", plain(status.Commit))
	if pr := status.PullRequest; pr != nil {
		add("Pull request", plain(pr.URL))
	}
	add("Commit status", commitStatus(status.CommitStatus))
	p.table("", rows)
}

// commitStatus can differ from the phase: a lane may succeed and still not earn the merge button.
func commitStatus(s *v1alpha1.CommitStatus) cell {
	if s == nil {
		return cell{}
	}
	return cell{fmt.Sprintf("%s on %s: %s", s.State, abbreviated(s.Commit).text, s.Description), verdict(s.State).style}
}

func (v statusView) warnings(p *page) {
	if warnings := v.lane.Status.Warnings; len(warnings) > 0 {
		p.heading("Warnings")
		p.block("  ", strings.Join(warnings, "\n"))
	}
}

func (v statusView) decisions(p *page) {
	record, err := decisions.Of(v.lane)
	if err != nil {
		p.heading("Decisions")
		p.block("  ", "Unknown: "+err.Error())
		return
	}
	if len(record.Entries) == 0 {
		return
	}
	title, entries := latest("Decisions", record.Entries, shownDecisions)
	rows := [][]cell{header("AGE", "DECISION", "BY", "REVISION", "NOTE")}
	for _, e := range entries {
		rows = append(rows, []cell{
			plain(duration.HumanDuration(v.now.Sub(e.Time))),
			plain(string(e.Kind) + " " + e.Subject),
			plain(e.Author),
			abbreviated(e.Revision),
			plain(text.Line(e.Note, noteLength)),
		})
	}
	p.heading(title)
	p.table("  ", rows)
}

func (v statusView) runs(p *page) {
	runs := slices.Clone(v.lane.Status.History)
	for _, run := range v.lane.Status.UnderWay() {
		runs = append(runs, *run)
	}
	if len(runs) == 0 {
		return
	}
	title, runs := latest("Runs", runs, shownRuns)
	rows := [][]cell{header("AGE", "STEP", "ATTEMPT", "OUTCOME", "TOOK", "REVISION", "MESSAGE")}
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
		rows = append(rows, []cell{
			plain(duration.HumanDuration(v.now.Sub(r.StartTime.Time))),
			plain(strings.TrimSpace(string(r.Step) + " " + string(r.Member))),
			plain(attempt),
			verdict(cmp.Or(r.Outcome, "Running")),
			plain(took),
			abbreviated(r.Revision),
			plain(text.Line(message, noteLength)),
		})
	}
	p.heading(title)
	p.table("  ", rows)
}

// latest keeps the last n of a list, and says so in the title.
func latest[T any](title string, list []T, n int) (string, []T) {
	if len(list) <= n {
		return title, list
	}
	return fmt.Sprintf("%s (the latest %d; -o yaml has more)", title, n), list[len(list)-n:]
}

func abbreviated(revision string) cell {
	return plain(cmp.Or(view.Short(revision), "-"))
}
