package dependencies

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Value is a decoded document or a part of one, for those who compare settings and not packages.
type Value struct {
	Key, Text string
	// Children of a map are sorted by key. Those with one key keep their order.
	Children []*Value
}

// Decode reads json (comments allowed), toml, yaml, ini or xml. An XML document's only child is its root element.
func Decode(format, text string) (*Value, error) {
	decode := map[string]func(string) (*node, error){"json": decodeJSONC, "toml": decodeTOML, "yaml": decodeYAML, "ini": decodeSections, "xml": decodeXML}[format]
	if decode == nil {
		return nil, errors.New("it is not JSON, TOML, YAML, INI or XML")
	}
	if strings.TrimSpace(text) == "" {
		return &Value{}, nil
	}
	root, err := decode(text)
	if err != nil {
		return nil, err
	}
	if format == "xml" {
		root = &node{children: []*node{root}}
	}
	return root.value(), nil
}

func (n *node) value() *Value {
	v := &Value{Key: n.key, Text: n.text}
	for _, child := range n.children {
		v.Children = append(v.Children, child.value())
	}
	slices.SortStableFunc(v.Children, func(a, b *Value) int { return cmp.Compare(a.Key, b.Key) })
	return v
}

// decodeSections gives a map of sections, each a map of options.
func decodeSections(text string) (*node, error) {
	var c collector
	root, sections := &node{}, map[string]*node{}
	for _, option := range decodeINI(&c, "[DEFAULT]\n"+text) {
		if sections[option.section] == nil {
			sections[option.section] = &node{key: option.section}
			root.children = append(root.children, sections[option.section])
		}
		var lines []string
		for _, line := range option.values {
			lines = append(lines, line.text)
		}
		section := sections[option.section]
		section.children = append(section.children, &node{key: option.key, text: strings.TrimSpace(strings.Join(lines, "\n"))})
	}
	if c.err != nil {
		return nil, errors.New("invalid INI")
	}
	return root, nil
}
