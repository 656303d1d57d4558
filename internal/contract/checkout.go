package contract

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Checkout says what agents and checks get beside the base's files. The default has no definition.
func (t Terms) Checkout() protocol.CheckoutTask {
	spec := t.Contract.Spec.Checkout
	task := protocol.CheckoutTask{Depth: int(spec.Depth)}
	if spec.Depth > 0 || len(spec.Submodules) > 0 {
		task.Definition = frozen.Digest[frozen.Checkout](spec)
	}
	own := t.ToRead()
	for _, s := range spec.Submodules {
		repo := protocol.RepositoryAccess{URL: s.URL, Secret: secretName(s.Credentials)}
		if sameHost, sameScheme := compareHosts(own.URL, s.URL); s.Credentials == nil && sameHost {
			if repo.Secret = own.Secret; sameScheme {
				repo.Forge = own.Forge
			}
		}
		task.Submodules = append(task.Submodules, repo)
	}
	return task
}

// compareHosts takes a host that is reached in the clear for another than the same one under TLS or SSH.
func compareHosts(own, other string) (sameHost, sameScheme bool) {
	a, errA := giturl.Parse(own)
	b, errB := giturl.Parse(other)
	hostA, _, _ := strings.Cut(a.Key, "/")
	hostB, _, _ := strings.Cut(b.Key, "/")
	sameScheme = a.Scheme == b.Scheme
	return errA == nil && errB == nil && hostA == hostB && (sameScheme || b.Scheme == "https" || b.Scheme == "ssh"), sameScheme
}

func validateCheckout(checkout v1alpha1.Checkout, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	listed := map[string]bool{}
	for i, submodule := range checkout.Submodules {
		// No message repeats the address, which may hold a password.
		at := path.Child("submodules").Index(i).Child("url")
		switch r, err := giturl.Parse(submodule.URL); {
		case err != nil:
			errs = append(errs, field.Invalid(at, field.OmitValueType{}, err.Error()))
		case listed[r.Key]:
			errs = append(errs, field.Duplicate(at, r.Key))
		default:
			listed[r.Key] = true
		}
	}
	return errs
}
