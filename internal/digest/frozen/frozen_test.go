package frozen

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// excused are the fields that a digest leaves out on purpose, and why. A field of a signed policy never is one.
var excused = map[string]string{
	"Rules.Forbid.Shared":                 "it changes only what is warned of",
	"Rules.Require.Shared":                "it changes only what is warned of",
	"Context.Rules.Forbid.Shared":         "it changes only what is warned of",
	"Context.Rules.Require.Shared":        "it changes only what is warned of",
	"Context.Directives.Repository.Forge": "directives are read with git alone",
	"Selection.Checks.Files":              "the rules made from definedBy are hashed instead",
	"Scan.Allow.Reason":                   "rewording it must void no Evidence",
	"Check.Waived":                        "it is about one run, and no part of the check",
	"Check.Reusable":                      "it is about one run, and no part of the check",
	"Check.After":                         "the definitions of the checks that it needs are hashed instead",
}

func TestEveryFieldIsCoveredOrExcused(t *testing.T) {
	covers[Policy, v1alpha1.Policy](t)
	covers[Rules, policy.Rules](t)
	covers[Violation, policy.Violation](t)
	covers[Selection](t, func(s *protocol.Selection) { s.Safeguards.Reviewer = v1alpha1.RoleMaintainer })
	covers[Scan, protocol.Scan](t)
	covers[Check, protocol.ResolvedCheck](t)
	covers[Command, protocol.ResolvedCommand](t)
	covers[Limits, v1alpha1.Quantities](t)
	covers[Checkout, v1alpha1.Checkout](t)
	covers[LFSPointer, lfs.Pointer](t)
	covers[Committee, v1alpha1.Committee](t)
	covers[Member, v1alpha1.Member](t)
	covers[Agent, v1alpha1.Agent](t)
	covers[Context, protocol.ContextTask](t)
}

// covers holds a frozen type against the one that it is filled from. Both have
// the same fields, and the same JSON however much of them is set. always sets what is never empty.
func covers[Frozen, Source any](t *testing.T, always ...func(*Source)) {
	name := reflect.TypeFor[Frozen]().Name()
	t.Run(name, func(t *testing.T) {
		const deepest = 8
		has, want := populate(reflect.ValueOf(new(Frozen)).Elem(), name, deepest), populate(reflect.ValueOf(new(Source)).Elem(), name, deepest)
		for _, field := range want {
			if !slices.Contains(has, field) {
				t.Errorf("no signature or digest covers %s: add it to the frozen type, or to excused with the reason", field)
			}
		}
		for depth := range deepest {
			var source Source
			populate(reflect.ValueOf(&source).Elem(), name, depth)
			for _, set := range always {
				set(&source)
			}
			got, err := json.Marshal(As[Frozen](source))
			expect.NoError(t, err)
			want, err := json.Marshal(source)
			expect.NoError(t, err)
			expect.Equal(t, "the JSON", string(got), string(want))
		}
	})
}

// populate gives each field that is not excused a value, and returns their paths.
// At the depth given, a list is empty but not nil, and a pointer points at zero.
func populate(v reflect.Value, path string, depth int) (fields []string) {
	switch {
	case depth < 0, excused[path] != "":
		return nil
	case reflect.TypeFor[*resource.Quantity]().AssignableTo(v.Type()):
		v.Set(reflect.ValueOf(new(resource.MustParse("1024Mi"))))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return populate(v.Elem(), path, depth-1)
	case v.Kind() == reflect.Slice:
		if v.Set(reflect.MakeSlice(v.Type(), min(depth, 1), 1)); depth > 0 {
			return populate(v.Index(0), path, depth-1)
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.Anonymous {
				fields = append(fields, populate(value, path, depth)...)
			} else {
				fields = append(fields, populate(value, path+"."+field.Name, depth-1)...)
			}
		}
		return fields
	case v.Kind() == reflect.String:
		v.SetString(path + " <é\xff>")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(len(path)))
	}
	return []string{path}
}
