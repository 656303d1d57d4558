//go:build e2e

package lane

import (
	"context"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// patience bounds one side of one round.
const patience = 10 * time.Minute

// runBaseline returns the time for some rows of bare pods, side by side, to reach their ends.
func runBaseline(t *testing.T, w *fixture.Workspace, width int) time.Duration {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	rows, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	for range width {
		rows.Go(func() error {
			for _, containers := range []int{1, 1, 5, 1} {
				if err := runPod(ctx, w.Client, barePod(w.Namespace, containers)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	expect.NoError(t, rows.Wait())
	took := time.Since(start)

	expect.NoError(t, w.Client.DeleteAllOf(t.Context(), &corev1.Pod{}, client.InNamespace(w.Namespace)))
	fixture.Eventually(t, "the baseline's pods to go", func() bool {
		var pods corev1.PodList
		expect.NoError(t, w.Client.List(t.Context(), &pods, client.InNamespace(w.Namespace)))
		return len(pods.Items) == 0
	})
	return took
}

func runPod(ctx context.Context, c client.WithWatch, pod *corev1.Pod) error {
	if err := c.Create(ctx, pod); err != nil {
		return err
	}
	changes, err := c.Watch(ctx, &corev1.PodList{}, client.InNamespace(pod.Namespace), client.MatchingFields{"metadata.name": pod.Name}, fromCache())
	if err != nil {
		return err
	}
	defer changes.Stop()
	for change := range changes.ResultChan() {
		now, ok := change.Object.(*corev1.Pod)
		if !ok || now.Status.Phase == corev1.PodFailed {
			break
		}
		if now.Status.Phase == corev1.PodSucceeded {
			return nil
		}
	}
	return fmt.Errorf("the baseline's pod %s did not succeed", pod.Name)
}

// fromCache starts a watch without waiting for the API server's cache to be proved fresh.
func fromCache() client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
}

// takesPods is false until the namespace has its service account.
func takesPods(t *testing.T, w *fixture.Workspace) bool {
	return w.Client.Create(t.Context(), barePod(w.Namespace, 1), client.DryRunAll) == nil
}

// barePod runs /bin/true in some containers, one after the other.
func barePod(namespace string, containers int) *corev1.Pod {
	var all []corev1.Container
	for i := range containers {
		all = append(all, corev1.Container{
			Name: fmt.Sprintf("step-%d", i), Image: fixture.Toolchain, Command: []string{"/bin/true"},
			SecurityContext: &corev1.SecurityContext{
				RunAsNonRoot:             new(true),
				RunAsUser:                new(int64(1000)),
				AllowPrivilegeEscalation: new(false),
				Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				SeccompProfile:           &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
		})
	}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: "baseline-"},
		Spec:       corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, InitContainers: all[:containers-1], Containers: all[containers-1:]},
	}
}
