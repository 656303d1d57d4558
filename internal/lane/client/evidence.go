package client

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// NewestFirst returns a sorted copy of a lane's Evidence.
func NewestFirst(evidence []v1alpha1.Evidence) []v1alpha1.Evidence {
	return slices.SortedFunc(slices.Values(evidence), func(a, b v1alpha1.Evidence) int {
		return cmp.Or(cmp.Compare(b.Spec.Sequence, a.Spec.Sequence), cmp.Compare(a.Name, b.Name))
	})
}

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
