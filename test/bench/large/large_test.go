//go:build e2e

package large

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

func TestMain(m *testing.M) { os.Exit(fixture.Main(m)) }

// TestLargeRepository prints what a lane costs at a tenth of the size that docs/operations/limits.md promises, and at all of it.
func TestLargeRepository(t *testing.T) {
	for _, files := range []int{10_000, 100_000} {
		t.Run(fmt.Sprint(files, " files"), func(t *testing.T) {
			w := fixture.Serial(t)
			lane := w.LargeLane(files)
			stop := watchMemory(t, w)
			start := time.Now()
			status, evidence := lane.Create().AwaitLargePublished(files)
			took, peaks := time.Since(start), stop()

			fmt.Printf("%d files, %d changed: %s (%s), status %d bytes, largest Evidence %d bytes\n",
				files, files/10, took.Round(time.Second), lane.Runs(), status, evidence)
			for _, container := range slices.Sorted(maps.Keys(peaks)) {
				fmt.Printf("  %-12s %4d MiB\n", container, peaks[container]>>20)
			}
			if peaks["manager"] == 0 || peaks["gateway"] == 0 || peaks["sandbox"] == 0 {
				t.Error("the containers' memory could not be read: the cluster must run on this machine")
			}
		})
	}
}
