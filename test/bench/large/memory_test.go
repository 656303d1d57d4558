//go:build e2e

package large

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

// anonymous is a container's memory without the page cache, in either version of cgroups.
var anonymous = regexp.MustCompile(`(?m)^(?:total_rss|anon) (\d+)$`)

// watchMemory samples the operator's and the workspace's containers until stop, which
// returns the peak bytes for each container's name. The kubelet's own figures are
// seconds apart, and miss most of these containers.
func watchMemory(t *testing.T, w *fixture.Workspace) (stop func() map[string]int64) {
	roots := podCgroups()
	byID, names := map[string]int64{}, map[string]string{}
	sample := func(pod corev1.Pod) {
		for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			if _, id, ok := strings.Cut(c.ContainerID, "://"); ok {
				names[id] = c.Name
			}
		}
		for _, root := range roots {
			stats, _ := filepath.Glob(filepath.Join(root, "burstable", "pod"+string(pod.UID), "*", "memory.stat"))
			for _, stat := range stats {
				data, _ := os.ReadFile(stat) // the container may have ended
				if m := anonymous.FindSubmatch(data); m != nil {
					size, _ := strconv.ParseInt(string(m[1]), 10, 64)
					id := filepath.Base(filepath.Dir(stat))
					byID[id] = max(byID[id], size)
				}
			}
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	var sampling sync.WaitGroup
	sampling.Go(func() {
		for ctx.Err() == nil {
			var operator, lanes corev1.PodList // a list that fails only costs samples
			_ = w.Client.List(ctx, &operator, client.InNamespace(fixture.OperatorNamespace))
			_ = w.Client.List(ctx, &lanes, client.InNamespace(w.Namespace))
			for range 5 {
				for _, pod := range slices.Concat(operator.Items, lanes.Items) {
					sample(pod)
				}
				time.Sleep(50 * time.Millisecond)
			}
		}
	})
	return func() map[string]int64 {
		cancel()
		sampling.Wait()
		peaks := map[string]int64{}
		for id, name := range names {
			peaks[name] = max(peaks[name], byID[id])
		}
		return peaks
	}
}

// podCgroups finds where the kubelet keeps its pods.
func podCgroups() (roots []string) {
	_ = filepath.WalkDir("/sys/fs/cgroup", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "kubepods" {
			roots = append(roots, path)
			return fs.SkipDir
		}
		return nil
	})
	return roots
}
