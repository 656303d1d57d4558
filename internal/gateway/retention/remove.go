package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// unfinished lanes are few enough to be listed quickly, however many are stored.
var unfinished = fields.AndSelectors(
	fields.OneTermNotEqualSelector(v1alpha1.FieldLanePhase, string(v1alpha1.PhaseSucceeded)),
	fields.OneTermNotEqualSelector(v1alpha1.FieldLanePhase, string(v1alpha1.PhaseFailed)),
	fields.OneTermNotEqualSelector(v1alpha1.FieldLanePhase, string(v1alpha1.PhaseCancelled)),
)

func (s *Sweeper) remove(ctx context.Context, namespace string, garbage []store.Entry) (err error) {
	var (
		checked time.Time
		users   = snapshotUsers{Sweeper: s, namespace: namespace}
		doubt   error
		removed = map[store.Area]int{}
	)
	for _, blob := range garbage {
		// A pause also stops a sweep that is under way.
		if time.Since(checked) > time.Second {
			if _, _, err := s.permission(ctx); err != nil {
				return err
			}
			checked = time.Now()
		}
		// Only a snapshot can come into use again: a new lane may find it and not store its own.
		if blob.Area == store.Snapshots {
			if doubt != nil {
				continue
			}
			var used bool
			if used, doubt = users.mayUse(ctx, protocol.SnapshotCommit(blob.Key.Base())); used {
				continue
			}
		}
		if err := s.Blobs.Delete(ctx, blob.Key); err != nil {
			return fmt.Errorf("deleting %s: %w", blob.Key, err)
		}
		removed[blob.Area]++
	}
	if len(removed) > 0 {
		s.Log.Info("Swept", "workspace", namespace, "blobs", removed)
	}
	return doubt
}

// snapshotUsers lists all lanes once, and the unfinished ones whenever the last list is too old.
type snapshotUsers struct {
	*Sweeper
	namespace string
	lists     []Lanes
	looked    time.Time
}

var errSlowList = errors.New("snapshots stay, because the API server lists lanes more slowly than a new one can take a snapshot")

// mayUse is true with every error.
func (u *snapshotUsers) mayUse(ctx context.Context, commit string) (bool, error) {
	for len(u.lists) < 2 || time.Since(u.looked) > u.Freshness {
		which := unfinished
		if len(u.lists) == 0 {
			which = fields.Everything()
		}
		u.looked = time.Now()
		lanes, err := u.lanes(ctx, u.namespace, which)
		if err != nil {
			return true, err
		}
		if u.lists = append(u.lists, lanes); len(u.lists) > 1 && time.Since(u.looked) > u.Freshness {
			return true, errSlowList
		}
	}
	return u.lists[len(u.lists)-1].Preparing || slices.ContainsFunc(u.lists, func(l Lanes) bool { return l.Bases[commit] }), nil
}
