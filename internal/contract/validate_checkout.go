package contract

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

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
