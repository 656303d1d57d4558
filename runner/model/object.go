package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// maxMembers bounds the objects that give a request its structure. Tools' schemas and inputs are not among them.
const maxMembers = 128

// object is one level of a JSON object, by field name in lower case. Parsers
// differ on repeated names and on letter case, so it can be read only one way.
type object map[string]member

type member struct {
	name  string
	value json.RawMessage
}

// parseObject expects valid JSON.
func parseObject(data []byte) (object, error) {
	tokens := json.NewDecoder(bytes.NewReader(data))
	if token, err := tokens.Token(); err != nil || token != json.Delim('{') {
		return nil, errors.New("a JSON object was expected")
	}
	o := object{}
	for tokens.More() {
		token, err := tokens.Token()
		if err != nil {
			return nil, err
		}
		var m member
		m.name, _ = token.(string)
		if err := tokens.Decode(&m.value); err != nil {
			return nil, err
		}
		// By way of upper case, so that a long s folds as it does for encoding/json.
		folded := strings.ToLower(strings.ToUpper(m.name))
		if _, repeated := o[folded]; repeated {
			return nil, fmt.Errorf("the field %.40q is given twice", folded)
		}
		if o[folded] = m; len(o) > maxMembers {
			return nil, fmt.Errorf("an object has more than %d fields", maxMembers)
		}
	}
	return o, nil
}

// text is the field's value if it is a string, and otherwise its JSON. Null is empty.
func (o object) text(name string) string {
	var s string
	if json.Unmarshal(o[name].value, &s) != nil {
		return string(o[name].value)
	}
	return s
}

// has reports whether the field is there, and not null, false or empty. An empty
// object counts, since it can turn a feature on with its defaults.
func (o object) has(name string) bool {
	switch string(o[name].value) {
	case "", "null", "false", `""`, "[]":
		return false
	}
	return true
}

func (o object) set(name string, value json.RawMessage) { o[name] = member{name, value} }

func (o object) encode() ([]byte, error) {
	fields := make(map[string]json.RawMessage, len(o))
	for _, m := range o {
		fields[m.name] = m.value
	}
	return json.Marshal(fields)
}

// eachObject visits value if it is an object, and the objects in it if it is a list.
func eachObject(value json.RawMessage, visit func(object) error) error {
	one := func(data []byte) error {
		if !bytes.HasPrefix(data, []byte("{")) {
			return nil
		}
		o, err := parseObject(data)
		if err != nil {
			return err
		}
		return visit(o)
	}
	if !bytes.HasPrefix(value, []byte("[")) {
		return one(value)
	}
	items := json.NewDecoder(bytes.NewReader(value))
	_, err := items.Token()
	for err == nil && items.More() {
		var item json.RawMessage
		if err = items.Decode(&item); err == nil {
			err = one(item)
		}
	}
	return err
}
