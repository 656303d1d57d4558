//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLosingAPodOrTheContractCostsNoAttempt(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Attempts(1).Agent(fixture.Pause + `echo "$LANE_ATTEMPT" >attempt`).Apply()
	lane := contract.Lane("disrupted").Create()

	expect.NoError(t, w.Client.Delete(t.Context(), lane.AwaitPaused()))
	lane.AwaitPaused()

	contract.Delete()
	lane.AwaitBlocked("NoContract", "no contract in workspace "+w.Namespace).AwaitNoPods()
	contract.Apply()
	lane.AwaitResumed().AwaitPaused()

	lane.Resume().AwaitPublished()
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Error agent:Interrupted agent verify publish")
	expect.Alike(t, "LANE_ATTEMPT", lane.File("attempt"), "1")
}

func TestCancelKillsThePod(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	lane := repo.Contract().Agent(`trap '' TERM; touch work.txt` + fixture.Pause).Apply().Lane("unwanted").Create()
	lane.AwaitPaused()

	lane.Cancel("No longer needed.").Await(v1alpha1.PhaseCancelled).AwaitNoPods()
	expect.Contains(t, lane.Why().Message, w.Requester.Name, "No longer needed.")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Interrupted")
	expect.Alike(t, "branches", repo.Branches(), []string{"main"})
	expect.Error(t, lane.Annotate(w.Requester, v1alpha1.AnnotationRetry, "Go on after all."), "too late")
}

func TestImageThatWillNotPullBlocksUntilItIsCorrected(t *testing.T) {
	const missing = "local.test/missing:1"
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().With(func(s *v1alpha1.ContractSpec) { s.Agents[0].Image = missing }).Apply()
	lane := contract.Lane("no-image").Create()

	lane.Until("the reason for the delay", func() bool { return lane.Why().Reason == "PodWaiting" })
	expect.Contains(t, lane.Why().Message, missing)
	lane.AwaitBlocked("ImagePullFailed", missing).AwaitNoPods()

	contract.With(func(s *v1alpha1.ContractSpec) { s.Agents[0].Image = "" }).Apply()
	lane.AwaitResumed().AwaitPublished()
	expect.Alike(t, "attempts", lane.Status.Attempts, 1)
}
