//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// This runs the commands of the docs, and so replaces the operator.
func TestLanesOutliveTheLeaderAndAGateway(t *testing.T) {
	w := fixture.Serial(t)
	shop := w.Repository(readme)
	contract := shop.Contract().Agent(`echo before the crash` + fixture.Pause + `hostname >pod.txt`).Apply()
	record := func(lane *fixture.Lane) string {
		fixture.Eventually(t, "the record", func() bool { return lane.Refresh().Status.Phase.Final() && len(lane.Finalizers) == 0 })
		return w.Kubectl("lane", "audit", lane.Name, "--output=json")
	}
	earlier := contract.Lane("earlier").With(func(spec *v1alpha1.LaneSpec) { spec.Suspend = true }).Create().Cancel("It only needs a record.")
	onTheVolume := record(earlier)

	w.LendBucket()
	fixture.RunDocumented(t, "bucket-secret")
	w.MoveRecords()
	fixture.RunDocumented(t, "deploy-replicas")
	fixture.Eventually(t, "two of each", func() bool { return len(w.OperatorPods()) == 4 })
	w.AwaitOperator()
	expect.Alike(t, "the record that moved", record(earlier), onTheVolume)

	lanes := []*fixture.Lane{contract.Lane("one").Create(), contract.Lane("two").Create()}
	var agents []string
	for _, lane := range lanes {
		agents = append(agents, lane.AwaitPaused().Name)
	}
	leader := w.Leader()
	leaderPod, _, _ := strings.Cut(leader, "_")
	gateway := slices.Min(w.OperatorPods())
	expect.Contains(t, gateway, "gateway")
	w.Crash("pod/"+leaderPod, gateway)
	for _, lane := range lanes {
		lane.Resume()
	}
	keys := filepath.Join(t.TempDir(), "keys.pem")
	expect.NoError(t, os.WriteFile(keys, []byte(w.Kubectl("lane", "audit", "keys")), 0o600))

	for i, lane := range lanes {
		lane.AwaitPublished()
		expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
		expect.Alike(t, "the pod whose work was pushed", lane.File("pod.txt"), agents[i])
		expect.Contains(t, lane.Journals(), "before the crash")
		_, err := w.Pipe(record(lane), "lane", "audit", "verify", "-", "--key="+keys, "--dir="+shop.Clone())
		expect.NoError(t, err)
	}
	if w.Leader() == leader {
		t.Errorf("%s still leads", leader)
	}
}
