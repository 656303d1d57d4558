//go:build e2e

package lane

import (
	"fmt"
	"slices"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// report prints rows for the two tables of hack/bench.sh.
func report(m measure, lanes, bare []time.Duration, stages []stage) {
	took, baseline := median(lanes), median(bare)
	fmt.Printf("| %s (median of %d) | %s | %s | %.2f × |\n", m.name, len(lanes), seconds(took), seconds(baseline), took.Seconds()/baseline.Seconds())

	for _, step := range []v1alpha1.Step{v1alpha1.StepPrepare, v1alpha1.StepAgent, v1alpha1.StepVerify, v1alpha1.StepPublish} {
		var start, work, handOver []time.Duration
		for _, s := range stages {
			if s.step == step {
				start, work, handOver = append(start, s.start), append(work, s.work), append(handOver, s.handOver)
			}
		}
		if len(start) > 0 {
			fmt.Printf("pod | %d | %s | %s | %s | %s |\n", m.width, step, seconds(median(start)), seconds(median(work)), seconds(median(handOver)))
		}
	}
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }
