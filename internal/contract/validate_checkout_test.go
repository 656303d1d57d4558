package contract

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestEveryAddressNamesOneRepository(t *testing.T) {
	const shop, lib, all = "https://host/acme/shop", "https://host/acme/lib", "https://host/acme/*"
	for _, tc := range []struct{ repository, submodules, want string }{
		{shop, lib + " git@host:acme/other", "[]"},
		{all, "", "spec.repositories[0].url: Invalid value: must not hold *"},
		{shop, all, "spec.checkout.submodules[0].url: Invalid value: must not hold *"},
		{shop, "../lib.git", "spec.checkout.submodules[0].url: Invalid value: must look like"},
		{shop, "https://me:hunter2@host/acme/lib", "spec.checkout.submodules[0].url: Invalid value: must not hold a password"},
		{shop, lib + " git@host:Acme/lib.git", "spec.checkout.submodules[1].url: Duplicate value"},
	} {
		c := &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{
			Repositories: []v1alpha1.Repository{{URL: tc.repository}}, Image: "image", Checks: []v1alpha1.Check{{Name: "test", Command: v1alpha1.Command{"make"}}},
		}}
		for url := range strings.FieldsSeq(tc.submodules) {
			c.Spec.Checkout.Submodules = append(c.Spec.Checkout.Submodules, v1alpha1.Submodule{URL: url})
		}
		if got := fmt.Sprintf("%v", Validate(c, nil, nil)); !strings.Contains(got, tc.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%+v: got %s", tc, got)
		}
	}
}
