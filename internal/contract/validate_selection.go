package contract

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// validateSelection covers the rules that choose among the checks.
func validateSelection(spec v1alpha1.ContractSpec, compile func(string) error) field.ErrorList {
	checks, scenarios := known{kind: "check"}, known{kind: "scenario"}
	for _, c := range spec.Checks {
		checks.names = append(checks.names, c.Name)
	}

	list := specPath.Child("scenarios")
	errs := duplicates(spec.Scenarios, list, func(s v1alpha1.Scenario) string { return s.Name })
	for i, s := range spec.Scenarios {
		scenarios.names = append(scenarios.names, s.Name)
		errs = append(errs, checks.validate(s.Checks, list.Index(i).Child("checks"))...)
	}

	list = specPath.Child("escalations")
	errs = append(errs, duplicates(spec.Escalations, list, func(e v1alpha1.Escalation) string { return e.Name })...)
	for i, e := range spec.Escalations {
		path := list.Index(i)
		errs = slices.Concat(errs,
			validateTrigger(e.When, compile, path.Child("when")),
			scenarios.validate(e.Scenarios, path.Child("scenarios")),
			checks.validate(e.Checks, path.Child("checks")),
		)
		if len(e.Scenarios)+len(e.Checks)+len(e.Reviewers) == 0 {
			errs = append(errs, field.Required(path, "an escalation must add scenarios, checks or reviewers"))
		}
	}

	list = specPath.Child("skip")
	errs = append(errs, duplicates(spec.Skip, list, func(s v1alpha1.Skip) string { return s.Name })...)
	for i, s := range spec.Skip {
		errs = slices.Concat(errs, ValidateGlobs(s.Paths, list.Index(i).Child("paths")), checks.validate(s.Except, list.Index(i).Child("except")))
	}
	return errs
}

func validateTrigger(when v1alpha1.Trigger, compile func(string) error, path *field.Path) field.ErrorList {
	// The schema counts dependenciesChanged: false, or an empty expression, as a condition.
	if len(when.Paths) == 0 && when.Ownership == "" && !when.DependenciesChanged && when.Expression == "" {
		return field.ErrorList{field.Required(path, "set paths, ownership, expression or dependenciesChanged: true")}
	}
	errs := ValidateGlobs(when.Paths, path.Child("paths"))
	if when.Expression != "" {
		if err := compile(when.Expression); err != nil {
			errs = append(errs, field.Invalid(path.Child("expression"), field.OmitValueType{}, err.Error()))
		}
	}
	return errs
}

// known holds the names of a contract's checks, or of its scenarios.
type known struct {
	kind  string
	names []string
}

func (k known) validate(references []v1alpha1.Name, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, name := range v1alpha1.Strings(references) {
		if !slices.Contains(k.names, name) {
			errs = append(errs, field.Invalid(path.Index(i), name,
				"the contract has no such "+k.kind+"; it has "+cmp.Or(strings.Join(k.names, ", "), "none")))
		}
	}
	return errs
}
