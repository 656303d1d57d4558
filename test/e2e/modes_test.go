//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestReadOnlyAndScratchLanesPublishNothing(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().Review("lead").Check("test", `false`).Agent(`
		echo "The README says: $(cat README.md)" >"$LANE_REPORT_FILE"
		if [ "$LANE_BRIEF" != Look. ]; then echo idea >idea.txt; fi`).Apply()
	reader := contract.Lane("reader").Mode(v1alpha1.ModeReadOnly).Brief("Look.").Create()
	writer := contract.Lane("writer").Mode(v1alpha1.ModeReadOnly).Create()
	scratch := contract.Lane("scratch").Mode(v1alpha1.ModeScratch).Create()
	dependent := contract.Lane("dependent").DependsOn(writer.Name).Create()

	reader.AwaitReason("Reported").ExpectStatus([]fixture.Row{
		{Name: "policy", State: v1alpha1.StatePassed},
		{Name: "test", State: v1alpha1.StateSkipped, Why: "read-only"},
		{Name: "scan/report", State: v1alpha1.StatePassed},
	}...)
	expect.Alike(t, "the phase", reader.Status.Phase, v1alpha1.PhaseSucceeded)
	expect.Contains(t, reader.Logs("--report"), "The README says: A project.")

	expect.Contains(t, writer.Await(v1alpha1.PhaseFailed).ExpectResults("policy", failed)[0].Spec.Summary, "idea.txt")
	expect.Alike(t, "runs of a lane whose dependency failed", dependent.AwaitBlocked("DependencyFailed", writer.Name).Runs(), "")

	scratch.AwaitReason("NotPublished").ExpectStatus([]fixture.Row{
		{Name: "policy", State: v1alpha1.StatePassed},
		{Name: "test", State: v1alpha1.StateSkipped, Why: "scratch"},
	}...)
	expect.Alike(t, "the phase", scratch.Status.Phase, v1alpha1.PhaseSucceeded)
	expect.Contains(t, scratch.Diff(), "+idea")
	expect.Alike(t, "branches", repo.Branches(), []string{"main"})
}

func TestALaneWithNoBriefOnlyVerifiesABranch(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	head := repo.Commit("good", fixture.Files{"app.txt": "fine\n"})
	repo.Commit("bad", fixture.Files{"src/legacy/login": "edited\n"})
	repo.Commit("bad", fixture.Files{"app.txt": "fine\n"})
	contract := repo.Contract().Forbid(frozenLegacy).Check("test", `grep fine app.txt`).
		With(func(s *v1alpha1.ContractSpec) { s.Agents = nil }).Apply()
	good, bad := contract.Lane("good").Brief("").Head("good").Create(), contract.Lane("bad").Brief("").Head("bad").Create()

	good.Await(v1alpha1.PhaseSucceeded).ExpectResults("test", passed)
	expect.Alike(t, "runs", good.Runs(), "prepare verify")
	expect.Alike(t, "the verified commit", good.Status.HeadCommit, head)

	// The fault is not in the branch's last commit.
	expect.Contains(t, bad.Await(v1alpha1.PhaseFailed).ExpectResults("policy", failed)[0].Spec.Summary, "src/legacy/login")
	expect.Alike(t, "branches", repo.Branches(), []string{"bad", "good", "main"})
}

func TestALaneContinuesABranchAndIsRebased(t *testing.T) {
	w := fixture.New(t)
	lead := w.Reviewer("lead")
	repo := w.Repository(fixture.Files{"greeting": "hello\n"})
	repo.Commit("earlier", fixture.Files{"greeting": "hello there\n"})
	lane := repo.Contract().Review("lead").Review("security").AgentByAttempt(
		`cp greeting seen`,
		`grep -A2 conflicts "$LANE_PROMPT_FILE" >told`,
		`grep '^<<<<<<<' greeting && echo 'good day there' >greeting`,
	).Apply().Lane("rebased").Head("earlier").Create().Await(v1alpha1.PhaseReviewing)
	expect.Contains(t, lane.Diff(), "-hello\n+hello there\n", "+++ b/seen")
	expect.NoError(t, lane.SignOff(lead, "lead"))

	moved := repo.Commit("main", fixture.Files{"other": "news\n"})
	expect.NoError(t, lane.Annotate(w.Requester, v1alpha1.AnnotationRebase, "1"))
	lane.Until("review on the new base", func() bool { return lane.Status.BaseCommit == moved && lane.Why().Reason == "AwaitingSignOff" })
	expect.Alike(t, "runs after a clean rebase", lane.Runs(), "prepare agent verify prepare verify")
	expect.Alike(t, "the wait", lane.Status.WaitingFor, "sign-off by lead, security")

	// The agent's first answer to the conflict leaves the markers in.
	moved = repo.Commit("main", fixture.Files{"greeting": "good day\n"})
	expect.NoError(t, lane.Annotate(w.Requester, v1alpha1.AnnotationRebase, "2"))
	lane.Until("review on the new base", func() bool { return lane.Status.BaseCommit == moved && lane.Why().Reason == "AwaitingSignOff" })
	expect.Contains(t, lane.ExpectResults("policy", passed, passed, failed, passed)[2].Spec.Summary, "greeting", "conflict")

	expect.NoError(t, lane.SignOff(lead, "lead"))
	expect.NoError(t, lane.SignOff(w.Reviewer("security"), "security"))
	lane.AwaitPublished()
	expect.Contains(t, lane.File("told"), "- greeting")
	expect.Alike(t, "the files", []string{lane.File("greeting"), lane.File("seen"), lane.File("other")}, []string{"good day there", "hello there", "news"})
}
