package cli

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func (v statusView) requirements(p *terminal.Page) {
	status := v.lane.Status
	if len(status.Requirements) == 0 {
		return
	}
	title := "Requirements"
	if status.Evidence != "" {
		title += " (" + status.Evidence + " met)"
	}
	rows := [][]terminal.Cell{terminal.Header("NAME", "STATE", "WHY")}
	for _, r := range status.Requirements {
		rows = append(rows, []terminal.Cell{terminal.Plain(r.Name), terminal.Verdict(r.State), terminal.Plain(r.Why)})
	}
	p.Heading(title)
	p.Table("  ", rows)
}

func (v statusView) evidenceNamed(name string) (v1alpha1.EvidenceSpec, bool) {
	i := slices.IndexFunc(v.evidence, func(e v1alpha1.Evidence) bool { return e.Name == name })
	if i < 0 {
		return v1alpha1.EvidenceSpec{}, false
	}
	return v.evidence[i].Spec, true
}

// origins lists the results that no pod of this revision gave.
func (v statusView) origins(p *terminal.Page) {
	var rows [][]terminal.Cell
	for _, r := range v.lane.Status.Requirements {
		switch e, _ := v.evidenceNamed(r.Evidence); {
		case r.State != v1alpha1.StatePassed && r.State != v1alpha1.StateFailed:
		case e.ReusedFrom != "":
			rows = append(rows, []terminal.Cell{terminal.Plain(r.Name), terminal.Plain("reused from Evidence " + e.ReusedFrom + ", whose inputs are the same")})
		case e.Type == v1alpha1.EvidenceExternal:
			rows = append(rows, []terminal.Cell{terminal.Plain(r.Name), terminal.Plain("attested by " + e.Producer.User)})
		}
	}
	if v.evidenceErr != nil {
		rows = [][]terminal.Cell{{terminal.Plain("Unknown: " + v.evidenceErr.Error())}}
	}
	if len(rows) > 0 {
		p.Heading("Reused or attested")
		p.Table("  ", rows)
	}
}

func (v statusView) bypasses(p *terminal.Page) {
	status := v.lane.Status
	record, _ := decisions.Of(v.lane) // the list of decisions says why there is none
	rows := [][]terminal.Cell{terminal.Header("CHECK", "BY", "REASON")}
	for _, r := range status.Requirements {
		for _, e := range slices.Backward(record.Entries) {
			if view.Bypassed(r) && e.Kind == decisions.Bypass && e.Subject == r.Name && e.Revision == status.Revision {
				rows = append(rows, []terminal.Cell{terminal.Plain(r.Name), terminal.Plain(e.Author), terminal.Plain(text.Line(e.Note, noteLength))})
				break
			}
		}
	}
	if len(rows) > 1 {
		p.Heading("Bypassed")
		p.Table("  ", rows)
		p.Block("  ", "A bypass proves nothing. Verify afterwards with `kubectl lane verify`, which also works once the lane has succeeded.")
	}
}

func (v statusView) failures(p *terminal.Page) {
	for _, r := range v.lane.Status.Requirements {
		if !view.WentWrong(r) {
			continue
		}
		p.Heading(fmt.Sprintf("%s: %s (Evidence %s)", r.State, r.Name, r.Evidence))
		switch e, exists := v.evidenceNamed(r.Evidence); {
		case v.evidenceErr != nil:
			p.Block("  ", "The Evidence cannot be read: "+v.evidenceErr.Error())
		case !exists:
			p.Block("  ", "The Evidence no longer exists.")
		default:
			p.Block(quoted, e.Summary)
		}
	}
}
