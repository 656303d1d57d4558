package retention

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// AnnotationSweep, on the operator's namespace, stops the sweep unless it is that
// namespace's own UID, which no backup of another cluster can hold.
const AnnotationSweep = "lanekeeper.dev/sweep"

// claim fails unless the cluster can be taken to know all that is in the store.
// To a cluster that is being restored, most of it would look abandoned.
func (s *Sweeper) claim(ctx context.Context) error {
	home, annotated, err := s.permission(ctx)
	if err != nil {
		return err
	}
	marks, err := s.Blobs.Sizes(ctx, store.InstallationsKey)
	if err != nil {
		return fmt.Errorf("reading whose store this is: %w", err)
	}
	ours := store.InstallationsKey.Join(home)
	delete(marks, ours)
	if len(marks) > 0 && !annotated {
		return fmt.Errorf("the store comes from another installation: once all is restored, annotate namespace %s with %s=%s", s.Namespace, AnnotationSweep, home)
	}
	// A store that is too full for the mark needs the sweep most.
	if err := s.Blobs.Keep(ctx, ours, nil); err != nil {
		s.Log.Error(err, "Could not mark the store as this installation's")
		return nil
	}
	for foreign := range marks {
		if err := s.Blobs.Delete(ctx, foreign); err != nil {
			return err
		}
	}
	return nil
}

// permission fails while the sweep is paused. It returns the UID of the operator's
// namespace, and whether the annotation names that.
func (s *Sweeper) permission(ctx context.Context) (uid string, annotated bool, err error) {
	var home corev1.Namespace
	if err := s.Cluster.Get(ctx, client.ObjectKey{Name: s.Namespace}, &home); err != nil {
		return "", false, fmt.Errorf("reading namespace %s: %w", s.Namespace, err)
	}
	said, annotated := home.Annotations[AnnotationSweep]
	if annotated && said != string(home.UID) {
		return "", false, fmt.Errorf("namespace %s has the annotation %s=%.64q: to sweep again, remove it", s.Namespace, AnnotationSweep, said)
	}
	return string(home.UID), annotated, nil
}
