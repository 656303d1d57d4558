//go:build e2e

// Package lane times the reference lane beside bare pods, on the cluster of `make up`.
// Run it with `make bench`. docs/performance.md has the method.
package lane

import (
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var rounds = flag.Int("rounds", 0, "how often to time each side, instead of the measure's own number")

func TestMain(m *testing.M) { os.Exit(fixture.Main(m)) }

func TestOneLane(t *testing.T) {
	compare(t, measure{name: "reference lane, apply to Succeeded", width: 1, rounds: 5})
}

func TestTwentyLanes(t *testing.T) {
	compare(t, measure{name: "20 reference lanes at once", width: 20, rounds: 1})
}

type measure struct {
	name string
	// width is how many run at once.
	width, rounds int
}

// compare takes turns, so that whatever else the machine does weighs on both sides.
func compare(t *testing.T, m measure) {
	if *rounds > 0 {
		m.rounds = *rounds
	}
	w := fixture.Serial(t)
	repo := w.Repository(fixture.Files{"README.md": "A project.\n"})
	contract := repo.Contract().Agent(`echo done >done.txt`).With(func(s *v1alpha1.ContractSpec) {
		for i := range 5 {
			s.Checks = append(s.Checks, v1alpha1.Check{Name: fmt.Sprintf("check-%d", i), Command: v1alpha1.Command{"/bin/true"}})
		}
	}).Apply()
	fixture.Eventually(t, "the namespace to take pods", func() bool { return takesPods(t, w) })

	var (
		bare, lanes []time.Duration
		stages      []stage
	)
	for round := range m.rounds {
		bare = append(bare, runBaseline(t, w, m.width))
		// A new base, so that no round finds its snapshot stored by the last.
		repo.Commit("main", fixture.Files{"round.txt": fmt.Sprintln(round)})
		took, seen := runLanes(t, w, contract, round, m.width)
		lanes, stages = append(lanes, took), append(stages, seen...)
		t.Logf("round %d: the baseline took %s and the lanes %s", round+1, seconds(bare[round]), seconds(took))
	}
	report(m, lanes, bare, stages)
}

// runLanes returns the time from the first lane's creation to the last one's success.
func runLanes(t *testing.T, w *fixture.Workspace, contract *fixture.Contract, round, width int) (time.Duration, []stage) {
	var lanes []*fixture.Lane
	for i := range width {
		lanes = append(lanes, contract.Lane(fmt.Sprintf("reference-%d-%d", round, i)))
	}
	watched := watchLanes(t, w, width)
	start := time.Now()
	w.Burst(lanes...)
	seen := <-watched
	expect.NoError(t, seen.err)

	var stages []stage
	for _, lane := range lanes {
		lane.AwaitPublished()
		expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
		stages = append(stages, seen.stages(&lane.AgentLane)...)
	}
	return seen.last.Sub(start), stages
}
