package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// recordView sums up a record whose signature has been verified.
func recordView(r *audit.Record, keyID string, color bool) string {
	p := &terminal.Page{Color: color}
	lane, source := r.Lane, r.Source
	var pullRequest, commitStatus string
	if pull := lane.Status.PullRequest; pull != nil {
		pullRequest = pull.URL
	}
	if s := lane.Status.CommitStatus; s != nil {
		commitStatus = fmt.Sprintf("%s: %s", s.State, s.Description)
	}
	p.Table("", slices.DeleteFunc([][]terminal.Cell{
		{terminal.Plain("Lane:"), terminal.Plain(fmt.Sprintf("%s/%s (%s)", lane.Namespace, lane.Name, lane.UID))},
		{terminal.Plain("Brief:"), terminal.Plain(text.Line(text.FirstLine(lane.Spec.Brief), 120))},
		{terminal.Plain("Mode:"), terminal.Plain(string(lane.Spec.EffectiveMode()))},
		{terminal.Plain("Phase:"), terminal.Verdict(lane.Status.Phase)},
		{terminal.Plain("Verdict:"), recordVerdict(r)},
		{terminal.Plain("Requested by:"), terminal.Plain(strings.Join(r.Ledger.Requesters, ", "))},
		{terminal.Plain("Repository:"), terminal.Plain(source.Repository)},
		{terminal.Plain("Ref:"), terminal.Plain(lane.Spec.Ref)},
		{terminal.Plain("Base:"), terminal.Plain(source.Base)},
		{terminal.Plain("Tree:"), terminal.Plain(source.Tree)},
		{terminal.Plain("Revision:"), terminal.Plain(source.Revision)},
		{terminal.Plain("Commit:"), terminal.Plain(source.Commit)},
		{terminal.Plain("Branch:"), terminal.Plain(source.Branch)},
		{terminal.Plain("Pull request:"), terminal.Plain(pullRequest)},
		{terminal.Plain("Commit status:"), terminal.Plain(commitStatus)},
		{terminal.Plain("Bundle:"), terminal.Plain(r.Bundle)},
		{terminal.Plain("Record:"), terminal.Plain(fmt.Sprintf("%s (%s)", r.ID(), r.Ending))},
		{terminal.Plain("Sealed:"), terminal.Plain(r.Time.Format(time.RFC3339) + " with the key " + keyID)},
	}, func(row []terminal.Cell) bool { return row[1].Text == "" }))

	section := func(title string, head []terminal.Cell, rows [][]terminal.Cell) {
		if len(rows) == 0 {
			return
		}
		if head != nil {
			rows = slices.Insert(rows, 0, head)
		}
		p.Heading(title)
		p.Table("  ", rows)
	}
	var gaps, requirements, evidence, decisions, contracts, images, artifacts [][]terminal.Cell
	for _, gap := range r.Gaps {
		gaps = append(gaps, []terminal.Cell{terminal.Styled(gap, terminal.Yellow)})
	}
	for _, q := range lane.Status.Requirements {
		requirements = append(requirements, []terminal.Cell{terminal.Plain(q.Name), terminal.Verdict(q.State), terminal.Plain(q.Why)})
	}
	for _, e := range r.Evidence {
		by := e.Spec.Producer
		if by.Agent != "" {
			by.Pod = "the agent " + string(by.Agent)
		}
		evidence = append(evidence, []terminal.Cell{terminal.Plain(e.Spec.Revision), terminal.Plain(e.Spec.Check), terminal.Verdict(e.Spec.Result), terminal.Plain(cmp.Or(by.User, by.Pod))})
	}
	for _, d := range r.Ledger.Entries {
		decisions = append(decisions, []terminal.Cell{
			terminal.Plain(d.Time.UTC().Format(time.RFC3339)), terminal.Plain(d.Author), terminal.Plain(string(d.Kind) + " " + d.Subject), terminal.Plain(d.Revision), terminal.Plain(text.Line(d.Note, 120)),
		})
	}
	for _, c := range r.Contracts {
		contracts = append(contracts, []terminal.Cell{terminal.Plain(c.Namespace + "/" + c.Name), terminal.Plain(fmt.Sprint(c.Generation)), terminal.Plain(strings.Join(c.Authors, ", "))})
	}
	for _, image := range r.Images {
		images = append(images, []terminal.Cell{terminal.Plain(image)})
	}
	for _, a := range r.Artifacts {
		artifacts = append(artifacts, []terminal.Cell{terminal.Plain(a.Name), terminal.Styled(a.Digest, terminal.Faint)})
	}
	section("Missing from this record", nil, gaps)
	section("Requirements", terminal.Header("NAME", "STATE", "WHY"), requirements)
	section("Evidence", terminal.Header("REVISION", "CHECK", "RESULT", "BY"), evidence)
	section("Decisions", terminal.Header("TIME", "AUTHOR", "DECISION", "REVISION", "NOTE"), decisions)
	section("Contracts", terminal.Header("NAME", "GENERATION", "AUTHORS"), contracts)
	section("Images", nil, images)
	section("Artifacts", nil, artifacts)
	return p.String()
}

// recordVerdict is what `audit verify` would conclude. The phase stays Succeeded whatever is found later.
func recordVerdict(r *audit.Record) terminal.Cell {
	if err := r.Vouches(); err != nil {
		return terminal.Styled("Not passed: "+err.Error(), terminal.Red)
	}
	if caveats := r.Caveats(); len(caveats) > 0 {
		return terminal.Styled("Passed, but "+strings.Join(caveats, "; "), terminal.Yellow)
	}
	return terminal.Verdict("Passed")
}
