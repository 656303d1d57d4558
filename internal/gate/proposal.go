package gate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// proposal is what the lane's pull request tells. It is nil for plain git.
func (d *decider) proposal() *protocol.Proposal {
	if d.terms.Repository.Forge == nil {
		return nil
	}
	p := &protocol.Proposal{Verdict: d.spell(v1alpha1.CommitSuccess), Brief: d.Lane.Spec.Brief, Cost: cost(d.status.Attempts, d.status.Usage)}
	for _, r := range d.status.Requirements {
		if !applies(r) && r.Type == v1alpha1.EvidenceSignOff {
			continue
		}
		s := protocol.Standing{Name: r.Name, State: string(r.State), Detail: r.Why}
		if e, ok := d.evidence[r.Evidence]; ok {
			headline, _, _ := strings.Cut(e.Spec.Summary, "\n")
			s.Detail, s.By = cmp.Or(headline, r.Why), producer(e)
		}
		s.Detail = text.Line(s.Detail, 512)
		p.Requirements = append(p.Requirements, s)
	}
	return p
}

func cost(attempts int32, u v1alpha1.Usage) string {
	parts := []string{text.Count(int(attempts), "attempt"), fmt.Sprint(time.Duration(u.Seconds)*time.Second, " of running time")}
	if u.Requests > 0 {
		parts = append(parts, text.Count(int(u.Requests), "model request"), fmt.Sprintf("%d tokens in and %d out", u.InputTokens, u.OutputTokens))
	}
	if u.Cost.Micros() > 0 {
		parts = append(parts, string(u.Cost)+" at the contract's prices")
	}
	return strings.Join(parts, ", ") + "."
}

func (d *decider) concludePublish(report protocol.PublishReport) {
	d.status.Branch, d.status.Commit = cmp.Or(report.Branch, d.branch()), report.Commit
	message := fmt.Sprintf("pushed revision %s to %s", d.status.Revision, d.status.Branch)
	if pull := report.PullRequest; pull != nil {
		d.status.PullRequest = &v1alpha1.PullRequest{URL: text.Line(pull.URL, 1024), Number: pull.Number}
		message += " and proposed it in " + d.status.PullRequest.URL
	}
	if report.Status != nil {
		d.books.Verdict = v1alpha1.CommitSuccess
		d.keepStatus(*report.Status)
	}
	d.closeRun(v1alpha1.OutcomeCompleted, message)
	d.end(v1alpha1.PhaseSucceeded, "Published", message+d.caveat())
}
