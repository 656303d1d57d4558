package contract

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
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
	for _, s := range spec.Submodules {
		task.Submodules = append(task.Submodules, t.toReadBeside(s.URL, s.Credentials))
	}
	for _, check := range t.Contract.Spec.Checks {
		if h := check.HeldOut; h != nil {
			source := protocol.HeldOutSource{Check: check.Name, Repository: t.toReadBeside(cmp.Or(h.URL, t.Repository.URL), h.Credentials), Ref: h.Ref, Paths: v1alpha1.Strings(h.Paths)}
			task.HeldOut = append(task.HeldOut, source)
			task.Definition = digest.JSON(append([]string{task.Definition, check.Name, source.Repository.URL, h.Ref}, source.Paths...))
		}
	}
	return task
}

// toReadBeside reaches a further repository. On the host of the lane's own, it has that one's credentials by default.
func (t Terms) toReadBeside(url string, credentials *v1alpha1.SecretReference) protocol.RepositoryAccess {
	own, repo := t.ToRead(), protocol.RepositoryAccess{URL: url, Secret: secretName(credentials)}
	if sameHost, sameScheme := compareHosts(own.URL, url); credentials == nil && sameHost {
		if repo.Secret = own.Secret; sameScheme {
			repo.Forge = own.Forge
		}
	}
	return repo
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
