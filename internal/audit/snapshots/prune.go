package snapshots

import (
	"context"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// prune deletes the copy before a stored one, if the record needs nothing from it. A lane looks at its open pull
// request for weeks, with several writes for each look, and sealing reads all copies into memory.
// A copy that stays only costs room, so failures are ignored: a bucket may refuse every deletion.
func (d Dossier) prune(ctx context.Context, stored store.Key, lane *v1alpha1.AgentLane) {
	keys, _ := d.keys(ctx, lanes)
	if i := slices.Index(keys, stored); i > 0 {
		if earlier, err := get[State](ctx, d, keys[i-1]); err == nil && supersedes(lane, gate.Upgrade(earlier.Lane)) {
			_ = d.blobs.Delete(ctx, keys[i-1])
		}
	}
}

// supersedes reports whether a lane still has each run of an earlier copy. A look stands for an earlier one that ran the same images.
func supersedes(lane, earlier *v1alpha1.AgentLane) bool {
	return !slices.ContainsFunc(earlier.Status.History, func(old v1alpha1.Run) bool {
		return !slices.ContainsFunc(lane.Status.History, func(run v1alpha1.Run) bool {
			looks := run.Step == v1alpha1.StepFollow && old.Step == v1alpha1.StepFollow
			return run.Sequence == old.Sequence || looks && slices.Equal(run.Images, old.Images)
		})
	})
}
