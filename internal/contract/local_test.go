package contract

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestALocalFileMayHaveAnyAddressWithoutAWildcard(t *testing.T) {
	for url, refusals := range map[string]int{"https://host/acme/*.git": 1, "https://host/acme/shop.git": 0, "../shop": 0, "../*": 1, "git@*.example.com:acme/shop": 1} {
		spec := v1alpha1.ContractSpec{Repositories: []v1alpha1.Repository{{URL: url}}}
		if errs := ValidateLocal(spec, func(string) error { return nil }); len(errs) != refusals {
			t.Errorf("%s: got %v, want %d refusals", url, errs, refusals)
		}
	}
}
