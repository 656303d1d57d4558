package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// The default grace outlasts the manager's tries to seal a lane, and leaves time to notice an accident.
const (
	DefaultInterval = time.Hour
	DefaultGrace    = 6 * time.Hour
)

// DefaultFreshness is less than a new pod needs to start and ask for a snapshot.
const DefaultFreshness = 500 * time.Millisecond

// Sweeper deletes from the store what is due. Sweepers share nothing and need no
// leader: each step may be done twice, and none rests on another's findings.
type Sweeper struct {
	// Cluster must not read from a cache.
	Cluster client.Reader
	Blobs   *store.Store
	// Namespace is the operator's.
	Namespace string
	Keep      Periods
	// Grace is how long this Sweeper must have found a blob due, in two passes at least.
	// A blob's age would not do: a lane may end long after, and a restore keeps old times.
	Grace time.Duration
	// Freshness is how old the answer of the cluster may be on which a blob is deleted.
	Freshness time.Duration
	// Seal makes the record of a lane that is gone, from its copies.
	Seal func(ctx context.Context, namespace string, lane types.UID) error
	Log  logr.Logger

	notes map[string]notes
}

// notes are what a pass over a namespace leaves for the next.
type notes struct {
	dueSince map[store.Key]time.Time
	records  map[store.Key]Record
}

// Run sweeps until the context ends.
func (s *Sweeper) Run(ctx context.Context, interval time.Duration) {
	wait.JitterUntilWithContext(ctx, func(ctx context.Context) {
		if err := s.Sweep(ctx, time.Now()); err != nil && ctx.Err() == nil {
			s.Log.Error(err, "The sweep left the store, or a part of it, as it is")
		}
	}, interval, 0.1, true)
}

// Sweep makes one pass. It deletes nothing of a namespace about which it cannot learn everything.
func (s *Sweeper) Sweep(ctx context.Context, now time.Time) error {
	if err := s.claim(ctx); err != nil {
		s.notes = nil // the grace starts again after a restore
		return err
	}
	namespaces, err := s.Blobs.Namespaces(ctx)
	if err != nil {
		return fmt.Errorf("listing the store: %w", err)
	}
	earlier := s.notes
	s.notes = map[string]notes{}
	var failures []error
	for _, namespace := range namespaces {
		if s.notes[namespace], err = s.sweep(ctx, namespace, earlier[namespace], now); err != nil {
			failures = append(failures, fmt.Errorf("namespace %s: %w", namespace, err))
		}
	}
	return errors.Join(failures...)
}

func (s *Sweeper) sweep(ctx context.Context, namespace string, earlier notes, now time.Time) (notes, error) {
	w, err := s.observe(ctx, namespace, earlier.records)
	if err != nil {
		return earlier, err
	}
	noted := notes{dueSince: map[store.Key]time.Time{}, records: w.Records}
	// The second look finds the record of a lane that was sealed and deleted during the first.
	ripe := func(key store.Key) bool {
		since, again := earlier.dueSince[key]
		if !again {
			since = now
		}
		noted.dueSince[key] = since
		return again && now.Sub(since) >= s.Grace
	}
	found := Due(w, s.Keep, now)
	var failures []error
	for lane, copied := range found.Unsealed {
		if ripe(copied) {
			if err := s.Seal(ctx, namespace, lane); err != nil {
				failures = append(failures, fmt.Errorf("sealing the deleted lane %s: %w", lane, err))
			}
		}
	}
	garbage := slices.DeleteFunc(found.Garbage, func(blob store.Entry) bool { return !ripe(blob.Key) })
	return noted, errors.Join(append(failures, s.remove(ctx, namespace, garbage))...)
}
