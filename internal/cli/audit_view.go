package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// recordView sums up a record whose signature has been verified.
func recordView(r *audit.Record, keyID string, color bool) string {
	p := &page{color: color}
	lane, source := r.Lane, r.Source
	var pullRequest, commitStatus string
	if pull := lane.Status.PullRequest; pull != nil {
		pullRequest = pull.URL
	}
	if s := lane.Status.CommitStatus; s != nil {
		commitStatus = fmt.Sprintf("%s: %s", s.State, s.Description)
	}
	p.table("", slices.DeleteFunc([][]cell{
		{plain("Lane:"), plain(fmt.Sprintf("%s/%s (%s)", lane.Namespace, lane.Name, lane.UID))},
		{plain("Brief:"), plain(text.Line(text.FirstLine(lane.Spec.Brief), 120))},
		{plain("Mode:"), plain(string(lane.Spec.EffectiveMode()))},
		{plain("Phase:"), verdict(lane.Status.Phase)},
		{plain("Verdict:"), recordVerdict(r)},
		{plain("Requested by:"), plain(strings.Join(r.Ledger.Requesters, ", "))},
		{plain("Repository:"), plain(source.Repository)},
		{plain("Ref:"), plain(lane.Spec.Ref)},
		{plain("Base:"), plain(source.Base)},
		{plain("Tree:"), plain(source.Tree)},
		{plain("Revision:"), plain(source.Revision)},
		{plain("Commit:"), plain(source.Commit)},
		{plain("Branch:"), plain(source.Branch)},
		{plain("Pull request:"), plain(pullRequest)},
		{plain("Commit status:"), plain(commitStatus)},
		{plain("Bundle:"), plain(string(r.Bundle))},
		{plain("Record:"), plain(fmt.Sprintf("%s (%s)", r.ID(), r.Ending))},
		{plain("Sealed:"), plain(r.Time.Format(time.RFC3339) + " with the key " + keyID)},
	}, func(row []cell) bool { return row[1].text == "" }))

	section := func(title string, head []cell, rows [][]cell) {
		if len(rows) == 0 {
			return
		}
		if head != nil {
			rows = slices.Insert(rows, 0, head)
		}
		p.heading(title)
		p.table("  ", rows)
	}
	var gaps, requirements, evidence, decisions, contracts, images, artifacts [][]cell
	for _, gap := range r.Gaps {
		gaps = append(gaps, []cell{{gap, yellow}})
	}
	for _, q := range lane.Status.Requirements {
		requirements = append(requirements, []cell{plain(q.Name), verdict(q.State), plain(q.Why)})
	}
	for _, e := range r.Evidence {
		by := e.Spec.Producer
		if by.Agent != "" {
			by.Pod = "the agent " + string(by.Agent)
		}
		evidence = append(evidence, []cell{plain(e.Spec.Revision), plain(e.Spec.Check), verdict(e.Spec.Result), plain(cmp.Or(by.User, by.Pod))})
	}
	for _, d := range r.Ledger.Entries {
		decisions = append(decisions, []cell{
			plain(d.Time.UTC().Format(time.RFC3339)), plain(d.Author), plain(string(d.Kind) + " " + d.Subject), plain(d.Revision), plain(text.Line(d.Note, 120)),
		})
	}
	for _, c := range r.Contracts {
		contracts = append(contracts, []cell{plain(c.Namespace + "/" + c.Name), plain(fmt.Sprint(c.Generation)), plain(strings.Join(c.Authors, ", "))})
	}
	for _, image := range r.Images {
		images = append(images, []cell{plain(image)})
	}
	for _, a := range r.Artifacts {
		artifacts = append(artifacts, []cell{plain(a.Name), {string(a.Digest), faint}})
	}
	section("Missing from this record", nil, gaps)
	section("Requirements", header("NAME", "STATE", "WHY"), requirements)
	section("Evidence", header("REVISION", "CHECK", "RESULT", "BY"), evidence)
	section("Decisions", header("TIME", "AUTHOR", "DECISION", "REVISION", "NOTE"), decisions)
	section("Contracts", header("NAME", "GENERATION", "AUTHORS"), contracts)
	section("Images", nil, images)
	section("Artifacts", nil, artifacts)
	return p.String()
}

// recordVerdict is what `audit verify` would conclude. The phase stays Succeeded whatever is found later.
func recordVerdict(r *audit.Record) cell {
	if err := r.Vouches(); err != nil {
		return cell{"Not passed: " + err.Error(), red}
	}
	if caveats := r.Caveats(); len(caveats) > 0 {
		return cell{"Passed, but " + strings.Join(caveats, "; "), yellow}
	}
	return verdict("Passed")
}
