package contract

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

// HoldsOnlyPolicy reports whether a contract in a file says nothing but policy.
// Unlike one in a cluster, it may have checks and yet list no repository.
func HoldsOnlyPolicy(c *v1alpha1.BackpressureContract) bool {
	return len(c.Spec.Repositories) == 0 && len(validatePolicyOnly(c.Spec)) == 0
}

// ValidateLocal is Validate for the parts that judge a change, in a file that no schema has checked.
func ValidateLocal(spec v1alpha1.ContractSpec, compile func(string) error) field.ErrorList {
	errs := slices.Concat(validateEnv(spec), validateSelection(spec, compile), validateScan(spec.Scan, specPath.Child("scan")))
	for i, repo := range spec.Repositories {
		if _, err := giturl.Parse(repo.URL); errors.As(err, &giturl.WildcardError{}) { // a clone needs no address that a cluster can reach
			errs = append(errs, field.Invalid(specPath.Child("repositories").Index(i).Child("url"), field.OmitValueType{}, err.Error()))
		}
	}
	if len(spec.Checks) > 0 {
		errs = append(errs, validateChecks(spec, specPath.Child("checks"))...)
	}
	owners := []v1alpha1.Ownership{v1alpha1.OwnershipCrossed, v1alpha1.OwnershipChanged}
	for i, e := range spec.Escalations {
		if e.When.Ownership != "" && !slices.Contains(owners, e.When.Ownership) {
			errs = append(errs, field.NotSupported(specPath.Child("escalations").Index(i).Child("when", "ownership"), e.When.Ownership, owners))
		}
	}
	return errs
}
