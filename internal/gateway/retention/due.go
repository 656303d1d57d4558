package retention

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Periods say how long things are kept. Zero is for ever.
type Periods struct {
	// Artifacts is for those that a record cites, and Records for the record. Both count from its sealing.
	Artifacts, Records time.Duration
	// Memory counts from when a memory was stored.
	Memory time.Duration
}

// Record is what of an audit record bears on retention.
type Record struct {
	Lane   types.UID
	Sealed time.Time
	Cites  []store.Key
}

// Lanes is what a namespace's lanes hold on to.
type Lanes struct {
	UIDs  map[types.UID]bool
	Bases map[string]bool
	// Preparing is set while a pod may settle on a base that its lane does not name yet.
	Preparing bool
}

// Workspace is a namespace's part of the store, and what the cluster said after that was listed.
type Workspace struct {
	Blobs []store.Entry
	// Records has every record among the blobs.
	Records map[store.Key]Record
	// Endings has, for each lane that is gone, the ID of the record that its last copy makes.
	Endings map[types.UID]string
	Exists  bool
	Lanes   Lanes
}

// Findings are what a sweep has to do.
type Findings struct {
	// Garbage is in an order that is safe to die in: what refers to a blob comes before it.
	Garbage []store.Entry
	// Unsealed has a copy of each lane that went without the record of its last ending. All else of such a lane stays.
	Unsealed map[types.UID]store.Key
}

// Due judges every blob. One whose place in the store it does not know stays.
func Due(w Workspace, keep Periods, now time.Time) Findings {
	r := references{Workspace: w, keep: keep, now: now,
		copied: map[types.UID]bool{}, unsealed: map[types.UID]store.Key{}, kept: map[string]bool{}, cited: map[store.Key]bool{}}
	r.follow()
	garbage := slices.DeleteFunc(slices.Clone(w.Blobs), func(blob store.Entry) bool { return !r.garbage(blob) })
	slices.SortFunc(garbage, func(a, b store.Entry) int {
		return cmp.Or(cmp.Compare(turn(a), turn(b)), cmp.Compare(a.Key, b.Key))
	})
	return Findings{Garbage: garbage, Unsealed: r.unsealed}
}

// turn leaves the keys to order the audit area, where commits sort before lanes.
func turn(blob store.Entry) int {
	return slices.Index([]store.Area{store.Snapshots, store.Dossiers, store.Audit, store.Artifacts, store.Memory}, blob.Area)
}

// IsRecord reports whether a blob is an audit record.
func IsRecord(blob store.Entry) bool {
	path := blob.Path()
	return blob.Area == store.Audit && len(path) == 4 && path[1] == "lanes"
}

// isLaneCopy reports whether a blob is a copy of a lane itself, whose UID then leads its path.
func isLaneCopy(blob store.Entry) bool {
	path := blob.Path()
	return blob.Area == store.Dossiers && len(path) == 3 && path[1] == "lanes"
}

type references struct {
	Workspace
	keep Periods
	now  time.Time

	copied   map[types.UID]bool
	unsealed map[types.UID]store.Key
	// kept has the IDs of the records that stay.
	kept  map[string]bool
	cited map[store.Key]bool
}

func (r *references) follow() {
	for _, blob := range r.Blobs {
		if path := blob.Path(); blob.Area == store.Dossiers && len(path) == 3 {
			lane := types.UID(path[0])
			if r.copied[lane] = true; isLaneCopy(blob) && !r.Lanes.UIDs[lane] {
				r.unsealed[lane] = max(r.unsealed[lane], blob.Key)
			}
		}
	}
	for key, record := range r.Records {
		if r.Endings[record.Lane] == key.Base() {
			delete(r.unsealed, record.Lane)
		}
		// Copies that outlived their record would be sealed again.
		if r.over(record.Sealed, r.keep.Records) && !r.Lanes.UIDs[record.Lane] && !r.copied[record.Lane] {
			continue
		}
		r.kept[key.Base()] = true
		if !r.over(record.Sealed, r.keep.Artifacts) {
			for _, artifact := range record.Cites {
				r.cited[artifact] = true
			}
		}
	}
}

func (r *references) over(since time.Time, period time.Duration) bool {
	return period > 0 && !r.now.Before(since.Add(period))
}

func (r *references) garbage(blob store.Entry) bool {
	switch path := blob.Path(); {
	case blob.Area == store.Artifacts && len(path) == 3, blob.Area == store.Dossiers && len(path) == 3:
		lane := types.UID(path[0])
		return !r.Lanes.UIDs[lane] && r.unsealed[lane] == "" && !r.cited[blob.Key]
	case blob.Area == store.Snapshots && len(path) == 2:
		return !r.Lanes.Bases[protocol.SnapshotCommit(path[1])]
	case IsRecord(blob), blob.Area == store.Audit && len(path) == 5 && path[1] == "commits":
		return !r.kept[blob.Key.Base()]
	case blob.Area == store.Audit && len(path) == 2 && path[0] == "tenants":
		return !r.Exists && len(r.Records) == 0 && len(r.copied) == 0 // no record is there, and none can come
	case blob.Area == store.Memory && len(path) == 3 && path[1] == "lanes":
		return !r.Lanes.UIDs[types.UID(path[2])]
	case blob.Area == store.Memory && len(path) == 3 && path[1] == "records":
		return !r.Exists || r.over(blob.Written, r.keep.Memory) && !strings.HasSuffix(path[2], ".forgotten")
	case blob.Area == store.Watches:
		return r.over(blob.Written, store.WatchLife)
	}
	return false
}
