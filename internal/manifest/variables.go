package manifest

import (
	"errors"
	"fmt"
	"regexp"
)

// maxExpansion bounds the bytes that one file's variables may expand to.
const maxExpansion = 16 << 20

var errUndefined = errors.New("is not defined in this file; define it here or write the package name out")

// variables expands the properties of a build file. A name keeps every value
// it is given, because which one applies depends on profiles and conditions.
type variables struct {
	// reference matches a use, and its first group is the name.
	reference *regexp.Regexp
	normalise func(name string) string
	values    map[string][]string
	spent     int
}

func newVariables(reference *regexp.Regexp, normalise func(string) string) *variables {
	return &variables{reference: reference, normalise: normalise, values: map[string][]string{}}
}

func (v *variables) define(name, value string) {
	name = v.normalise(name)
	v.values[name] = append(v.values[name], value)
}

// expand returns every text that this one may stand for.
func (v *variables) expand(text string) ([]string, error) {
	return v.expandInto(nil, text, 0)
}

func (v *variables) expandInto(results []string, text string, depth int) ([]string, error) {
	use := v.reference.FindStringSubmatchIndex(text)
	if use == nil {
		return append(results, text), nil
	}
	written := text[use[0]:use[1]]
	values := v.values[v.normalise(text[use[2]:use[3]])]
	if values == nil {
		return nil, fmt.Errorf("%s %w", quote(written), errUndefined)
	}
	for _, value := range values {
		if v.spent += len(text) + len(value); v.spent > maxExpansion || depth > maxDepth {
			return nil, fmt.Errorf("%s expands too far; write the package name out", quote(written))
		}
		var err error
		if results, err = v.expandInto(results, text[:use[0]]+value+text[use[1]:], depth+1); err != nil {
			return nil, err
		}
	}
	return results, nil
}
