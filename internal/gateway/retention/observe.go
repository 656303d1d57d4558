package retention

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/audit/snapshots"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

const lanesPerPage = 200

// observe lists the blobs first. A lane is there before its blobs are, so one that
// has blobs and is then not found is gone for good.
func (s *Sweeper) observe(ctx context.Context, namespace string, known map[store.Key]Record) (w Workspace, err error) {
	if w.Blobs, err = s.Blobs.Entries(ctx, namespace); err != nil {
		return w, fmt.Errorf("listing blobs: %w", err)
	}
	w.Records = map[store.Key]Record{}
	for _, blob := range w.Blobs {
		if record, ok := known[blob.Key]; ok {
			w.Records[blob.Key] = record
		} else if IsRecord(blob) {
			if w.Records[blob.Key], err = s.record(ctx, blob.Key); err != nil {
				return w, fmt.Errorf("reading %s: %w", blob.Key, err)
			}
		}
	}
	err = s.Cluster.Get(ctx, client.ObjectKey{Name: namespace}, &corev1.Namespace{})
	if w.Exists = err == nil; client.IgnoreNotFound(err) != nil {
		return w, fmt.Errorf("reading the namespace: %w", err)
	}
	if w.Lanes, err = s.lanes(ctx, namespace, fields.Everything()); err != nil {
		return w, err
	}
	w.Endings = map[types.UID]string{}
	for _, blob := range w.Blobs {
		if !isLaneCopy(blob) {
			continue
		}
		if lane := types.UID(blob.Path()[0]); !w.Lanes.UIDs[lane] && w.Endings[lane] == "" {
			if w.Endings[lane], err = snapshots.Of(s.Blobs, namespace, lane).RecordID(ctx); err != nil {
				return w, fmt.Errorf("reading the last copy of the deleted lane %s: %w", lane, err)
			}
		}
	}
	return w, nil
}

// record does not ask for a valid signature: a record whose key was withdrawn still holds its logs.
func (s *Sweeper) record(ctx context.Context, key store.Key) (Record, error) {
	envelope, err := s.Blobs.Read(ctx, key)
	if err != nil {
		return Record{}, err
	}
	sealed, err := audit.Peek(envelope)
	if err != nil {
		return Record{}, err
	}
	// Each record is read once after a start, which is when those of an earlier release get their keys.
	if err := (archive.Archive{Blobs: s.Blobs}).Index(ctx, sealed); err != nil {
		s.Log.Error(err, "A record may not be found by a squash of its commit until the gateway restarts", "record", key)
	}
	record := Record{Lane: sealed.Lane.UID, Sealed: sealed.Time}
	for _, artifact := range sealed.Artifacts {
		record.Cites = append(record.Cites, store.ArtifactKey(sealed.Lane.Namespace, string(sealed.Lane.UID), artifact.Name))
	}
	return record, nil
}

// lanes takes "not found" for the error that it is: a list answers so when the CRD is missing.
func (s *Sweeper) lanes(ctx context.Context, namespace string, which fields.Selector) (Lanes, error) {
	lanes := Lanes{UIDs: map[types.UID]bool{}, Bases: map[string]bool{}}
	for next := ""; ; {
		var page v1alpha1.AgentLaneList
		if err := s.Cluster.List(ctx, &page, client.InNamespace(namespace), client.MatchingFieldsSelector{Selector: which},
			client.Limit(lanesPerPage), client.Continue(next)); err != nil {
			return Lanes{}, fmt.Errorf("listing lanes: %w", err)
		}
		for i := range page.Items {
			lane := &page.Items[i]
			lanes.UIDs[lane.UID], lanes.Bases[lane.Status.BaseCommit] = true, true
			if run := lane.Status.Run; run != nil && (run.Step == v1alpha1.StepPrepare || lane.Status.BaseCommit == "") {
				lanes.Preparing = true
			}
		}
		if next = page.Continue; next == "" {
			return lanes, nil
		}
	}
}
