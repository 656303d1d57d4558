package gate_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
)

// TestRandomWalksOnAForge adds the forge's faults to the moves of TestRandomWalks.
func TestRandomWalksOnAForge(t *testing.T) {
	walks, reached := 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		w := walk{random: t}
		verifies := inMode(v1alpha1.ModeVerifyOnly)
		w.world = newWorld(t, oneOf(w, verifies, verifies, verifies, verifies, fromHead, fromHead, inMode(v1alpha1.ModeScratch))).under(withForge).stop()
		w.head = oneOf(w, harmless, sensitive, sensitive, breaksTest)
		for range 40 {
			if gate.Closed(w.lane) && w.try(requester, decisions.Verify, "", w.unique("afterwards")) != nil {
				break
			}
			w.forgeMove()
			w.step()
		}
		walks++
		for situation := range w.truth.seen {
			reached[situation]++
		}
		w.heal()
	})
	for situation, percent := range map[string]int{"status Success": 20, "status Pending": 20, "status Failure": 20, "AwaitingForge": 10, "Cancelled": 5, "verified afterwards": 3} {
		if reached[situation]*100 < percent*walks {
			t.Errorf("%d of %d walks reached %q, want %d%%", reached[situation], walks, situation, percent)
		}
	}
	t.Logf("of %d walks: %v", walks, reached)
}

func (w walk) forgeMove() {
	switch step, roll := w.busy(), w.roll(8); {
	case !steps.Of(step).Sandboxed && roll == 1:
		w.forgeBusy(oneOf(w, 0, time.Hour))
	case step == v1alpha1.StepStatus && roll == 2:
		w.tellForge().fail(oneOf(w, "", "ForgeAccessRefused"), "it told the forge, and then died")
	case step == v1alpha1.StepPublish && roll > 3:
		w.publishAndDie(oneOf(w, "", "ForgeAccessRefused"))
	case len(w.truth.told) > 0 && roll == 3:
		w.refused(w.try(requester, decisions.Cancel, "", "not needed"))
	}
}
