package dependencies

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

func decodeJSON(text string) (*node, error) {
	// The token stream accepts trailing data and misplaces syntax errors.
	if data := []byte(text); !json.Valid(data) {
		err := json.Unmarshal(data, new(json.RawMessage))
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(text[:max(syntax.Offset-1, 0)], "\n")
		}
		return nil, fmt.Errorf("line %d: invalid JSON: %w", line, err)
	}
	d := jsonDecoder{tokens: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	d.tokens.UseNumber()
	return d.value(0)
}

type jsonDecoder struct {
	tokens               *json.Decoder
	text                 string
	offset, line, values int
}

func (d *jsonDecoder) value(depth int) (*node, error) {
	token, err := d.tokens.Token()
	if err != nil {
		return nil, err
	}
	offset := int(d.tokens.InputOffset())
	d.line += strings.Count(d.text[d.offset:offset], "\n")
	d.offset = offset
	if depth > maxDepth {
		return nil, fmt.Errorf("line %d: %w", d.line, errTooDeep)
	}
	if d.values++; d.values > maxValues {
		return nil, errTooMany
	}

	n := &node{line: d.line}
	switch token := token.(type) {
	case nil:
	case string:
		n.kind, n.text = scalar, token
	case json.Delim:
		n.kind = list
		if token == '{' {
			n.kind = mapping
		}
		return n, d.children(n, depth)
	default:
		n.kind, n.text = scalar, fmt.Sprint(token)
	}
	return n, nil
}

func (d *jsonDecoder) children(parent *node, depth int) error {
	for d.tokens.More() {
		key := ""
		if parent.kind == mapping {
			token, err := d.tokens.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		child, err := d.value(depth + 1)
		if err != nil {
			return err
		}
		child.key = key
		parent.children = append(parent.children, child)
	}
	_, err := d.tokens.Token()
	return err
}
