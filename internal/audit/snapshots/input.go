package snapshots

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/contract/authors"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
)

// Input is the makings of the record of a lane that has closed, or else is gone.
func (c Contents) Input(last State, now time.Time) audit.Input {
	lane := gate.Upgrade(last.Lane).DeepCopy()
	lane.Status.History, lane.Status.Record = c.runs(lane), v1alpha1.RecordStatus{}
	ledger, _ := decisions.Of(lane) // Compose reports the lack of one
	in := audit.Input{
		Lane: lane, NamespaceUID: last.NamespaceUID, Ledger: ledger, Evidence: c.Evidence,
		Ending: ending(lane, ledger), Time: now, Gaps: c.gaps(lane),
	}
	for _, applied := range c.Contracts {
		ours := maps.Clone(applied.Annotations)
		maps.DeleteFunc(ours, func(key, _ string) bool { return !strings.Contains(key, v1alpha1.GroupVersion.Group+"/") })
		in.Contracts = append(in.Contracts, audit.ContractVersion{
			Namespace: applied.Namespace, Name: applied.Name, UID: applied.UID, Generation: applied.Generation,
			Authors: authors.Of(applied.Annotations).Users(), Annotations: ours, Spec: applied.Spec,
		})
	}
	for _, run := range lane.Status.History {
		for _, image := range run.Images {
			in.Images = append(in.Images, image.Name+"@"+image.Digest)
		}
	}
	return in
}

// RecordID is that of the record which the last copy makes, or empty if there is no copy.
func (d Dossier) RecordID(ctx context.Context) (string, error) {
	last, err := d.Last(ctx)
	if err != nil || last.Lane == nil {
		return "", err
	}
	return audit.Compose(Contents{}.Input(last, time.Time{})).Predicate.ID(), nil
}

// runs puts back those that the status had no more room for.
func (c Contents) runs(lane *v1alpha1.AgentLane) []v1alpha1.Run {
	runs := map[int32]v1alpha1.Run{}
	for _, state := range slices.Concat(c.States, []State{{Lane: lane}}) {
		for _, run := range gate.Upgrade(state.Lane).Status.History {
			runs[run.Sequence] = run
		}
	}
	return slices.SortedFunc(maps.Values(runs), func(a, b v1alpha1.Run) int { return cmp.Compare(a.Sequence, b.Sequence) })
}

// ending is part of the record's ID, so it must not change when a lane that has closed is deleted.
func ending(lane *v1alpha1.AgentLane, ledger decisions.Ledger) audit.Ending {
	end := meta.FindStatusCondition(lane.Status.Conditions, v1alpha1.ConditionSucceeded)
	switch {
	case !gate.Closed(lane), end != nil && end.Reason == reason.Deleted:
		return audit.EndingDeleted
	case end != nil && lane.Status.Phase == v1alpha1.PhaseSucceeded && slices.ContainsFunc(ledger.Entries, func(e decisions.Entry) bool {
		return e.Kind == decisions.Verify && !e.Time.Before(end.LastTransitionTime.Time)
	}):
		return audit.EndingReverified
	}
	return audit.EndingClosed
}

// gaps holds the dossier against the lane's inventory.
func (c Contents) gaps(lane *v1alpha1.AgentLane) (gaps []string) {
	lacks := func(format string, args ...any) { gaps = append(gaps, fmt.Sprintf(format, args...)) }
	inventory := lane.Status.Inventory
	if !gate.Closed(lane) {
		lacks("the lane's finalizer was removed, and this is its last copy: what happened afterwards, a push included, is not known")
	}
	if missing := int(inventory.Evidence) - len(c.Evidence); missing > 0 {
		lacks("%d of the lane's %d Evidence objects were deleted before they were copied", missing, inventory.Evidence)
	}
	if inventory.Overflowed {
		lacks("more than %d versions of contracts applied, and the later ones are missing", len(inventory.Contracts))
	}
	for _, version := range inventory.Contracts {
		i := slices.IndexFunc(c.Contracts, func(copied v1alpha1.BackpressureContract) bool { return contract.Version(&copied) == version })
		if i < 0 {
			lacks("generation %d of contract %s applied, and was changed or deleted before it was copied", version.Generation, version.Name)
		} else if list := authors.Of(c.Contracts[i].Annotations); len(list.Authors) == 0 || list.Truncated {
			lacks("not all authors of contract %s are known", version.Name)
		}
	}
	for _, run := range lane.Status.History {
		if run.PodUID != "" && len(run.Images) == 0 {
			lacks("run %d (%s) has no images: its pod was gone, or had pulled none", run.Sequence, run.Step)
		}
		if run.Step == v1alpha1.StepPublish && run.Outcome != v1alpha1.OutcomeCompleted && lane.Status.Commit == "" {
			lacks("run %d set out to publish and reported no commit: it may have pushed revision %s all the same", run.Sequence, run.Revision)
		}
	}
	return gaps
}
