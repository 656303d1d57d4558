package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// proposal is what the lane's pull request tells. It is nil for plain git.
func proposal(l *state.Lane) *protocol.Proposal {
	f := l.Terms.Repository.Forge
	if f == nil {
		return nil
	}
	p := &protocol.Proposal{Verdict: spell(l, v1alpha1.CommitSuccess), Brief: l.Spec.Brief, Cost: view.CostSentence(l.Status.Attempts, l.Status.Usage)}
	p.Acceptance, p.Settings = l.Spec.Acceptance, f.PullRequest
	if issue := l.Spec.Context.Issue; issue != nil {
		p.Issue, p.IssueNumber = issue.URL, forge.OwnIssue(forge.Kind(f.Type), l.Terms.Repository.URL, f.URL, issue.URL)
	}
	for _, r := range l.Status.Requirements {
		if !requirements.Applies(r) && r.Type == v1alpha1.EvidenceSignOff {
			continue
		}
		s := protocol.Standing{Name: r.Name, State: string(r.State), Detail: r.Why}
		// A stale result says nothing of this revision.
		if e, ok := l.Evidence[r.Evidence]; ok && (requirements.Met(r) || requirements.Failed(r)) {
			headline, _, _ := strings.Cut(e.Spec.Summary, "\n")
			s.Detail, s.By = cmp.Or(headline, r.Why), view.Producer(e.Spec)
		}
		s.Detail = text.Line(s.Detail, 512)
		p.Requirements = append(p.Requirements, s)
	}
	p.Story = story(l)
	moved := findings(l)
	p.Moved = moved.Clauses(shownMoved)
	for _, found := range moved {
		// Two checks may run the same tests.
		if !strings.Contains(p.MovedDiff, found.Diff) {
			p.MovedDiff = text.Head(p.MovedDiff+found.Diff+"\n", protocol.MaxSummarySize)
		}
	}
	return p
}

// shownMoved is how many things that moved a pull request or a prompt lists.
const shownMoved = 32

func findings(l *state.Lane) view.Findings {
	var evidence []v1alpha1.Evidence
	for _, r := range l.Status.Requirements {
		if e, ok := l.Evidence[r.Evidence]; ok {
			evidence = append(evidence, *e)
		}
	}
	return view.MovedIn(*l.Status, evidence)
}

// trailers say how each requirement was met, or that it was skipped.
func trailers(l *state.Lane) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Lanekeeper-Lane: %s/%s\n%s%s\n", l.Stored.Namespace, l.Stored.Name, protocol.RevisionTrailer, l.Status.Revision)
	context := l.Status.Context
	if context.Bundle != nil {
		fmt.Fprintf(&b, "Lanekeeper-Context: %s\n", context.Bundle.Digest)
	}
	for _, id := range slices.Concat(context.Cited, context.Used) {
		if !glob.Match([]string{protocol.DraftsGlob}, id) { // drafts are in the commit itself
			fmt.Fprintf(&b, "Lanekeeper-Used: %s\n", text.Line(id, 128))
		}
	}
	for _, r := range l.Status.Requirements {
		if !requirements.Applies(r) && r.Type == v1alpha1.EvidenceSignOff {
			continue
		}
		fmt.Fprintf(&b, "Lanekeeper-%s: %s", r.State, r.Name)
		if e, ok := l.Evidence[r.Evidence]; ok && view.Producer(e.Spec) != "" {
			b.WriteString(" by " + view.Producer(e.Spec))
		}
		if r.State == v1alpha1.StateBypassed {
			b.WriteString("; " + decisions.BypassReminder)
		}
		b.WriteString("\n")
	}
	return b.String()
}
