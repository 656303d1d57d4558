package snapshots

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLooksLeaveFewCopiesAndLoseNoOtherRun(t *testing.T) {
	blobs, err := store.Open(t.Context(), "file://"+t.TempDir())
	expect.NoError(t, err)
	defer blobs.Close()
	dossier, lane := Of(blobs, "shop", "uid"), &v1alpha1.AgentLane{}
	lane.Status.Until, lane.Status.PullRequest = v1alpha1.UntilMerged, &v1alpha1.PullRequest{}
	writes := 0
	for sequence := range int32(100) {
		run := v1alpha1.Run{Sequence: sequence, Step: v1alpha1.StepFollow, Images: []v1alpha1.ResolvedImage{{Name: "runner", Digest: "old"}}}
		if sequence >= 50 {
			run.Images[0].Digest = "new"
		}
		history := lane.Status.History
		if sequence%20 == 0 {
			run.Step = v1alpha1.StepAgent
		} else {
			history = slices.DeleteFunc(history, func(r v1alpha1.Run) bool { return r.Step == v1alpha1.StepFollow })
		}
		lane.Status.History = slices.Concat(history[max(0, len(history)-2):], []v1alpha1.Run{run}) // the status has room for few
		for range 3 {
			writes++
			lane.ResourceVersion = strconv.Itoa(writes)
			expect.NoError(t, dossier.Add(t.Context(), State{Lane: lane}, nil, nil))
		}
	}
	contents, err := dossier.Read(t.Context())
	expect.NoError(t, err)
	expect.Alike(t, "copies", len(contents.States), 5)
	var kept []int32
	for _, run := range contents.Input(contents.States[len(contents.States)-1], time.Time{}).Lane.Status.History {
		kept = append(kept, run.Sequence)
	}
	expect.Alike(t, "the runs in the record", kept, []int32{0, 20, 39, 40, 49, 59, 60, 79, 80, 99})
}
