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

// Named finds Evidence by its name.
func Named(name string, all []v1alpha1.Evidence) (e v1alpha1.Evidence, found bool) {
	if i := slices.IndexFunc(all, func(e v1alpha1.Evidence) bool { return e.Name == name }); i >= 0 {
		return all[i], true
	}
	return e, false
}

// Origin follows reusedFrom to the Evidence of the run that wrote the log.
func Origin(e v1alpha1.Evidence, all []v1alpha1.Evidence) (v1alpha1.Evidence, error) {
	for steps := 0; e.Spec.Log == nil && e.Spec.ReusedFrom != ""; steps++ {
		earlier, ok := Named(e.Spec.ReusedFrom, all)
		if !ok || steps == len(all) { // a longer chain is a cycle
			return v1alpha1.Evidence{}, fmt.Errorf("the log of Evidence %s is with %s, which the lane no longer has", e.Name, e.Spec.ReusedFrom)
		}
		e = earlier
	}
	return e, nil
}
