package contract

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// ValidatePatterns is the part of Validate that covers the policy and every list
// of globs. It is for a contract that admission has not judged: one in a file,
// or one that was stored when admission asked for less.
func ValidatePatterns(spec v1alpha1.ContractSpec) field.ErrorList {
	errs := ValidatePolicy(spec.Policy, specPath.Child("policy"))
	add := func(globs []v1alpha1.Glob, path *field.Path) { errs = append(errs, ValidateGlobs(globs, path)...) }
	for i, check := range spec.Checks {
		path := specPath.Child("checks").Index(i)
		errs = append(errs, validateDefinedBy(check.DefinedBy, path.Child("definedBy"))...)
		add(check.Inputs, path.Child("inputs"))
		add(check.FailsOnBaseWith, path.Child("failsOnBaseWith"))
		add(check.Reports.JUnit, path.Child("reports", "junit"))
		if check.HeldOut != nil {
			add(check.HeldOut.Paths, path.Child("heldOut", "paths"))
		}
	}
	for i, e := range spec.Escalations {
		add(e.When.Paths, specPath.Child("escalations").Index(i).Child("when", "paths"))
	}
	for i, s := range spec.Skip {
		add(s.Paths, specPath.Child("skip").Index(i).Child("paths"))
	}
	for i, allowance := range spec.Scan.Allow {
		add(allowance.Paths, specPath.Child("scan", "allow").Index(i).Child("paths"))
	}
	if spec.Committee != nil {
		for i, m := range spec.Committee.Members {
			add(m.DefinedBy, specPath.Child("committee", "members").Index(i).Child("definedBy"))
		}
	}
	return errs
}
