package controllers

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// +kubebuilder:rbac:groups=lanekeeper.dev,resources=evidence,verbs=get

// concurrentReads bounds the requests that one decision has under way.
const concurrentReads = 16

// view is a way to read the cluster: from the cache, which costs no request and may be stale, or from the API server.
type view struct {
	client.Reader
	// cache is set if Reader is the API server.
	cache client.Reader
}

func (v view) evidenceOf(ctx context.Context, lane *v1alpha1.AgentLane) ([]v1alpha1.Evidence, error) {
	if v.cache == nil {
		return listEvidence(ctx, v, lane)
	}
	hints, err := listEvidence(ctx, v.cache, lane)
	if err != nil {
		return nil, err
	}
	return freshEvidence(ctx, v, lane, hints)
}

// freshEvidence reads a lane's Evidence by name, because the API server has no index
// and answers a list by going through the whole workspace. The hints give only names.
//
// The lane counts its Evidence, so a shortfall shows, and then the list is made after all.
// Evidence that the lane has yet to count can be missed. It comes from a decision whose
// status was never written, and creating it again fails before any status is.
func freshEvidence(ctx context.Context, live client.Reader, lane *v1alpha1.AgentLane, hints []v1alpha1.Evidence) ([]v1alpha1.Evidence, error) {
	// An answer that is still awaited is not in the lane's count, and must not make up for one that is.
	counts := map[string]bool{}
	for _, r := range lane.Status.Requirements {
		if r.Evidence != "" {
			counts[r.Evidence] = r.State != v1alpha1.StateRunning
		}
	}
	for _, hint := range hints {
		if _, named := counts[hint.Name]; !named {
			counts[hint.Name] = true
		}
	}

	names := slices.Sorted(maps.Keys(counts))
	found := make([]v1alpha1.Evidence, len(names))
	var reads errgroup.Group
	reads.SetLimit(concurrentReads)
	for i, name := range names {
		reads.Go(func() error {
			return client.IgnoreNotFound(live.Get(ctx, client.ObjectKey{Namespace: lane.Namespace, Name: name}, &found[i]))
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, fmt.Errorf("reading Evidence: %w", err)
	}
	found = slices.DeleteFunc(found, func(e v1alpha1.Evidence) bool { return e.Spec.Lane.UID != lane.UID })

	missing := lane.Status.Inventory.Evidence
	for _, e := range found {
		if counts[e.Name] {
			missing--
		}
	}
	if missing > 0 {
		return listEvidence(ctx, live, lane)
	}
	return found, nil
}

func listEvidence(ctx context.Context, reader client.Reader, lane *v1alpha1.AgentLane) ([]v1alpha1.Evidence, error) {
	var list v1alpha1.EvidenceList
	if err := reader.List(ctx, &list, client.InNamespace(lane.Namespace), client.MatchingFields{v1alpha1.FieldEvidenceLaneUID: string(lane.UID)}); err != nil {
		return nil, fmt.Errorf("listing Evidence: %w", err)
	}
	return list.Items, nil
}
