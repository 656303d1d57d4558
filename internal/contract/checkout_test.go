package contract

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestASubmoduleGetsTheRepositorysSecretOnlyOnItsHost(t *testing.T) {
	for _, tt := range []struct {
		url  string
		own  *v1alpha1.SecretReference
		want string
	}{
		{"https://GIT.example.com/acme/lib", nil, "read"},
		{"git@git.example.com:acme/lib", nil, "read"},
		{"https://git.example.com/acme/lib", &v1alpha1.SecretReference{Name: "lib"}, "lib"},
		{"http://git.example.com/acme/lib", nil, ""},
		{"https://git.example.com:8443/acme/lib", nil, ""},
		{"https://git.example.com.example.org/acme/lib", nil, ""},
	} {
		terms := Terms{Contract: &v1alpha1.BackpressureContract{}, Repository: v1alpha1.Repository{
			URL: "https://git.example.com/acme/shop", Credentials: &v1alpha1.SecretReference{Name: "read"}, PushCredentials: &v1alpha1.SecretReference{Name: "write"},
		}}
		terms.Contract.Spec.Checkout.Submodules = []v1alpha1.Submodule{{URL: tt.url, Credentials: tt.own}}
		expect.Equal(t, tt.url, terms.Checkout().Submodules[0].Secret, tt.want)
	}
}
