package contract

import (
	"reflect"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// misspell fills every list of globs that a value can hold with one slip, and counts them.
func misspell(v reflect.Value) (count int) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return misspell(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		return misspell(v.Index(0))
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				count += misspell(field)
			}
		}
	case reflect.String:
		if v.Type() == reflect.TypeFor[v1alpha1.Glob]() {
			v.SetString("“src”")
			return 1
		}
	}
	return count
}

func TestEveryGlobOfAContractIsValidated(t *testing.T) {
	c := &v1alpha1.BackpressureContract{}
	want := misspell(reflect.ValueOf(&c.Spec).Elem())
	for name, err := range map[string]error{
		"Validate":         Validate(c, nil, nil).ToAggregate(),
		"ValidatePatterns": ValidatePatterns(c.Spec).ToAggregate(),
	} {
		if got := strings.Count(err.Error(), "U+201C"); got != want || want == 0 {
			t.Errorf("%s refuses %d of %d globs: %v", name, got, want, err)
		}
	}
}
