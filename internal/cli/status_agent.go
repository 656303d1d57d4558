package cli

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// plan shows all of it to whoever must sign it off, and its first line otherwise.
func (v statusView) plan(p *terminal.Page) {
	plan := v.lane.Status.Plan
	if plan == nil {
		return
	}
	p.Heading(fmt.Sprintf("Plan (scenario %s, %s risk)", plan.Scenario, strings.ToLower(string(plan.Risk))))
	if !view.AwaitsPlanSignOff(v.lane.Status) {
		p.Block(quoted, text.Line(plan.Summary, noteLength))
		return
	}
	p.Block(quoted, plan.Summary)
	list := func(title string, items []string) {
		if len(items) > 0 {
			p.Block("  ", title)
			p.Block(quoted, "- "+strings.Join(items, "\n- "))
		}
	}
	list("Scope", v1alpha1.Strings(plan.Scope))
	list("Acceptance", plan.Acceptance)
	list("Evidence that it adds", plan.Evidence)
}

func tally(p *terminal.Page, title, column string, t v1alpha1.Tally) {
	var rows terminal.Rows
	for i, r := range view.Refusals(t, nil) {
		name := terminal.Plain(r.Name)
		if i == len(t.Items) { // those that the tally does not name
			name.Style = terminal.Faint
		}
		rows.Add(r.Count, name)
	}
	p.Section(fmt.Sprintf("%s (%d)", title, t.Total), rows, "COUNT", column)
}
