package dependencies

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decodeYAML joins all of a file's documents into one map: pnpm writes two.
func decodeYAML(text string) (*node, error) {
	if countAll(text, "\n", ",", "[", "{", "- ", "? ") > maxValues {
		return nil, errTooMany
	}
	root := &node{kind: mapping, line: 1}
	converter := yamlConverter{budget: 2*len(text) + 1<<20}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, fmt.Errorf("invalid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		for _, content := range doc.Content {
			n, err := converter.convert(content, 0)
			if err != nil {
				return nil, err
			}
			if n.kind != mapping && n.kind != null {
				return n, nil
			}
			root.children = append(root.children, n.children...)
		}
	}
}

// countAll bounds the number of values before a library allocates for each.
func countAll(text string, separators ...string) int {
	count := 0
	for _, separator := range separators {
		count += strings.Count(text, separator)
	}
	return count
}

// yamlConverter expands aliases and merge keys within a budget of bytes.
type yamlConverter struct{ budget, values int }

func (y *yamlConverter) convert(from *yaml.Node, depth int) (*node, error) {
	if from.Kind == yaml.AliasNode {
		from = from.Alias
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("line %d: %w", from.Line, errTooDeep)
	}
	if y.budget -= 1 + len(from.Value); y.budget < 0 {
		return nil, fmt.Errorf("line %d: aliases expand too far; write the values out", from.Line)
	}
	if y.values++; y.values > 2*maxValues { // keys pass through here as well
		return nil, errTooMany
	}

	n := &node{line: from.Line}
	if from.Kind == yaml.ScalarNode {
		if from.Tag != "!!null" {
			n.kind, n.text = scalar, from.Value
		}
		return n, nil
	}
	n.children = make([]*node, 0, len(from.Content))
	for _, content := range from.Content {
		child, err := y.convert(content, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	n.kind = list
	if from.Kind == yaml.MappingNode {
		n.kind, n.children = mapping, pairUp(n.children)
	}
	return n, nil
}

// pairUp turns alternating keys and values into entries. Merged entries come
// first, so that a map's own entry is the last and wins.
func pairUp(flat []*node) []*node {
	var merged []*node
	own := make([]*node, 0, len(flat)/2)
	for i := 0; i+1 < len(flat); i += 2 {
		key, value := flat[i], flat[i+1]
		switch {
		case key.text != "<<":
			value.key, value.line = key.text, key.line
			own = append(own, value)
		case value.kind == list:
			merged = append(merged, value.at("*", "*")...)
		default:
			merged = append(merged, value.children...)
		}
	}
	return append(merged, own...)
}
