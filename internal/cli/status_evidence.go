package cli

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func (v statusView) requirements(p *page) {
	status := v.lane.Status
	if len(status.Requirements) == 0 {
		return
	}
	title := "Requirements"
	if status.Evidence != "" {
		title += " (" + status.Evidence + " met)"
	}
	rows := [][]cell{header("NAME", "STATE", "WHY")}
	for _, r := range status.Requirements {
		rows = append(rows, []cell{plain(r.Name), verdict(r.State), plain(r.Why)})
	}
	p.heading(title)
	p.table("  ", rows)
}

func (v statusView) evidenceNamed(name string) (v1alpha1.EvidenceSpec, bool) {
	i := slices.IndexFunc(v.evidence, func(e v1alpha1.Evidence) bool { return e.Name == name })
	if i < 0 {
		return v1alpha1.EvidenceSpec{}, false
	}
	return v.evidence[i].Spec, true
}

// origins lists the results that no pod of this revision gave.
func (v statusView) origins(p *page) {
	var rows [][]cell
	for _, r := range v.lane.Status.Requirements {
		switch e, _ := v.evidenceNamed(r.Evidence); {
		case r.State != v1alpha1.StatePassed && r.State != v1alpha1.StateFailed:
		case e.ReusedFrom != "":
			rows = append(rows, []cell{plain(r.Name), plain("reused from Evidence " + e.ReusedFrom + ", whose inputs are the same")})
		case e.Type == v1alpha1.EvidenceExternal:
			rows = append(rows, []cell{plain(r.Name), plain("attested by " + e.Producer.User)})
		}
	}
	if v.evidenceErr != nil {
		rows = [][]cell{{plain("Unknown: " + v.evidenceErr.Error())}}
	}
	if len(rows) > 0 {
		p.heading("Reused or attested")
		p.table("  ", rows)
	}
}

func (v statusView) bypasses(p *page) {
	status := v.lane.Status
	record, _ := decisions.Of(v.lane) // the list of decisions says why there is none
	rows := [][]cell{header("CHECK", "BY", "REASON")}
	for _, r := range status.Requirements {
		for _, e := range slices.Backward(record.Entries) {
			if view.Bypassed(r) && e.Kind == decisions.Bypass && e.Subject == r.Name && e.Revision == status.Revision {
				rows = append(rows, []cell{plain(r.Name), plain(e.Author), plain(text.Line(e.Note, noteLength))})
				break
			}
		}
	}
	if len(rows) > 1 {
		p.heading("Bypassed")
		p.table("  ", rows)
		p.block("  ", "A bypass proves nothing. Verify afterwards with `kubectl lane verify`, which also works once the lane has succeeded.")
	}
}

func (v statusView) failures(p *page) {
	for _, r := range v.lane.Status.Requirements {
		if !view.WentWrong(r) {
			continue
		}
		p.heading(fmt.Sprintf("%s: %s (Evidence %s)", r.State, r.Name, r.Evidence))
		switch e, exists := v.evidenceNamed(r.Evidence); {
		case v.evidenceErr != nil:
			p.block("  ", "The Evidence cannot be read: "+v.evidenceErr.Error())
		case !exists:
			p.block("  ", "The Evidence no longer exists.")
		default:
			p.block(quoted, e.Summary)
		}
	}
}
