package cli

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func (v statusView) requirements(p *terminal.Page) {
	status := v.lane.Status
	title := "Requirements"
	if status.Evidence != "" {
		title += " (" + status.Evidence + " met)"
	}
	var rows terminal.Rows
	moved := view.MovedIn(status, v.evidence)
	for _, r := range status.Requirements {
		state := terminal.Verdict(r.State)
		if r.State == v1alpha1.StatePassed && moved.From(r.Name) {
			state = terminal.Styled("Passed, flagged", terminal.Yellow)
		}
		rows.Add(r.Name, state, r.Why)
	}
	p.Section(title, rows, "NAME", "STATE", "WHY")
}

// moved lists how the revision alters its tests or what its checks run.
func (v statusView) moved(p *terminal.Page) {
	findings := view.MovedIn(v.lane.Status, v.evidence)
	if len(findings) > 0 {
		p.Heading(view.MovedTitle)
	}
	for _, f := range findings {
		p.Block("  ", "Found by "+f.Requirement+":")
		var rows terminal.Rows
		for _, m := range f.Moved {
			rows.Add(terminal.Styled(m.Safeguard, terminal.Yellow), m)
		}
		p.Table("    ", rows)
		p.Block("  "+quoted, f.Diff)
		if f.Diff != "" || f.Full() {
			p.Block("    ", "In full: "+view.Adviser{Lane: v.lane, Target: v.target}.Plugin("logs", "--check", f.Requirement))
		}
	}
}

// origins lists the results that no pod of this revision gave.
func (v statusView) origins(p *terminal.Page) {
	var rows terminal.Rows
	for _, r := range v.lane.Status.Requirements {
		switch e, _ := laneclient.Named(r.Evidence, v.evidence); {
		case r.State != v1alpha1.StatePassed && r.State != v1alpha1.StateFailed:
		case e.Spec.ReusedFrom != "":
			rows.Add(r.Name, "reused from Evidence "+e.Spec.ReusedFrom+", whose inputs are the same")
		case e.Spec.Type == v1alpha1.EvidenceExternal:
			rows.Add(r.Name, "attested by "+e.Spec.Producer.User)
		}
	}
	if v.evidenceErr != nil {
		rows = [][]terminal.Cell{{terminal.Plain("Unknown: " + v.evidenceErr.Error())}}
	}
	p.Section("Reused or attested", rows)
}

func (v statusView) bypasses(p *terminal.Page) {
	status := v.lane.Status
	record, _ := decisions.Of(v.lane) // the list of decisions says why there is none
	var rows terminal.Rows
	for _, r := range status.Requirements {
		for _, e := range slices.Backward(record.Entries) {
			if view.Bypassed(r) && e.Kind == decisions.Bypass && e.Subject == r.Name && e.Revision == status.Revision {
				rows.Add(r.Name, e.Author, text.Line(e.Note, noteLength))
				break
			}
		}
	}
	if p.Section("Bypassed", rows, "CHECK", "BY", "REASON"); len(rows) > 0 {
		p.Block("  ", "A bypass proves nothing. Verify afterwards with `kubectl lane verify`, which also works once the lane has succeeded.")
	}
}

func (v statusView) failures(p *terminal.Page) {
	for _, r := range v.lane.Status.Requirements {
		if !view.WentWrong(r) {
			continue
		}
		p.Heading(fmt.Sprintf("%s: %s (Evidence %s)", r.State, r.Name, r.Evidence))
		switch e, exists := laneclient.Named(r.Evidence, v.evidence); {
		case v.evidenceErr != nil:
			p.Block("  ", "The Evidence cannot be read: "+v.evidenceErr.Error())
		case !exists:
			p.Block("  ", "The Evidence no longer exists.")
		default:
			p.Block(quoted, e.Spec.Summary)
		}
	}
}
