package workspace

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Origin follows reusedFrom to the Evidence of the run that wrote the log.
func Origin(e v1alpha1.Evidence, all []v1alpha1.Evidence) (v1alpha1.Evidence, error) {
	unvisited := map[string]v1alpha1.Evidence{}
	for _, other := range all {
		unvisited[other.Name] = other
	}
	for e.Spec.Log == nil && e.Spec.ReusedFrom != "" {
		earlier, ok := unvisited[e.Spec.ReusedFrom]
		if !ok {
			return v1alpha1.Evidence{}, fmt.Errorf("the log of Evidence %s is with %s, which the lane no longer has", e.Name, e.Spec.ReusedFrom)
		}
		delete(unvisited, earlier.Name)
		e = earlier
	}
	return e, nil
}

// Journal reads the pages that a run has published so far, from the given one on.
func (s *Store) Journal(ctx context.Context, sequence int32, from int) iter.Seq2[protocol.JournalPage, error] {
	return func(yield func(protocol.JournalPage, error) bool) {
		for number := from; ; number++ {
			page, err := s.Client.JournalPage(ctx, sequence, number)
			if errors.Is(err, artifacts.ErrNotFound) || !yield(page, s.Advise(err)) || err != nil {
				return
			}
		}
	}
}
