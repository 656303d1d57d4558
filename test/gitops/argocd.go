package gitops

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// argoCD gives the script no more than Argo CD gives one from argocd-cm: it has no string library, for one.
func argoCD(t *testing.T, object *unstructured.Unstructured) (status, message string) {
	t.Helper()
	kind := object.GroupVersionKind()
	script := read[corev1.ConfigMap](t, "argocd-cm.yaml").Data["resource.customizations.health."+kind.Group+"_"+kind.Kind]

	vm := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer vm.Close()
	lua.OpenBase(vm)
	vm.SetTop(0)
	vm.SetGlobal("obj", toLua(vm, object.Object))
	expect.NoError(t, vm.DoString(script))
	result, ok := vm.Get(-1).(*lua.LTable)
	if !ok {
		t.Fatalf("the script for %s returned no table", kind.Kind)
	}
	return lua.LVAsString(result.RawGetString("status")), lua.LVAsString(result.RawGetString("message"))
}

// toLua takes any JSON value. Our kinds have no floats.
func toLua(vm *lua.LState, value any) lua.LValue {
	table := vm.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	case []any:
		for _, item := range value {
			table.Append(toLua(vm, item))
		}
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(vm, item))
		}
	default:
		return lua.LNil
	}
	return table
}
