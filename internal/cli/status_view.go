package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/lanekeeper/lanekeeper/api/reason"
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
	status := v.lane.Status
	v.overview(p)
	v.plan(p)
	v.requirements(p)
	p.Passage("Warnings", "  ", strings.Join(status.Warnings, "\n"))
	v.moved(p)
	v.committee(p)
	v.origins(p)
	v.bypasses(p)
	v.failures(p)
	if status.Phase != v1alpha1.PhaseSucceeded {
		p.Passage("The agent's diagnosis", quoted, status.Diagnosis)
	}
	tally(p, "Tool calls that policy denied", "RULE", status.Denials)
	tally(p, "Connections that the gateway refused", "DESTINATION", status.EgressRefusals)
	v.decisions(p)
	v.runs(p)
	p.Passage("The agent asks", quoted, status.Question)
}

func (v statusView) overview(p *terminal.Page) {
	spec, status := v.lane.Spec, v.lane.Status
	var rows terminal.Rows
	rows.Fact("Lane", terminal.Styled(v.lane.Namespace+"/"+v.lane.Name, terminal.Bold))
	rows.Fact("Brief", text.Line(text.FirstLine(spec.Brief), noteLength))
	rows.Fact("Issue", view.Issue(spec).URL)
	rows.Fact("Requested for", spec.RequestedFor)
	rows.Fact("Mode", spec.EffectiveMode())
	rows.Fact("Scenario", spec.Scenario)
	rows.Fact("Depends on", strings.Join(spec.DependsOn, ", "))
	rows.Fact("Continues", spec.Continues)
	rows.Fact("Stands on", strings.Join(pluck(status.StandsOn, func(f v1alpha1.Foundation) string { return f.Lane + " (" + f.Branch + ")" }), ", "))
	rows.Fact("Phase", phase(status))
	if status.Phase.Final() {
		rows.Fact("Reason", view.Why(status))
		tone, verified := view.VerifiedAgain(status)
		rows.Fact("Verified", terminal.Styled(verified, toneStyles[tone]))
	} else {
		rows.Fact("Waiting for", view.WaitMessage(status))
	}
	if status.Phase != "" && !status.Phase.Final() && status.ObservedGeneration < v.lane.Generation {
		rows.Fact("Note", terminal.Styled("the controller has not seen the latest change of the spec", terminal.Yellow))
	}
	rows.Fact("Repository", cmp.Or(status.Repository, spec.Repository))
	rows.Fact("Head", spec.Head+" "+status.HeadCommit)
	rows.Fact("Base", status.BaseCommit)
	rows.Fact("Revision", status.Revision)
	rows.Fact("Attempts", status.Attempts)
	rows.Fact("Usage", view.UsageLine(status.Usage))
	rows.Fact("Branch", status.Branch)
	rows.Fact("Commit", status.Commit)
	if pull := status.PullRequest; pull != nil {
		rows.Fact("Pull request", pull.URL)
		rows.Fact("Its state", view.PullRequestState(status))
		rows.Fact("Merge commit", pull.MergeCommit)
		rows.Fact("Merged by", pull.MergedBy)
	}
	rows.Fact("Commit status", commitStatus(status.CommitStatus))
	p.Table("", rows)
	if status.Following() {
		p.Passage("On the pull request", "  ", strings.Join(status.PullRequest.Notes, "\n"))
	}
}

func phase(status v1alpha1.LaneStatus) terminal.Cell {
	if status.Reason() == reason.MergedUnverified {
		return terminal.Styled(string(status.Phase)+", but merged without being verified", terminal.Yellow)
	}
	return terminal.Verdict(cmp.Or(status.Phase, "none yet: the controller has not seen this lane"))
}

// commitStatus can differ from the phase: a lane may succeed and still not earn the merge button.
func commitStatus(s *v1alpha1.CommitStatus) terminal.Cell {
	if s == nil {
		return terminal.Cell{}
	}
	return terminal.Styled(fmt.Sprintf("%s on %s: %s", s.State, terminal.Abbreviated(s.Commit).Text, s.Description), terminal.Verdict(s.State).Style)
}

func (v statusView) decisions(p *terminal.Page) {
	record, err := decisions.Of(v.lane)
	if err != nil {
		p.Passage("Decisions", "  ", "Unknown: "+err.Error())
	}
	title, entries := latest("Decisions", record.Entries, shownDecisions)
	var rows terminal.Rows
	for _, e := range entries {
		rows.Add(age(v.now, e.Time), string(e.Kind)+" "+e.Subject, e.Author, terminal.Abbreviated(e.Revision), text.Line(e.Note, noteLength))
	}
	p.Section(title, rows, "AGE", "DECISION", "BY", "REVISION", "NOTE")
}

func (v statusView) runs(p *terminal.Page) {
	runs := slices.Clone(v.lane.Status.History)
	for _, run := range v.lane.Status.UnderWay() {
		runs = append(runs, *run)
	}
	title, runs := latest("Runs", runs, shownRuns)
	var rows terminal.Rows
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
		step, outcome := string(r.Step)+" "+string(r.Member), terminal.Verdict(cmp.Or(r.Outcome, "Running"))
		rows.Add(age(v.now, r.StartTime.Time), step, attempt, outcome, took, terminal.Abbreviated(r.Revision), text.Line(message, noteLength))
	}
	p.Section(title, rows, "AGE", "STEP", "ATTEMPT", "OUTCOME", "TOOK", "REVISION", "MESSAGE")
}

func age(now, then time.Time) string { return duration.HumanDuration(now.Sub(then)) }

// latest keeps the last n of a list, and says so in the title.
func latest[T any](title string, list []T, n int) (string, []T) {
	if len(list) <= n {
		return title, list
	}
	return fmt.Sprintf("%s (the latest %d; -o yaml has more)", title, n), list[len(list)-n:]
}
