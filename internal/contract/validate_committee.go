package contract

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func validateCommittee(spec v1alpha1.ContractSpec, roles []string) field.ErrorList {
	if spec.Committee == nil {
		return nil
	}
	var agents []string
	for _, agent := range spec.Agents {
		agents = append(agents, agent.Name)
	}
	members := specPath.Child("committee", "members")
	errs := duplicates(spec.Committee.Members, members, func(m v1alpha1.Member) string { return string(m.Name) })
	for i, m := range spec.Committee.Members {
		path := members.Index(i)
		if protocol.ReviewPrefix+string(m.Name) == protocol.CommitteeCheck {
			errs = append(errs, field.Invalid(path.Child("name"), m.Name, protocol.CommitteeCheck+" is the Evidence of the whole committee: choose another name"))
		}
		if !slices.Contains(agents, string(m.Agent)) {
			errs = append(errs, field.Invalid(path.Child("agent"), m.Agent, "spec.agents has no such agent; it has ["+strings.Join(agents, ", ")+"]"))
		}
		errs = append(errs, ValidateGlobs(m.DefinedBy, path.Child("definedBy"))...)
		if string(m.SignsOffAs) == safeguardReviewer(spec) {
			errs = append(errs, field.Invalid(path.Child("signsOffAs"), m.SignsOffAs,
				"this role guards the members' own instructions, so it must be a person's: name another in safeguards.reviewer"))
		} else if m.SignsOffAs != "" {
			errs = append(errs, validateRole(string(m.SignsOffAs), roles, path.Child("signsOffAs"))...)
		}
	}
	return errs
}
