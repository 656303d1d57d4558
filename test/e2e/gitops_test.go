//go:build e2e

package e2e

import (
	"encoding/json"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/gitops"
)

func toJSON[T any](t *testing.T, object T) string {
	t.Helper()
	data, err := json.Marshal(object)
	expect.NoError(t, err)
	return string(data)
}

// synced is a lane that a GitOps tool keeps applying.
type synced struct {
	*fixture.Lane
	t    *testing.T
	w    *fixture.Workspace
	side string
	// manifest is what git holds.
	manifest v1alpha1.AgentLane
}

func (s *synced) apply() (stored string) {
	s.t.Helper()
	stored, err := s.w.Requester.Pipe(toJSON(s.t, s.manifest), "apply", s.side, "--filename=-", "--output=json")
	expect.NoError(s.t, err)
	s.Refresh()
	return stored
}

func (s *synced) expectHealth(want gitops.Health) {
	s.t.Helper()
	got, message := gitops.Assess(s.t, s.w.Kubectl("get", "agentlane", s.Name, "--output=json"))
	expect.Alike(s.t, "the health in "+string(s.Status.Phase), got, want)
	expect.Alike(s.t, "whether it says why", message != "", true)
}

// expectNoDrift is for a lane at rest.
func (s *synced) expectNoDrift() {
	s.t.Helper()
	before := s.AwaitNoPods().Refresh().ObjectMeta
	diff, err := s.w.Requester.Pipe(toJSON(s.t, s.manifest), "diff", s.side, "--filename=-")
	expect.Alike(s.t, "the diff", diff, "")
	expect.NoError(s.t, err)
	s.apply()
	expect.Alike(s.t, "the generation", s.Generation, before.Generation)
	expect.Alike(s.t, "the resourceVersion", s.ResourceVersion, before.ResourceVersion)
}

func TestAnAppliedLaneShowsItsHealthAndNeverDrifts(t *testing.T) {
	t.Parallel()
	for name, side := range map[string]string{"client": "--server-side=false", "server": "--server-side"} {
		t.Run(name, func(t *testing.T) {
			w := fixture.New(t)
			contract := w.Repository(readme).Contract().Review("lead").Agent(fixture.Pause + `touch done.txt`).Apply()
			sync := func(lane *fixture.Lane) *synced {
				s := &synced{Lane: lane, t: t, w: w, side: side, manifest: lane.AgentLane}
				health, _ := gitops.Assess(t, s.apply())
				expect.Alike(t, "the health of a lane that the controller has yet to see", health, gitops.Progressing)
				return s
			}

			lane := sync(contract.Lane("synced").With(func(s *v1alpha1.LaneSpec) { s.Suspend = true }))
			lane.AwaitReason("Suspended")
			lane.expectHealth(gitops.Suspended)
			lane.manifest.Spec.Suspend = false
			diff, _ := w.Requester.Pipe(toJSON(t, lane.manifest), "diff", side, "--filename=-") // it fails when there is one
			expect.Contains(t, diff, "-  suspend: true")
			lane.apply()

			lane.AwaitPaused()
			lane.expectHealth(gitops.Progressing)
			lane.Resume().AwaitReason("AwaitingSignOff")
			lane.expectHealth(gitops.Suspended)
			lane.expectNoDrift()

			expect.NoError(t, lane.SignOff(w.Reviewer("lead"), "lead"))
			lane.AwaitPublished()
			fixture.Eventually(t, "the lane to come to rest", func() bool {
				return lane.Refresh().Status.Record.Digest != "" && lane.Status.Context.Remembered && len(lane.Finalizers) == 0
			})
			lane.expectHealth(gitops.Healthy)
			lane.expectNoDrift()
			expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")

			first, second := sync(contract.Lane("first").DependsOn("absent")), sync(contract.Lane("second").DependsOn("first"))
			first.AwaitReason("DependencyMissing")
			first.expectHealth(gitops.Progressing)
			first.Cancel("It is not needed.").Await(v1alpha1.PhaseCancelled)
			first.expectHealth(gitops.Degraded)
			second.AwaitBlocked("DependencyFailed")
			second.expectHealth(gitops.Degraded)

			health, _ := gitops.Assess(t, w.Kubectl("get", "contract", contract.Name, "--output=json"))
			expect.Alike(t, "the contract's health", health, gitops.Healthy)
		})
	}
}
