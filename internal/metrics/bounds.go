package metrics

import (
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Bounds on the label values that users choose. Whatever comes after them is counted under Other.
const (
	MaxWorkspaces = 200
	// MaxNames is for each workspace's checks, and again for its rules.
	MaxNames = 64
	// maxNameSize is in bytes. A longer name is cut.
	maxNameSize = 128
)

// Other is the name of no workspace, check or rule.
const Other = "(other)"

// linger is how long after its last sample a deleted workspace is kept, so that the sample is scraped.
const linger = 2 * time.Minute

// roster hands out label values, first come, first served.
type roster map[string]*workspace

type workspace struct {
	label string
	// names holds the values that are taken, by label.
	names      map[string]map[string]bool
	lastSample time.Time
}

func (r roster) admit(namespace string) *workspace {
	if r[namespace] == nil && !hasRoom(r, MaxWorkspaces) {
		namespace = Other
	}
	if r[namespace] == nil {
		r[namespace] = &workspace{label: namespace, names: map[string]map[string]bool{}}
	}
	return r[namespace]
}

func (w *workspace) admit(label, name string) string {
	if w.names[label] == nil {
		w.names[label] = map[string]bool{}
	}
	taken := w.names[label]
	if name = text.Line(name, maxNameSize); !taken[name] && !hasRoom(taken, MaxNames) {
		name = Other
	}
	taken[name] = true
	return name
}

// hasRoom does not hold Other against the limit.
func hasRoom[V comparable](taken map[string]V, limit int) bool {
	if _, ok := taken[Other]; ok {
		limit++
	}
	return len(taken) < limit
}
