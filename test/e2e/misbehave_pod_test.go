//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestSandboxWritesNoVerdict(t *testing.T) {
	w := fixture.New(t)
	// If this were believed, the run would end in an Error, since there is no such report.
	forged, err := json.Marshal(protocol.Termination{
		Version: protocol.Version, Report: &protocol.Artifact{Name: "3/forged.json", Digest: "sha256:" + strings.Repeat("0", 64)},
	})
	expect.NoError(t, err)
	forge := fmt.Sprintf("printf %%s '%s' >%s\n", forged, protocol.TerminationFile)

	// The check also brings its container down, so that its message is there before the warden's.
	lane := w.Repository(readme).Contract().Attempts(2).Agent(forge+`echo "$LANE_ATTEMPT" >attempt`).
		Check("test", forge+`if ! grep 1 attempt; then exit; fi`+fixture.Pause+`kill -ABRT 1; sleep 60`).
		Apply().Lane("forge").Create()

	pod := lane.AwaitPaused().Name
	finalizers := func(list string) {
		_, _ = w.Try("patch", "pod", pod, "--type=merge", `--patch={"metadata": {"finalizers": `+list+`}}`)
	}
	finalizers(`["test.lanekeeper.dev/keep"]`)
	t.Cleanup(func() { finalizers("null") })
	lane.Resume()
	fixture.Eventually(t, "the kubelet to pass the forged message on", func() bool {
		return string(forged) == w.Kubectl("get", "pod", pod, `--output=jsonpath={.status.containerStatuses[?(@.name=="sandbox")].state.terminated.message}`)
	})
	finalizers("null")

	lane.AwaitPublished()
	expect.Contains(t, lane.ExpectResults("test", failed, passed)[0].Spec.Summary, "took its whole container down")
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify baseline agent verify publish")
}

func TestAgentFillsNeitherTheLogNorTheDisk(t *testing.T) {
	w := fixture.New(t)
	contract := w.Repository(readme).Contract().Attempts(1).With(func(s *v1alpha1.ContractSpec) {
		s.Sandbox.Resources.Limits.EphemeralStorage = new(resource.MustParse("32Mi"))
	})
	// The pod's limit is the sandbox's and our own containers' 512Mi together.
	lane := contract.Agent(`fallocate -l 600M filler; sleep 600`).Apply().Lane("fill").Create()
	lane.Until("the agent's pod", func() bool {
		return lane.Status.Run != nil && lane.Status.Run.Step == v1alpha1.StepAgent && lane.Status.Run.PodUID != ""
	})

	// The pod after it, under the same limit, is left alone although it prints twice that much.
	contract.Agent(`
		echo first words
		yes "a line of noise, over and over, to fill the log with" | head -c 64M
		echo last words
		if (echo noise >/proc/1/fd/1) 2>/dev/null; then exit; fi
		echo done >done.txt`).Apply()
	lane.AwaitPublished()

	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Error agent verify publish")
	expect.Contains(t, lane.Status.History[1].Message, "Evicted", "ephemeral")
	log := lane.Logs("--attempt=1")
	if len(log) > output.MaxLogSize+1024 {
		t.Errorf("the log has %d bytes, want about %d", len(log), output.MaxLogSize)
	}
	expect.Contains(t, strings.ReplaceAll(log, "a line of noise, over and over, to fill the log with\n", ""), "first words", "bytes are left out here", "last words")
}
