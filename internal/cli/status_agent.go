package cli

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// plan shows all of it to whoever must sign it off, and its first line otherwise.
func (v statusView) plan(p *page) {
	plan := v.lane.Status.Plan
	if plan == nil {
		return
	}
	p.heading(fmt.Sprintf("Plan (scenario %s, %s risk)", plan.Scenario, strings.ToLower(string(plan.Risk))))
	if !view.AwaitsPlanSignOff(v.lane.Status) {
		p.block(quoted, text.Line(plan.Summary, noteLength))
		return
	}
	p.block(quoted, plan.Summary)
	list := func(title string, items []string) {
		if len(items) > 0 {
			p.block("  ", title)
			p.block(quoted, "- "+strings.Join(items, "\n- "))
		}
	}
	list("Scope", v1alpha1.Strings(plan.Scope))
	list("Acceptance", plan.Acceptance)
	list("Evidence that it adds", plan.Evidence)
}

func (v statusView) diagnosis(p *page) {
	status := v.lane.Status
	if diagnosis := status.Diagnosis; diagnosis != "" && status.Phase != v1alpha1.PhaseSucceeded {
		p.heading("The agent's diagnosis")
		p.block(quoted, diagnosis)
	}
}

func (v statusView) question(p *page) {
	if question := v.lane.Status.Question; question != "" {
		p.heading("The agent asks")
		p.block(quoted, question)
	}
}
