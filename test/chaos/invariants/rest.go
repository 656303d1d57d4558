package invariants

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Blocked returns the reason and the message of a lane that is.
func (s State) Blocked() (reason, message string) {
	if c := meta.FindStatusCondition(s.Conditions, v1alpha1.ConditionStalled); c != nil && s.Phase == v1alpha1.PhaseBlocked {
		return c.Reason, c.Message
	}
	return "", ""
}

func rest(r Record, breach report) {
	for _, lane := range r.Lanes {
		last := lane.Last()
		if reason, message := last.Blocked(); !lane.Deleted && !last.Phase.Final() && (reason == "" || message == "") {
			breach("lane %s is still %s, waiting for %q", lane.Name, last.Phase, last.WaitingFor)
		}
	}
}

// leaks allows no pod, of a lane that is gone no artifact or copy, and no snapshot once all are.
// Records and memory outlive lanes on purpose.
func leaks(r Record, breach report) {
	for _, pod := range r.Pods {
		breach("pod %s is left", pod)
	}
	anyLeft := slices.ContainsFunc(r.Lanes, func(l Lane) bool { return !l.Deleted })
	for _, file := range r.Files {
		owned := slices.ContainsFunc(r.Lanes, func(l Lane) bool { return !l.Deleted && strings.Contains(file, "/"+string(l.UID)+"/") })
		switch {
		case strings.HasSuffix(file, ".tmp"):
			breach("the unfinished upload %s is left", file)
		case !owned && (strings.HasPrefix(file, "v1/artifacts/") || strings.HasPrefix(file, "v1/dossiers/")),
			!anyLeft && strings.HasPrefix(file, "v1/snapshots/"):
			breach("%s is left, and belongs to no lane", file)
		}
	}
}
