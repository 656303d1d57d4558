//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func TestALaneStartsFromWhatItsDependenciesVerified(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	theirs := repo.Commit("theirs", fixture.Files{"theirs.txt": "A person's work.\n"})
	contract := repo.Contract().Review("lead", "first.txt").Agent(`seen=$(echo *); echo "$seen" >"$LANE_BRIEF.txt"`).Apply()
	lane := func(name string, after ...string) *fixture.Lane {
		return contract.Lane(name).Brief(name).DependsOn(after...)
	}
	merged := lane("merged", "second", "beside").Create().AwaitReason("DependencyMissing")
	expect.Error(t, lane("second", "merged").CreateAs(w.Requester), "cycle")
	first, second := lane("first").Create(), lane("second", "first").Create()
	lane("beside").Brief("").Head("theirs").Create()

	first.Await(v1alpha1.PhaseReviewing)
	expect.Alike(t, "runs while the dependency is in review", second.AwaitReason("AwaitingDependency", "first").Runs(), "")
	expect.NoError(t, first.SignOff(w.Reviewer("lead"), "lead"))
	first.AwaitPublished()
	expect.Alike(t, "the base after one dependency", second.AwaitPublished().Status.BaseCommit, first.Status.Commit)

	merged.AwaitPublished()
	expect.Alike(t, "what the agent saw after two", merged.File("merged.txt"), "README.md first.txt second.txt theirs.txt")
	expect.Contains(t, repo.Git("log", "-1", "--format=%P", merged.Status.BaseCommit), second.Status.Commit, theirs)
}

// This test restarts the manager, so it does not run beside others.
func TestABurstIsServedInOrderWithinItsLimitsAcrossARestart(t *testing.T) {
	w := fixture.Serial(t)
	contract := w.Repository(readme).Contract().Review("lead").Agent(`if [ "$LANE_BRIEF" = Pause. ]; then` + fixture.Pause + `fi; touch done`)
	contract.Spec.Pace = v1alpha1.Pace{MaxActive: 1, MaxAwaitingReview: 2}
	contract.Apply()
	// Their names sort the other way.
	lanes := []*fixture.Lane{contract.Lane("d").Brief("Pause."), contract.Lane("c"), contract.Lane("b"), contract.Lane("a")}
	w.Burst(lanes...)
	expectQueued := func(reason string, waiting ...*fixture.Lane) {
		t.Helper()
		for _, lane := range waiting {
			expect.Alike(t, "runs reserved for lane "+lane.Name, lane.AwaitReason(reason).Status.Sequence, 0)
		}
	}

	lanes[0].AwaitPaused()
	expectQueued("Queued", lanes[1])
	w.RestartManager()
	lanes[0].Resume().Await(v1alpha1.PhaseReviewing)
	lanes[1].Await(v1alpha1.PhaseReviewing)
	expectQueued("ReviewQueueFull", lanes[2:]...)

	lanes[0].Cancel("It makes room for one.")
	lanes[2].Await(v1alpha1.PhaseReviewing)
	expectQueued("ReviewQueueFull", lanes[3])
	for i, lane := range lanes[1:3] {
		ahead := lanes[i].Status.History
		if started, freed := lane.Status.History[0].StartTime, ahead[len(ahead)-1].EndTime; started.Before(freed) {
			t.Errorf("lane %s started at %s, but lane %s ran until %s", lane.Name, started, lanes[i].Name, freed)
		}
	}
}

func TestLanesWhoseScopesOverlapTakeTurns(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Agent(fixture.Pause)
	contract.Spec.Pace.Overlap = v1alpha1.OverlapQueue
	contract.Apply()
	wide, narrow, apart := contract.Lane("wide").Scope("src/**"), contract.Lane("narrow").Scope("src/cart/*.js"), contract.Lane("apart").Scope("docs/**")
	w.Burst(wide, narrow, apart)

	wide.Await(v1alpha1.PhaseActing)
	apart.Await(v1alpha1.PhaseActing).Cancel("It did not have to wait.")
	expect.Alike(t, "runs", narrow.AwaitReason("ScopeOverlaps", "lane wide").Runs(), "")
	wide.Cancel("It makes way.")
	narrow.Await(v1alpha1.PhaseActing)
}

func TestDailyCostHoldsLanesUntilItIsRaised(t *testing.T) {
	w := fixture.New(t)
	// The day's spend must not start again in the middle.
	if left := time.Until(time.Now().Truncate(24 * time.Hour).Add(24 * time.Hour)); left < 5*time.Minute {
		time.Sleep(left)
	}
	model := w.Model("vendor", playing(modelserver.Step{Text: "More.", Repeat: true}))
	contract := modelContract(w, model, v1alpha1.ModelAPIMessages, `
		if [ "$LANE_BRIEF" = Once. ] || [ -e begun ]; then ask >answer; exit; fi
		touch begun
		while :; do ask || sleep 1; done`)
	contract.Spec.Pace.DailyCost = "0.40"
	contract.Apply()

	// Each answer costs 0.15. Deleting a lane gives nothing back.
	contract.Lane("frugal").Mode(v1alpha1.ModeScratch).Brief("Once.").Create().Await(v1alpha1.PhaseSucceeded)
	fixture.Eventually(t, "the contract to record the spend", func() bool {
		return strings.TrimSpace(w.Kubectl("get", "contract", contract.Name, "--output=jsonpath={.status.spend.cost}")) == "0.15"
	})
	w.Kubectl("delete", "agentlane", "frugal")

	lane := contract.Lane("greedy").Mode(v1alpha1.ModeScratch).Create().AwaitReason("DailyCostReached", "0.40")
	expect.Alike(t, "requests that reached the provider", len(model.Requests()), 3)
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Interrupted")

	contract.Spec.Pace.DailyCost = "1"
	contract.Apply()
	expect.Alike(t, "the lane's cost", lane.Await(v1alpha1.PhaseSucceeded).Status.Usage.Cost, "0.45")
}
