package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// inlineCaveats is how many fit the line of the verdict.
const inlineCaveats = 4

// recordView sums up a record whose signature has been verified.
func recordView(r *audit.Record, keyID string, color bool) string {
	p := &terminal.Page{Color: color}
	lane, source := r.Lane, r.Source
	var facts, caveats, gaps, requirements, evidence, decided, contracts, images, artifacts terminal.Rows
	facts.Fact("Lane", fmt.Sprintf("%s/%s (%s)", lane.Namespace, lane.Name, lane.UID))
	facts.Fact("Brief", text.Line(text.FirstLine(lane.Spec.Brief), noteLength))
	facts.Fact("Mode", lane.Spec.EffectiveMode())
	facts.Fact("Phase", terminal.Verdict(lane.Status.Phase))
	facts.Fact("Verdict", recordVerdict(r))
	facts.Fact("Requested by", strings.Join(r.Ledger.Requesters, ", "))
	facts.Fact("Repository", source.Repository)
	facts.Fact("Ref", lane.Spec.Ref)
	facts.Fact("Base", source.Base)
	facts.Fact("Tree", source.Tree)
	facts.Fact("Revision", source.Revision)
	facts.Fact("Commit", source.Commit)
	facts.Fact("Branch", source.Branch)
	if pull := lane.Status.PullRequest; pull != nil {
		facts.Fact("Pull request", pull.URL)
		facts.Fact("Merge commit", source.MergeCommit)
		facts.Fact("Merged by", pull.MergedBy)
	}
	if s := lane.Status.CommitStatus; s != nil {
		facts.Fact("Commit status", fmt.Sprintf("%s: %s", s.State, s.Description))
	}
	facts.Fact("Bundle", r.Bundle)
	facts.Fact("Record", fmt.Sprintf("%s (%s)", r.ID(), r.Ending))
	facts.Fact("Sealed", r.Time.Format(time.RFC3339)+" with the key "+keyID)
	p.Table("", facts)

	if len(r.Outcome.Caveats) > inlineCaveats {
		for _, caveat := range r.Outcome.Caveats {
			caveats.Add(terminal.Styled(caveat, terminal.Yellow))
		}
	}
	for _, gap := range r.Gaps {
		gaps.Add(terminal.Styled(gap, terminal.Yellow))
	}
	for _, q := range lane.Status.Requirements {
		requirements.Add(q.Name, terminal.Verdict(q.State), q.Why)
	}
	for _, e := range r.Evidence {
		by := e.Spec.Producer
		if by.Agent != "" {
			by.Pod = "the agent " + string(by.Agent)
		}
		evidence.Add(e.Spec.Revision, e.Spec.Check, terminal.Verdict(e.Spec.Result), cmp.Or(by.User, by.Pod)+carried(r.Ledger, e.Spec))
	}
	for _, d := range r.Ledger.Entries {
		if d.Forge != nil {
			d.Author += " (" + d.Forge.Login + " on the forge)"
		}
		decided.Add(d.Time.UTC().Format(time.RFC3339), d.Author, string(d.Kind)+" "+d.Subject, d.Revision, text.Line(d.Note, noteLength))
	}
	for _, c := range r.Contracts {
		contracts.Add(c.Namespace+"/"+c.Name, c.Generation, strings.Join(c.Authors, ", "))
	}
	for _, image := range r.Images {
		images.Add(image)
	}
	for _, a := range r.Artifacts {
		artifacts.Add(a.Name, terminal.Styled(a.Digest, terminal.Faint))
	}
	p.Section("Caveats", caveats)
	p.Section("Missing from this record", gaps)
	p.Section("Requirements", requirements, "NAME", "STATE", "WHY")
	p.Section("Evidence", evidence, "REVISION", "CHECK", "RESULT", "BY")
	p.Section("Decisions", decided, "TIME", "AUTHOR", "DECISION", "REVISION", "NOTE")
	p.Section("Contracts", contracts, "NAME", "GENERATION", "AUTHORS")
	p.Section("Images", images)
	p.Section("Artifacts", artifacts)
	return p.String()
}

// carried marks a sign-off that its author gave for an earlier revision, which had the same patch.
func carried(ledger decisions.Ledger, e v1alpha1.EvidenceSpec) string {
	signed := func(d decisions.Entry) bool {
		return d.Kind == decisions.SignOff && "signoff/"+d.Subject == e.Check && d.Author == e.Producer.User
	}
	if e.Result != v1alpha1.ResultPassed || !slices.ContainsFunc(ledger.Entries, signed) ||
		slices.ContainsFunc(ledger.Entries, func(d decisions.Entry) bool { return signed(d) && d.Revision == e.Revision }) {
		return ""
	}
	return ", carried over a rebase"
}

// recordVerdict is what `audit verify` would conclude. The phase stays Succeeded whatever is found later.
func recordVerdict(r *audit.Record) terminal.Cell {
	if err := r.Vouches(); err != nil {
		return terminal.Styled("Not passed: "+err.Error(), terminal.Red)
	}
	switch caveats := r.Outcome.Caveats; {
	case len(caveats) > inlineCaveats:
		return terminal.Styled("Passed, but with the "+text.Count(len(caveats), "caveat")+" below", terminal.Yellow)
	case len(caveats) > 0:
		return terminal.Styled("Passed, but "+strings.Join(caveats, "; "), terminal.Yellow)
	}
	return terminal.Verdict("Passed")
}
