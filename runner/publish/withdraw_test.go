package publish

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOnlyTheLanesOwnCommitIsWithdrawn(t *testing.T) {
	s := newSite(t, forge.GitHub)
	base, work := s.sh("git rev-parse main"), s.commit("work", "main", "a", "one")
	withdraw := func(revision, after string) string {
		status, err := s.statusPod("main", work).Withdraw(t.Context(), protocol.StatusTask{
			Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}, Verdict: protocol.WantedStatus{State: protocol.CommitFailure, Description: "Cancelled"},
			Pushed: &protocol.Pushed{Branch: branch, Revision: revision, After: after},
		})
		expect.NoError(t, err)
		return status.Commit
	}
	expect.Equal(t, "with no branch", withdraw("r1", base), "")

	pushed := s.publish(s.pod("main", work), task(func(task *protocol.PublishTask) { task.Trailers += protocol.RevisionTrailer + "r1\n" })).Commit
	s.commit(branch, pushed, "b", "a person's")
	expect.Equal(t, "for another revision", withdraw("r", base), "")
	expect.Equal(t, "for a lane that continued the branch", withdraw("r1", pushed), "")
	expect.Equal(t, "below a later commit", withdraw("r1", base), pushed)
	expect.Equal(t, "the statuses", s.statuses(), []string{pushed + " success", pushed + " failure"})
}
