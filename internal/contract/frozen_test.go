package contract

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// jsonForm lists all that decides a type's JSON: each field's name, place, options and kind. Go's names are left out.
func jsonForm(path string, typ reflect.Type, within ...reflect.Type) (lines []string) {
	switch kind := typ.Kind(); {
	case kind == reflect.Pointer:
		return jsonForm(path+"?", typ.Elem(), within...)
	case reflect.PointerTo(typ).Implements(reflect.TypeFor[json.Marshaler]()):
		return []string{fmt.Sprint(path, " ", typ)}
	case kind == reflect.Slice:
		return jsonForm(path+"[]", typ.Elem(), within...)
	case kind == reflect.Map:
		return jsonForm(path+"{}", typ.Elem(), within...)
	case slices.Contains(within, typ):
		return []string{path + " recursive"}
	case kind == reflect.Struct:
		within = append(within, typ)
		for field := range typ.Fields() {
			name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			switch {
			case name == "" && field.Anonymous:
				lines = append(lines, jsonForm(path, field.Type, within...)...)
			case name != "-" && field.IsExported():
				at := path + "." + cmp.Or(name, field.Name)
				inner := jsonForm(at, field.Type, within...)
				if len(inner) != 1 {
					inner = append([]string{at}, inner...)
				}
				inner[0] = strings.TrimSpace(inner[0] + " " + options)
				lines = append(lines, inner...)
			}
		}
		return lines
	case typ.ConvertibleTo(reflect.TypeFor[int]()):
		return []string{path + " number"}
	default:
		return []string{fmt.Sprint(path, " ", kind)}
	}
}

// Signatures and stored digests have the JSON that the file lists. The test of package
// frozen holds its types to these, so this pins both, and Terms.Digest too.
//
// A new field that is omitted when empty, and has no default, leaves what is stored valid: add its line to the file.
// Any other change voids it. Under spec.policy that takes a new version of the signature, and elsewhere a new InputsVersion.
func TestWhatIsSignedOrHashedKeepsItsForm(t *testing.T) {
	terms, lane := Terms{Contract: &v1alpha1.BackpressureContract{}}, v1alpha1.LaneSpec{}
	var got []string
	for _, root := range []struct {
		name  string
		value any
	}{
		{"spec", terms.Contract.Spec},
		{"rules", terms.Rules()},
		{"selection", frozen.Selection{}},
		{"scan", frozen.Scan{}},
		{"checks", terms.Commands()},
		{"context", terms.Context(lane)},
		{"coverage", terms.CoverageBounds()},
	} {
		got = append(got, jsonForm(root.name, reflect.TypeOf(root.value))...)
	}
	want, err := os.ReadFile("testdata/hashed.txt")
	expect.NoError(t, err)
	expect.Equal(t, "testdata/hashed.txt", got, strings.Split(strings.TrimSpace(string(want)), "\n"))
}
