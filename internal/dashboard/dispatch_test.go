package dashboard

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
)

func TestVerdictOf(t *testing.T) {
	denied := &apierrors.StatusError{ErrStatus: metav1.Status{Message: "any words", Details: refusal.Details(errors.Join(
		errors.New("spec.agent: unknown"),
		refusal.Cause{Type: refusal.PolicyDenied, Field: "shop/frozen", Message: "spec.scope[0]: is forbidden. Frozen: ask first."},
	))}}
	for name, tc := range map[string]struct {
		err  error
		want verdict
	}{
		"admitted": {nil, verdict{Admitted: true}},
		"every reason, with its rule if it has one": {
			denied,
			verdict{Refusals: []reason{{Reason: "spec.agent: unknown"}, {Rule: "shop/frozen", Reason: "spec.scope[0]: is forbidden. Frozen: ask first."}}},
		},
		"an outage is no verdict": {errNoPage, verdict{Problem: errNoPage}},
	} {
		if diff := cmp.Diff(tc.want, verdictOf(nil, tc.err)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestChoicesAreThoseOfTheWorkspace(t *testing.T) {
	contract := func(namespace string) v1alpha1.BackpressureContract {
		return v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: namespace}, Spec: v1alpha1.ContractSpec{
			Repositories: []v1alpha1.Repository{{URL: namespace + ".git"}}, Agents: []v1alpha1.Agent{{Name: namespace + "-agent"}},
		}}
	}
	policyOnly := v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "system"}}
	c := choicesOf(laneForm{Workspace: "shop", Agent: "gone"}, []v1alpha1.BackpressureContract{contract("mail"), contract("shop"), contract("shop"), policyOnly})
	want := [][]string{{"mail", "shop"}, {"shop.git"}, {"shop-agent", "gone"}, nil}
	if diff := cmp.Diff(want, [][]string{c.Workspace.Options, c.Repository.Options, c.Agent.Options, c.Scenario.Options}); diff != "" {
		t.Errorf("options (-want +got):\n%s", diff)
	}
}
