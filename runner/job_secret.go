package runner

import (
	"fmt"
	"os"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// holds reports whether a key has a value that is not blank.
func (s secret) holds(key string) bool { return text.Trim(s.key(key)) != "" }

// lacks says that the Secret has no value for what is wanted, and which keys it has.
func (s secret) lacks(name, wanted string) string {
	var keys []string
	entries, _ := os.ReadDir(string(s))
	for _, entry := range entries {
		switch key := entry.Name(); {
		case strings.HasPrefix(key, ".."): // the kubelet's own
		case s.holds(key):
			keys = append(keys, key)
		default:
			keys = append(keys, key+" (empty)")
		}
	}
	if len(keys) == 0 {
		return fmt.Sprintf("the Secret %s does not exist, or has no keys: it needs %s", name, wanted)
	}
	return fmt.Sprintf("the Secret %s lacks %s; its keys are: %s", name, wanted, text.Line(strings.Join(keys, ", "), 400))
}
