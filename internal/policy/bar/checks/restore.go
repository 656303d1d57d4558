package checks

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
)

// restore puts back a file that is all configuration, or the parts of package.json that moved.
// Other manifests stay, since the change may need what else it wrote there.
func restore(change bar.Change, file git.Change, labels []string) []bar.Restored {
	if len(labels) > 0 && labels[0] == wholeFile {
		return []bar.Restored{{Change: file}}
	}
	before, _ := change.Base.Read(file.Path) // what cannot be read is no JSON
	after, _ := change.Tree.Read(file.Path)
	content := json.RawMessage(after)
	for _, label := range labels {
		if path.Base(file.Path) == "package.json" && !strings.Contains(label, " ") {
			content = graft(json.RawMessage(before), content, strings.SplitN(label, ".", 2))
		}
	}
	if text := string(content); text != after {
		return []bar.Restored{{Change: file, Content: &text}}
	}
	return nil
}

// graft gives an object with what another has at some keys. It leaves alone what is no object.
func graft(from, onto json.RawMessage, keys []string) json.RawMessage {
	if len(keys) == 0 {
		return from
	}
	var old, object map[string]json.RawMessage
	if from != nil && json.Unmarshal(from, &old) != nil || json.Unmarshal(onto, &object) != nil || object == nil {
		return onto
	}
	if object[keys[0]] = graft(old[keys[0]], object[keys[0]], keys[1:]); object[keys[0]] == nil {
		delete(object, keys[0])
	}
	out, _ := json.Marshal(object) // its values were just read as JSON
	return out
}
