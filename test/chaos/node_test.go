//go:build e2e

package chaos

import (
	"context"
	"os/exec"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func tryOnNode(args ...string) (string, error) {
	// The test's own context has ended by the time that it cleans up.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "../../hack/cluster/fault.sh", args...).CombinedOutput()
	return string(out), err
}

func (tr *trial) onNode(args ...string) string {
	tr.t.Helper()
	out, err := tryOnNode(args...)
	if err != nil {
		tr.t.Fatalf("%s: %v\n%s", args[0], err, out)
	}
	return out
}

// undo runs when the function that it returns is called, or else when the test ends, however it does.
func (tr *trial) undo(heal func()) func() {
	// sync.OnceFunc would turn a heal that ends the test into a panic, and skip every other cleanup.
	var done sync.Once
	once := func() { done.Do(heal) }
	tr.t.Cleanup(once)
	return once
}

// running lists the IDs of the running containers of the pods with a label.
func (tr *trial) running(namespace, label, value string) (ids []string) {
	var pods corev1.PodList
	expect.NoError(tr.t, tr.Client.List(context.Background(), &pods, client.InNamespace(namespace), client.MatchingLabels{label: value}))
	for _, pod := range pods.Items {
		for _, c := range append(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses...) {
			if c.State.Running != nil {
				ids = append(ids, strings.TrimPrefix(c.ContainerID, "containerd://"))
			}
		}
	}
	return ids
}

func (tr *trial) containersOf(component string) []string {
	return tr.running(fixture.OperatorNamespace, "app.kubernetes.io/component", component)
}
