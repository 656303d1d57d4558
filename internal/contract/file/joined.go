package file

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// joinedMark takes the place of a node's comment, and no comment can equal it.
	joinedMark = "joined"
	// foldedAt is the column after which kubectl itself breaks a value at a blank.
	foldedAt = 80
)

// markJoined marks the unquoted values that go on in the next line, which YAML
// joins with a blank. In a list of patterns, that line has lost its dash.
func markJoined(n *yaml.Node, source []string) {
	if n.Kind == yaml.ScalarNode && n.Style == 0 && n.Line <= len(source) && strings.Contains(n.Value, " ") {
		line := source[n.Line-1]
		first, _, _ := strings.Cut(n.Value, " ")
		if len(line) <= foldedAt && strings.Contains(line, first) && !strings.Contains(line, n.Value) {
			n.LineComment = joinedMark
		}
	}
	for _, child := range n.Content {
		markJoined(child, source)
	}
}
