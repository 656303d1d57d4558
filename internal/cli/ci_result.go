package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The outcomes of a job that are not those of a lane.
const (
	ciIgnored view.Outcome = "Ignored"
	ciRefused view.Outcome = "Refused"
	ciError   view.Outcome = "Error"
)

var ciHeadlines = map[view.Outcome]string{
	ciIgnored:             "Nothing to do",
	ciRefused:             "The lane was refused",
	ciError:               "The job met an error",
	view.Succeeded:        "The lane succeeded",
	view.Failed:           "The lane failed",
	view.Cancelled:        "The lane was cancelled",
	view.Blocked:          "The lane is blocked",
	view.AwaitsReview:     "The lane waits for review",
	view.Open:             "The pull request is open, and waits for people",
	view.MergedUnverified: "Warning: the pull request was merged without being verified",
	view.TimedOut:         "The wait ran out, and the lane goes on",
}

// With these, the longest list of requirements stays within the 1 MiB that GitHub takes.
const (
	ciLineLimit  = 512
	ciBlockLimit = 2048
)

// ciResult is what a CI job has to tell.
type ciResult struct {
	outcome view.Outcome
	code    int
	note    string
	// lane is nil if there is none.
	lane        *v1alpha1.AgentLane
	evidence    []v1alpha1.Evidence
	redelivered bool
}

// summary is Markdown, in which all that others wrote is code.
func (r ciResult) summary() string {
	parts := []string{"## " + ciHeadlines[r.outcome] + "\n"}
	if r.note != "" {
		parts = append(parts, inert.Block(r.note, 4*ciBlockLimit))
	}
	if r.redelivered {
		parts = append(parts, "This event was delivered before, so no second lane was started.\n")
	}
	if r.lane != nil {
		parts = append(parts, r.facts())
		if logins := decisions.Unmapped(r.lane.Spec); len(logins) > 0 && !r.lane.Status.Phase.Final() {
			parts = append(parts, "**This lane takes no sign-off**, unless the role sets `allowSelfSignOff`:\n", inert.Block(decisions.UnmappedAdvice(logins), ciBlockLimit))
		}
		parts = append(parts, r.requirements()...)
		for _, step := range (view.Adviser{Lane: r.lane, Target: []string{"-n", r.lane.Namespace}}).NextSteps() {
			parts = append(parts, inert.Block("# "+step.Purpose+"\n"+step.Command, ciBlockLimit))
		}
	}
	return strings.Join(parts, "\n")
}

func (r ciResult) facts() string {
	var b strings.Builder
	add := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&b, "- **%s:** %s\n", label, inert.Span(value, ciLineLimit))
		}
	}
	spec, status := r.lane.Spec, r.lane.Status
	add("Lane", r.lane.Namespace+"/"+r.lane.Name)
	add("Brief", text.FirstLine(spec.Brief))
	add("Requested for", spec.RequestedFor)
	add("Phase", string(status.Phase))
	add("Reason", view.Why(status))
	add("Revision", status.Revision)
	add("Usage", view.UsageLine(status.Usage))
	add("Branch", status.Branch)
	if pr := status.PullRequest; pr != nil {
		fmt.Fprintf(&b, "- **Pull request:** %s\n", inert.Link(pr.URL, ciLineLimit))
		add("Its state", view.PullRequestState(status))
		for _, note := range pr.Notes {
			add("Note", note)
		}
	}
	add("Commit status", commitStatus(status.CommitStatus).Text)
	return b.String()
}

// requirements gives a table, and then what went wrong.
func (r ciResult) requirements() []string {
	if len(r.lane.Status.Requirements) == 0 {
		return nil
	}
	var (
		table    strings.Builder
		failures []string
	)
	table.WriteString("| Requirement | State | Why |\n|---|---|---|\n")
	for _, req := range r.lane.Status.Requirements {
		name := inert.Span(req.Name, ciLineLimit)
		fmt.Fprintf(&table, "| %s | %s | %s |\n", name, req.State, inert.Span(req.Why, ciLineLimit))
		if e, found := laneclient.Named(req.Evidence, r.evidence); found && view.WentWrong(req) {
			failures = append(failures, fmt.Sprintf("### %s: %s\n\n%s", req.State, name, inert.Block(e.Spec.Summary, ciBlockLimit)))
		}
	}
	return append([]string{table.String()}, failures...)
}

// outputs are lines of NAME=VALUE. No value can start another line.
func (r ciResult) outputs() string {
	lane := cmp.Or(r.lane, &v1alpha1.AgentLane{})
	line := func(name, value string) string { return name + "=" + text.Line(value, ciBlockLimit) + "\n" }
	return line("outcome", string(r.outcome)) +
		line("lane", lane.Name) +
		line("revision", lane.Status.Revision) +
		line("branch", lane.Status.Branch) +
		line("pull_request", view.PullRequestURL(lane.Status))
}
