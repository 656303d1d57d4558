package publish

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAnUnknownLabelOrReviewerStopsNothing(t *testing.T) {
	s := newSite(t, forge.Gitea)
	report := s.publish(s.pod("main", s.commit("work", "main", "a", "1")), task(func(task *protocol.PublishTask) {
		task.Proposal.Settings = shared.PullRequestSettings{Labels: []string{"bgu"}, Reviewers: []string{"nobody"}, Draft: true}
	}))
	expect.Contains(t, report.Unmet, "no label bgu", "nobody was not asked")
	expect.Equal(t, "the statuses", s.statuses(), []string{report.Commit + " success"})
	expect.Equal(t, "the title", s.state().Pulls[0].Title, "WIP: Fix it")
}
