package contract

import (
	"fmt"
	"io/fs"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var firstWardenPort = int32(netip.MustParseAddrPort(protocol.WardenAddress).Port())

func validateChecks(spec v1alpha1.ContractSpec, list *field.Path) field.ErrorList {
	checks := spec.Checks
	if len(checks) == 0 {
		return field.ErrorList{field.Required(list, "a repository needs at least one check, or nothing would prove a change")}
	}
	errs := duplicates(checks, list, func(c v1alpha1.Check) string { return c.Name })
	for i, check := range checks {
		path := list.Index(i)
		if check.Name == protocol.PolicyCheck {
			errs = append(errs, field.Invalid(path.Child("name"), check.Name, "is the name of the policy's own Evidence: choose another"))
		}
		if check.External {
			errs = append(errs, validateExternal(check, path)...)
		} else {
			errs = append(errs, validateOwn(check, checks[:i], path)...)
		}
		errs = append(errs, validateDefinedBy(check.DefinedBy, path.Child("definedBy"))...)
	}
	return slices.Concat(errs, validatePorts(checks, list), validateHeldOut(spec, list))
}

// validateOwn covers a check that runs in a lane's pod.
func validateOwn(check v1alpha1.Check, earlier []v1alpha1.Check, path *field.Path) field.ErrorList {
	errs := slices.Concat(
		validateCommand(check.Command, path.Child("command")),
		validateImage(check.Image, path.Child("image")),
		validateServices(check.Services, path.Child("services")),
		ValidateGlobs(check.Reports.JUnit, path.Child("reports", "junit")),
		validateReportFile(check.Reports.Coverage, path.Child("reports", "coverage")),
		ValidateGlobs(check.FailsOnBaseWith, path.Child("failsOnBaseWith")),
		ValidateGlobs(check.Inputs, path.Child("inputs")),
	)
	for i, name := range check.Needs {
		switch at := slices.IndexFunc(earlier, func(c v1alpha1.Check) bool { return c.Name == name }); {
		case at < 0:
			errs = append(errs, field.Invalid(path.Child("needs").Index(i), name, "must name a check that comes earlier in the list"))
		case earlier[at].External:
			errs = append(errs, field.Invalid(path.Child("needs").Index(i), name, "is an external check, which leaves no output in the checkout"))
		case earlier[at].HeldOut != nil:
			errs = append(errs, field.Invalid(path.Child("needs").Index(i), name, "has held-out tests, so it leaves no output in the checkout"))
		}
	}
	return errs
}

// validateExternal refuses what would otherwise be silently ignored.
func validateExternal(check v1alpha1.Check, path *field.Path) field.ErrorList {
	return forbidden(path, "another system runs an external check: remove this field, or give the check a command", []setting{
		{"image", check.Image != ""},
		{"services", len(check.Services) > 0},
		{"reports", len(check.Reports.JUnit) > 0 || check.Reports.Coverage != ""},
		{"failsOnBaseWith", len(check.FailsOnBaseWith) > 0},
		{"heldOut", check.HeldOut != nil},
		{"inputs", len(check.Inputs) > 0},
		{"needs", len(check.Needs) > 0},
	})
}

func validateReportFile(file string, path *field.Path) field.ErrorList {
	switch {
	case file == "":
	case strings.ContainsAny(file, "*?"):
		return field.ErrorList{field.Invalid(path, file, "must name one file, without wildcards")}
	case !fs.ValidPath(file) || file == "." || file != strings.TrimSpace(file) || strings.Contains(file, `\`) || strings.ContainsFunc(file, unicode.IsControl):
		return field.ErrorList{field.Invalid(path, file, `must be a plain path from the repository's root, such as coverage/lcov.info, without "./" or ".."`)}
	}
	return nil
}

func validateServices(services []v1alpha1.Service, list *field.Path) field.ErrorList {
	errs := duplicates(services, list, func(s v1alpha1.Service) string { return s.Name })
	for i, service := range services {
		path := list.Index(i)
		errs = slices.Concat(errs,
			validateImage(service.Image, path.Child("image")),
			validateCommand(service.Command, path.Child("command")),
			duplicates(service.Env, path.Child("env"), func(v v1alpha1.EnvVar) string { return v.Name }),
		)
	}
	return errs
}

// validatePorts looks across checks, because all of their services share one pod's
// network. Checks share a service by each spelling it out in the same way.
func validatePorts(checks []v1alpha1.Check, list *field.Path) field.ErrorList {
	type listener struct {
		service v1alpha1.Service
		path    *field.Path
	}
	var errs field.ErrorList
	taken := map[int32]listener{}
	for i, check := range checks {
		for j, service := range check.Services {
			path := list.Index(i).Child("services").Index(j)
			switch first, ok := taken[service.Port]; {
			case service.Port >= firstWardenPort:
				errs = append(errs, field.Invalid(path.Child("port"), service.Port, fmt.Sprintf("ports from %d up are kept for Lanekeeper: choose a lower one", firstWardenPort)))
			case !ok:
				taken[service.Port] = listener{service, path}
			case !equality.Semantic.DeepEqual(first.service, service):
				errs = append(errs, field.Invalid(path.Child("port"), service.Port,
					first.path.String()+" listens there in the same pod: choose another port, or make the two services identical"))
			}
		}
	}
	return errs
}
