//go:build e2e

package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// noteTaker keeps its prompt, and reports on its brief.
const noteTaker = `echo "$LANE_BRIEF" >>notes; cp "$LANE_PROMPT_FILE" prompt; echo "I did: $LANE_BRIEF" >"$LANE_REPORT_FILE"`

func TestContinueOnPlainGit(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().Review("lead", "held").Agent(noteTaker + `; if [ "$LANE_BRIEF" = Two. ]; then touch held; else rm -f held; fi`).Apply()
	first := contract.Lane("first").Brief("One.").With(func(s *v1alpha1.LaneSpec) { s.Acceptance = []string{"It counts."} }).Create().AwaitPublished()

	// The second is cancelled before it publishes, and the first is gone by the time of the third.
	second := contract.Lane("second").Brief("Two.").With(func(s *v1alpha1.LaneSpec) { s.Continues = "first" }).Create().Await(v1alpha1.PhaseReviewing)
	second.Cancel("Not now.").Await(v1alpha1.PhaseCancelled)
	w.Kubectl("delete", "agentlane", "first")
	w.Requester.Kubectl("lane", "continue", "second", "--message=Three.", "--name=third", "--wait")

	third := contract.Lane("third").Refresh()
	expect.Alike(t, "the branch", repo.Git("log", "-1", "--format=%H %P %s", first.Status.Branch), third.Status.Commit+" "+first.Status.Commit+" Three.")
	expect.Alike(t, "the work", third.File("notes"), "One.\nTwo.\nThree.")
	expect.Contains(t, third.File("prompt"), "One.", "It counts.", "I did: Two.", "Three.")
}

func TestContinueKeepsThePullRequestOnGitea(t *testing.T) {
	w := fixture.New(t)
	gitea := w.Gitea()
	repo := gitea.Repository("shop", readme)
	contract := repo.Contract().Agent(noteTaker).Apply()
	contract.Lane("first").Brief("Add the notes").Create().AwaitPublished()
	w.Requester.Kubectl("lane", "continue", "first", "--message=Address the review comment", "--name=second", "--wait")

	var pulls []struct{ Title, Body string }
	gitea.API(http.MethodGet, repo.Path+"/pulls", nil, &pulls)
	if len(pulls) != 1 {
		t.Fatalf("got the pull requests %v, want one", pulls)
	}
	expect.Alike(t, "the title", pulls[0].Title, "Add the notes")
	expect.Contains(t, pulls[0].Body, "Original brief", "Add the notes", "Address the review comment")
}

func TestOverlappingLanesStandOnOpenPullRequestsOnGitea(t *testing.T) {
	w := fixture.New(t)
	gitea := w.Gitea()
	repo := gitea.Repository("shop", readme)
	contract := repo.Contract().Agent(`echo "$LANE_BRIEF" >>notes`).With(func(s *v1alpha1.ContractSpec) { s.Pace.Overlap = v1alpha1.OverlapQueue }).Apply()
	first := contract.Lane("first").Brief("One").Create().AwaitPublished()
	second := contract.Lane("second").Brief("Two").Create().AwaitPublished()
	expect.Alike(t, "the base", second.Status.BaseCommit, first.Status.Commit)
	expect.Alike(t, "the commit status", second.Status.CommitStatus.State, v1alpha1.CommitSuccess)
	var pull struct{ Body string }
	gitea.API(http.MethodGet, repo.Path+"/pulls/2", nil, &pull)
	expect.Contains(t, pull.Body, "Stands on", first.Status.Commit)

	gitea.API(http.MethodPatch, repo.Path+"/pulls/2", fixture.Object{"state": "closed"}, nil)
	expect.Alike(t, "the work after a pull request was closed", contract.Lane("third").Brief("Three").Create().AwaitPublished().File("notes"), "One\nThree")
}

func TestOverlappingLanesStandOnBranchesAndPassABlockedOne(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().Agent(`if [ "$LANE_BRIEF" = Ask ]; then echo "Which?" >"$LANE_QUESTION_FILE"; else echo "$LANE_BRIEF" >>notes; fi`)
	contract.Spec.Pace = v1alpha1.Pace{Overlap: v1alpha1.OverlapQueue, GiveWayAfter: fixture.Duration(5 * time.Second)}
	contract.Apply()
	first, stuck, last := contract.Lane("first").Brief("One"), contract.Lane("stuck").Brief("Ask"), contract.Lane("last").Brief("Two")
	w.Burst(first, stuck, last)
	stuck.AwaitBlocked("AgentAsked")
	expect.Alike(t, "the work", last.AwaitPublished().File("notes"), "One\nTwo")
	expect.Alike(t, "what it stands on", last.Status.StandsOn, []v1alpha1.Foundation{{Lane: "first", Branch: first.Refresh().Status.Branch, Commit: first.Status.Commit}})
}
