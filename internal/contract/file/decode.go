package file

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const maxProblems = 20

var unmarshaler = reflect.TypeFor[json.Unmarshaler]()

// lines holds the line of each field, by its path.
type lines map[string]int

// decode fills an API type from YAML. A JSON decoder would accept keys in any
// letter case and could name no line, so the YAML is first held against the type.
func decode[T any](n *yaml.Node, spellings map[string]string, into *T) (lines, error) {
	s := shape{spellings: spellings, lines: lines{}, seen: map[visit]bool{}}
	s.check(n, reflect.TypeFor[T](), nil)
	if len(s.problems) > 0 {
		return nil, join(s.problems)
	}
	var tree any
	if err := n.Decode(&tree); err != nil {
		return nil, err
	}
	data, err := json.Marshal(tree)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return nil, fmt.Errorf("in the object at line %d: %w", n.Line, err)
	}
	return s.lines, nil
}

type visit struct {
	node *yaml.Node
	as   reflect.Type
}

// shape finds the keys and values that do not fit a type.
type shape struct {
	spellings map[string]string
	lines     lines
	// seen keeps aliases from multiplying the work.
	seen     map[visit]bool
	problems []error
}

func (s *shape) check(n *yaml.Node, t reflect.Type, path *field.Path) {
	s.lines[path.String()] = cmp.Or(s.lines[path.String()], n.Line)
	n = cmp.Or(n.Alias, n)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if n.Tag == "!!null" || s.seen[visit{n, t}] || reflect.PointerTo(t).Implements(unmarshaler) {
		return
	}
	s.seen[visit{n, t}] = true
	expect := func(ok bool, what string) bool {
		if !ok {
			s.problems = append(s.problems, fmt.Errorf("line %d: %s: must be %s", n.Line, path, what))
		}
		return ok
	}
	switch t.Kind() {
	case reflect.Struct:
		if expect(n.Kind == yaml.MappingNode, "a mapping of keys to values") {
			s.checkFields(n, t, path)
		}
	case reflect.Slice:
		if expect(n.Kind == yaml.SequenceNode, "a list, as in [a, b]") {
			for i, item := range n.Content {
				s.check(item, t.Elem(), path.Index(i))
			}
		}
	case reflect.String:
		// A directory may be named like a date, and must keep its spelling.
		if n.Tag == "!!timestamp" {
			n.Tag = "!!str"
		}
		expect(n.Tag == "!!str", "text; put it in quotes")
		if t == reflect.TypeFor[v1alpha1.Glob]() {
			expect(n.LineComment != joinedMark, "one pattern, but goes on in the next line; start that line with a dash")
		}
	}
}

func (s *shape) checkFields(n *yaml.Node, t reflect.Type, path *field.Path) {
	names, types := fieldsOf(t)
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		if key.Tag == "!!merge" {
			merged := []*yaml.Node{value}
			if value.Kind == yaml.SequenceNode {
				merged = value.Content
			}
			for _, m := range merged {
				s.check(m, t, path)
			}
			continue
		}
		written := key.Value
		key.Value = cmp.Or(s.spellings[written], written)
		if i := slices.Index(names, key.Value); i >= 0 {
			s.lines[path.Child(key.Value).String()] = key.Line
			s.check(value, types[i], path.Child(key.Value))
		} else {
			s.problems = append(s.problems, fmt.Errorf("line %d: %s: unknown key %q; the keys here are %s",
				key.Line, path.Child(written), written, strings.Join(names, ", ")))
		}
	}
	if err := uniqueKeys(n); err != nil {
		s.problems = append(s.problems, err)
	}
}

// fieldsOf returns a struct's JSON keys and their types.
func fieldsOf(t reflect.Type) (names []string, types []reflect.Type) {
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" && f.Anonymous {
			inlineNames, inlineTypes := fieldsOf(f.Type)
			names, types = append(names, inlineNames...), append(types, inlineTypes...)
		} else {
			names, types = append(names, name), append(types, f.Type)
		}
	}
	return names, types
}

func uniqueKeys(mapping *yaml.Node) error {
	first := lines{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := pair[0]
		if line, repeated := first[key.Value]; repeated {
			return fmt.Errorf("line %d: the key %q is already at line %d; merge the two, or start a new item or document", key.Line, key.Value, line)
		}
		first[key.Value] = key.Line
	}
	return nil
}

// invalid gives each error the line of its field, or of the nearest one around it.
func (l lines) invalid(errs field.ErrorList) error {
	var problems []error
	for _, err := range errs {
		path := err.Field
		for path != "" && l[path] == 0 {
			path = path[:max(0, strings.LastIndexAny(path, ".["))]
		}
		if path == "" {
			problems = append(problems, err)
		} else {
			problems = append(problems, fmt.Errorf("line %d: %w", l[path], err))
		}
	}
	return join(problems)
}

func join(problems []error) error {
	if rest := len(problems) - maxProblems; rest > 0 {
		problems = append(problems[:maxProblems], fmt.Errorf("… and %d more", rest))
	}
	return errors.Join(problems...)
}
