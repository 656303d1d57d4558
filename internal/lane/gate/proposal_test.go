package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestThePullRequestsSettings(t *testing.T) {
	const repository = "https://git.example.com/acme/shop"
	for address, number := range map[string]string{repository + "/issues/12": "12", repository + "-other/issues/12": ""} {
		w := newWorld(t, func(lane *v1alpha1.AgentLane) {
			lane.Spec.Acceptance, lane.Spec.Context.Issue = []string{"It rounds."}, &v1alpha1.Issue{URL: address}
		}).under(withForge, func(s *v1alpha1.ContractSpec) { s.Repositories[0].Forge.PullRequest.Labels = []string{"bgu"} }).
			settle().prepare().attempt(harmless).verify()
		p := w.running(v1alpha1.StepPublish)
		got := p.Task.Publish.Proposal
		same(t, "the proposal", [][]string{{address, number}, {"It rounds."}, {"bgu"}}, [][]string{{got.Issue, got.IssueNumber}, got.Acceptance, got.Settings.Labels})

		w.truth.told = append(w.truth.told, protocol.CommitSuccess)
		w.report(p, 0, protocol.Report{Publish: &protocol.PublishReport{
			Commit: "c0ffee", PullRequest: &protocol.PullRequest{URL: pullURL, Number: 7}, Unmet: "no label bgu",
			Status: &protocol.CommitStatus{Commit: "c0ffee", State: protocol.CommitSuccess},
		}}).want(v1alpha1.PhaseSucceeded, "Published", "no label bgu")
	}
}
