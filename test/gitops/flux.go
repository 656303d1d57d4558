package gitops

import (
	"slices"
	"testing"

	kstatus "github.com/fluxcd/cli-utils/pkg/kstatus/status"
	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

type kustomization struct {
	Spec struct{ HealthCheckExprs []expressions }
}

type expressions struct{ APIVersion, Kind, Failed, Current string }

// flux asks in the order of Flux's RFC 0009: the generation, failed, current.
func flux(t *testing.T, object *unstructured.Unstructured) kstatus.Status {
	t.Helper()
	all := read[kustomization](t, "flux-kustomization.yaml").Spec.HealthCheckExprs
	i := slices.IndexFunc(all, func(e expressions) bool { return e.APIVersion == object.GetAPIVersion() && e.Kind == object.GetKind() })
	if i < 0 {
		t.Fatalf("there are no expressions for %s", object.GetKind())
	}
	observed, found, err := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
	expect.NoError(t, err)
	switch {
	case found && observed != object.GetGeneration():
	case holds(t, all[i].Failed, object):
		return kstatus.FailedStatus
	case holds(t, all[i].Current, object):
		return kstatus.CurrentStatus
	}
	return kstatus.InProgressStatus
}

// holds parses without checking types, as Flux does. The object's fields are the variables.
func holds(t *testing.T, expression string, object *unstructured.Unstructured) bool {
	t.Helper()
	env, err := cel.NewEnv(cel.HomogeneousAggregateLiterals())
	expect.NoError(t, err)
	parsed, issues := env.Parse(expression)
	expect.NoError(t, issues.Err())
	program, err := env.Program(parsed)
	expect.NoError(t, err)
	value, _, err := program.Eval(object.Object)
	expect.NoError(t, err)
	result, ok := value.Value().(bool)
	if !ok {
		t.Fatalf("%s is %v, which is neither true nor false", expression, value)
	}
	return result
}
