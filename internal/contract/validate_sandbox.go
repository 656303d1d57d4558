package contract

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// validateSandbox tells the contract's owner now what the API server would
// otherwise tell the controller, each time that it made a pod.
func validateSandbox(s v1alpha1.Sandbox, path *field.Path) field.ErrorList {
	resources, requests, limits := path.Child("resources"), s.Resources.Requests, s.Resources.Limits
	errs := slices.Concat(
		validateResource("cpu", requests.CPU, limits.CPU, resources),
		validateResource("memory", requests.Memory, limits.Memory, resources),
		validateResource("ephemeral-storage", requests.EphemeralStorage, limits.EphemeralStorage, resources),
	)
	if s.RuntimeClassName != "" {
		for _, problem := range validation.IsDNS1123Subdomain(s.RuntimeClassName) {
			errs = append(errs, field.Invalid(path.Child("runtimeClassName"), s.RuntimeClassName, problem))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.NodeSelector)) {
		value := string(s.NodeSelector[key])
		for _, problem := range slices.Concat(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)) {
			errs = append(errs, field.Invalid(path.Child("nodeSelector").Key(key), value, problem))
		}
	}
	return errs
}

func validateResource(name string, request, limit *resource.Quantity, path *field.Path) field.ErrorList {
	switch {
	case limit != nil && limit.Sign() <= 0:
		return field.ErrorList{field.Invalid(path.Child("limits", name), limit.String(), "must be above zero")}
	case limit != nil && name != "cpu" && limit.Value() < 16<<20:
		return field.ErrorList{field.Invalid(path.Child("limits", name), limit.String(), "must be at least 16Mi; mind that m means thousandths of a byte")}
	case request != nil && request.Sign() < 0:
		return field.ErrorList{field.Invalid(path.Child("requests", name), request.String(), "must not be negative")}
	case request != nil && limit != nil && request.Cmp(*limit) > 0:
		return field.ErrorList{field.Invalid(path.Child("requests", name), request.String(), "must not be above the limit of "+limit.String())}
	}
	return nil
}
