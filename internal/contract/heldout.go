package contract

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

const defaultHeldOutFailures = 2

// HeldOutFailures is how many failures of a check's held-out tests the agent may hear of on one budget.
// It is zero for a name that is not that of such a check.
func (t Terms) HeldOutFailures(name string) int {
	if check, _ := t.Check(name); check.HeldOut != nil {
		return int(cmp.Or(check.HeldOut.Failures, defaultHeldOutFailures))
	}
	return 0
}

// HeldOut reports whether a name is that of a check with held-out tests.
func (t Terms) HeldOut(name string) bool { return t.Contract != nil && t.HeldOutFailures(name) > 0 }

// validateHeldOut refuses what would show the tests, or something of them, to an agent.
func validateHeldOut(spec v1alpha1.ContractSpec, list *field.Path) (errs field.ErrorList) {
	var shown []string
	for _, submodule := range spec.Checkout.Submodules {
		shown = append(shown, submodule.URL)
	}
	if team := spec.Context.Directives; team != nil {
		shown = append(shown, team.URL)
	}
	for i, check := range spec.Checks {
		h, path := check.HeldOut, list.Index(i)
		if h == nil {
			continue
		}
		errs = slices.Concat(errs, ValidateGlobs(h.Paths, path.Child("heldOut", "paths")),
			forbidden(path, "a check with held-out tests runs alone, every time, and tells only how many failed: remove this field", []setting{
				{"failsOnBaseWith", len(check.FailsOnBaseWith) > 0},
				{"inputs", len(check.Inputs) > 0},
				{"reports.coverage", check.Reports.Coverage != ""},
			}))
		// No message repeats the address, which may hold a password.
		at := path.Child("heldOut", "url")
		switch _, err := giturl.Parse(h.URL); {
		case h.URL != "" && err != nil:
			errs = append(errs, field.Invalid(at, field.OmitValueType{}, err.Error()))
		case h.URL == "" && h.Ref == "":
			errs = append(errs, field.Required(path.Child("heldOut"), "set url, ref or both: the lane's own base holds nothing out"))
		case slices.ContainsFunc(shown, func(url string) bool { return giturl.Same(url, h.URL) }):
			errs = append(errs, field.Forbidden(at, "agents read this repository, as a submodule or for directives: keep the tests in another"))
		}
	}
	return errs
}
