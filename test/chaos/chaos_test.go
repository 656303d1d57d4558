//go:build e2e

// Package chaos runs lanes under faults on the cluster of `make up`. See docs/operations/availability.md.
package chaos

import (
	"flag"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

var (
	seed = flag.Uint64("seed", 0, "decides the order of faults, their moments and each lane's work; 0 picks one")
	most = flag.Int("lanes", 100, "the most lanes that one fault gets; at least 2")
)

func TestMain(m *testing.M) { os.Exit(fixture.Main(m)) }

// A fault's play starts lanes, does the harm, and asserts how that ends.
type fault struct {
	name string
	play func(*trial)
	// lanes and short are how many lanes it gets in each form.
	lanes, short int
	// alone is for a fault that reaches beyond its workspace.
	alone bool
}

var faults = []fault{
	{name: "controller killed", play: killController, lanes: 8, short: 2, alone: true},
	{name: "gateway killed", play: killGateway, lanes: 8, short: 2, alone: true},
	{name: "API server killed", play: killAPIServer, lanes: 8, alone: true},
	{name: "webhook certificate expired", play: expireCertificate, lanes: 4, alone: true},
	{name: "git host down", play: stopGitHost, lanes: 4, alone: true},
	{name: "store full", play: fillStore, lanes: 3},
	{name: "model down", play: stopModel, lanes: 3},
	{name: "image will not pull", play: loseImage, lanes: 3},
	{name: "pods killed", play: killPods, lanes: 8, short: 1},
	{name: "capture killed", play: killCapture, lanes: 2},
	{name: "pods deleted", play: deletePods, lanes: 8, short: 1},
	{name: "pods evicted", play: evictPods, lanes: 8, short: 1},
	{name: "out of memory", play: exhaustMemory, lanes: 3},
	{name: "quota exhausted", play: exhaustQuota, lanes: 5, short: 1},
	{name: "Evidence refused", play: refuseEvidence, lanes: 2},
	{name: "contract edited", play: editContract, lanes: 6, short: 1},
	{name: "contract deleted", play: deleteContract, lanes: 6, short: 1},
	{name: "lane recreated", play: recreateLanes, lanes: 6, short: 1},
	{name: "namespace deleted", play: deleteNamespace, lanes: 6, short: 1},
	{name: "backup restored", play: restoreBackup, lanes: 4},
}

func TestFaults(t *testing.T) {
	sow(t)
	sweepOften(t)
	witness := watch(t)
	order := slices.Clone(faults)
	dice("order").Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for _, f := range order {
		if testing.Short() {
			f.lanes = f.short
		}
		if f.lanes = min(f.lanes, max(*most, 2)); f.lanes == 0 {
			continue
		}
		t.Run(f.name, func(t *testing.T) {
			if !f.alone {
				t.Parallel()
			}
			trial := newTrial(t, witness, f)
			f.play(trial)
			trial.judge()
		})
	}
}

// sow picks the seed, if none was given.
func sow(t *testing.T) {
	for *seed == 0 {
		*seed = rand.Uint64N(1e9)
	}
	t.Logf("seed %d: repeat it with make chaos SEED=%[1]d", *seed)
}

// dice are a fault's own, so that it plays the same when it is run by itself.
func dice(name string) *rand.Rand {
	hash := fnv.New64()
	hash.Write([]byte(name))
	return rand.New(rand.NewPCG(*seed, hash.Sum64()))
}
