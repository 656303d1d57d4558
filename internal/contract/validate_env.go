package contract

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// validateEnv refuses the variables that could not be set as they are written.
func validateEnv(spec v1alpha1.ContractSpec) (errs field.ErrorList) {
	validate := func(env []v1alpha1.EnvVar, owner *field.Path) {
		for i, v := range env {
			at := owner.Child("env").Index(i)
			if v.Name == "HOME" || strings.HasPrefix(v.Name, "LANE_") {
				errs = append(errs, field.Invalid(at.Child("name"), v.Name, "Lanekeeper sets HOME and the variables that start with LANE_: use another name"))
			}
			if strings.ContainsRune(v.Value, 0) {
				errs = append(errs, field.Forbidden(at.Child("value"), "a variable cannot hold a NUL character: remove it"))
			}
		}
	}
	validate(spec.Env, specPath)
	if spec.Setup != nil {
		validate(spec.Setup.Env, specPath.Child("setup"))
	}
	for i, agent := range spec.Agents {
		validate(agent.Env, specPath.Child("agents").Index(i))
	}
	for i, check := range spec.Checks {
		at := specPath.Child("checks").Index(i)
		if validate(check.Env, at); check.External && len(check.Env) > 0 {
			errs = append(errs, field.Forbidden(at.Child("env"), "another system runs an external check: set the variables there"))
		}
	}
	return errs
}
