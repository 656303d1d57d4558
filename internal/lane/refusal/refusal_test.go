package refusal

import (
	"errors"
	"fmt"
	"net/http"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestOnlyAVerdictHasCauses(t *testing.T) {
	denied := func(details *metav1.StatusDetails) error {
		return &apierrors.StatusError{ErrStatus: metav1.Status{Code: http.StatusForbidden, Message: `admission webhook "lanes.lanekeeper.dev" denied the request: no`, Details: details}}
	}
	a, b := errors.New("a\x1b"), Cause{Type: Other, Field: "spec", Message: "b"}
	invalid := apierrors.NewInvalid(schema.GroupKind{Kind: "AgentLane"}, "fix", nil)
	for name, tc := range map[string]struct {
		err   error
		count int
		want  string
	}{
		"no error":           {nil, 0, ""},
		"joined, and nested": {denied(Details(errors.Join(a, errors.Join(b, b)))), 3, "a\uFFFD\nspec: b\nspec: b"},
		"wrapped stays one":  {denied(Details(fmt.Errorf("%w, so %w", b, b))), 1, "spec: b, so spec: b"},
		"the schema":         {invalid, 1, invalid.Error()},
		"only the wording":   {denied(nil), 0, ""},
		"another's cause":    {denied(&metav1.StatusDetails{Causes: []metav1.StatusCause{{Type: "NamespaceTerminating"}}}), 0, ""},
	} {
		if got := Of(tc.err); len(got) != tc.count || got.Error() != tc.want {
			t.Errorf("%s: got %d causes, %q", name, len(got), got.Error())
		}
	}
}
