package decisions

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Annotation gives the key and the value that make a decision about a lane. It
// numbers a value that the lane has had, since only a new one is a new decision.
func Annotation(lane *v1alpha1.AgentLane, e Entry) (key, value string, err error) {
	if key = e.Source(); !isOurs(key) || (e.Subject != "") != e.Kind.NamesRevision() {
		return "", "", fmt.Errorf("%q is no decision", strings.TrimSpace(string(e.Kind)+" "+e.Subject))
	}
	record, err := Of(lane)
	if err != nil {
		return "", "", err
	}
	base := strings.TrimSpace(e.Note)
	if e.Kind.NamesRevision() {
		base = strings.TrimSpace(e.Revision + " " + base)
	}
	current, isSet := lane.Annotations[key]
	value = base
	for n := len(record.Entries) + 1; isSet && current == value || record.Holds(key, value); n++ {
		value = strings.TrimSpace(fmt.Sprintf("%s (decision %d)", base, n))
	}
	return key, value, nil
}
