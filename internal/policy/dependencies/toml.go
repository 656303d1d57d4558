package dependencies

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// decodeTOML builds on the library's parser, because toml.Unmarshal takes
// quadratic time in the number of keys and reports no lines.
func decodeTOML(text string) (*node, error) {
	if countAll(text, "=", ",", "[", "{")+strings.Count(text, ".")/2 > maxValues {
		return nil, errTooMany
	}
	root := &node{kind: mapping, line: 1}
	d := tomlDecoder{text: text, line: 1, tables: map[tomlSlot]*node{}}
	var parser unstable.Parser
	parser.Reset([]byte(text))

	table, depth := root, 0
	for d.err == nil && parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			d.assign(table, expression, depth)
			continue
		}
		parent, key, keyDepth := d.descend(root, expression, 0)
		depth = keyDepth
		if expression.Kind == unstable.Table {
			table = d.child(parent, key, mapping)
		} else {
			table = d.attach(d.child(parent, key, list), "", mapping)
		}
		if d.err == nil && (d.tables[tomlSlot{parent, key}].kind == list) != (expression.Kind == unstable.ArrayTable) {
			d.err = fmt.Errorf("line %d: invalid TOML: %s is both a table and an array of tables", d.line, quote(key))
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of the input, so its capacity tells where it starts.
		offset := min(max(cap(parser.Data())-cap(syntax.Highlight), 0), len(text))
		return nil, fmt.Errorf("line %d: invalid TOML: %w", 1+strings.Count(text[:offset], "\n"), syntax)
	}
	return root, errors.Join(parser.Error(), d.err)
}

type tomlSlot struct {
	parent *node
	key    string
}

type tomlDecoder struct {
	text                 string
	offset, line, values int
	tables               map[tomlSlot]*node
	err                  error
}

// seek moves the line count forward to a token.
func (d *tomlDecoder) seek(token *unstable.Node) {
	if offset := int(token.Raw.Offset); offset > d.offset {
		d.line += strings.Count(d.text[d.offset:offset], "\n")
		d.offset = offset
	}
}

func (d *tomlDecoder) attach(parent *node, key string, k kind) *node {
	if d.values++; d.values > maxValues {
		d.err = errTooMany
	}
	n := &node{kind: k, key: key, line: d.line}
	parent.children = append(parent.children, n)
	return n
}

// child returns the table or array of tables under a key, made on first use.
func (d *tomlDecoder) child(parent *node, key string, k kind) *node {
	n := d.tables[tomlSlot{parent, key}]
	if n == nil {
		n = d.attach(parent, key, k)
		d.tables[tomlSlot{parent, key}] = n
	}
	return n
}

// descend follows a dotted key and returns its last part with the table that holds it.
func (d *tomlDecoder) descend(table *node, expression *unstable.Node, depth int) (*node, string, int) {
	key := ""
	for parts := expression.Key(); parts.Next(); {
		d.seek(parts.Node())
		key = string(parts.Node().Data)
		if depth++; d.tooDeep(depth) || parts.IsLast() {
			break
		}
		table = d.child(table, key, mapping)
		if table.kind == list {
			table = table.children[len(table.children)-1]
		}
	}
	return table, key, depth
}

func (d *tomlDecoder) tooDeep(depth int) bool {
	if depth > maxDepth {
		d.err = fmt.Errorf("line %d: %w", d.line, errTooDeep)
	}
	return d.err != nil
}

func (d *tomlDecoder) assign(table *node, keyValue *unstable.Node, depth int) {
	parent, key, depth := d.descend(table, keyValue, depth)
	d.value(parent, key, keyValue.Value(), depth)
}

func (d *tomlDecoder) value(parent *node, key string, from *unstable.Node, depth int) {
	if d.tooDeep(depth) {
		return
	}
	switch from.Kind {
	case unstable.Array:
		array := d.attach(parent, key, list)
		for items := from.Children(); items.Next(); {
			d.value(array, "", items.Node(), depth+1)
		}
	case unstable.InlineTable:
		table := d.attach(parent, key, mapping)
		for entries := from.Children(); entries.Next(); {
			d.assign(table, entries.Node(), depth)
		}
	default:
		d.seek(from)
		d.attach(parent, key, scalar).text = string(from.Data)
	}
}
