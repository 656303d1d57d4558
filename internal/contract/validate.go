package contract

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

var specPath = field.NewPath("spec")

// Validate finds what is wrong with a contract that fits the schema. others is
// what List returns for its workspace, and may hold its own earlier version.
// compile judges an expression.
func Validate(c *v1alpha1.BackpressureContract, others []v1alpha1.BackpressureContract, compile func(string) error) field.ErrorList {
	errs := ValidatePolicy(c.Spec.Policy, specPath.Child("policy"))
	if len(c.Spec.Repositories) == 0 {
		return append(errs, validatePolicyOnly(c.Spec)...)
	}
	others = slices.DeleteFunc(slices.Clone(others), func(o v1alpha1.BackpressureContract) bool { return Name(&o) == Name(c) })
	roles := rolesUnder(c, others)
	return slices.Concat(errs,
		validateRepositories(c, others, roles),
		validateCheckout(c.Spec.Checkout, specPath.Child("checkout")),
		validateWork(c.Spec),
		validateEnv(c.Spec),
		validateChecks(c.Spec, specPath.Child("checks")),
		validateSelection(c.Spec, compile),
		validateScan(c.Spec.Scan, specPath.Child("scan")),
		validateModels(c.Spec),
		validateReviewers(c.Spec.Reviewers, roles),
		validateCommittee(c.Spec, roles),
		validateContext(c.Spec.Context, specPath.Child("context")),
		validateSandbox(c.Spec.Sandbox, specPath.Child("sandbox")),
		validateEgress(c.Spec.Sandbox, specPath.Child("sandbox")),
	)
}

// Warnings lists what a contract may say, but its owner probably does not want.
func Warnings(c *v1alpha1.BackpressureContract) []string {
	var warnings []string
	for i, repo := range c.Spec.Repositories {
		if r, err := giturl.Parse(repo.URL); err == nil && (r.Scheme == "http" || r.Scheme == "git") {
			warnings = append(warnings, fmt.Sprintf("spec.repositories[%d].url: %s:// is neither encrypted nor authenticated; use https:// or ssh://", i, r.Scheme))
		}
	}
	measured := slices.ContainsFunc(c.Spec.Checks, func(check v1alpha1.Check) bool { return check.Reports.Coverage != "" })
	for i, rule := range c.Spec.Policy.Require {
		if rule.TestCoverageDelta != "" && len(c.Spec.Repositories) > 0 && !measured {
			warnings = append(warnings, fmt.Sprintf("spec.policy.require[%d].testCoverageDelta: no check sets reports.coverage, so lanes under this rule will block", i))
		}
	}
	return append(warnings, plaintextWarnings(c.Spec)...)
}

// validatePolicyOnly refuses what would otherwise be silently ignored.
func validatePolicyOnly(spec v1alpha1.ContractSpec) field.ErrorList {
	return forbidden(specPath, "a contract without repositories holds only policy: remove this field, or add spec.repositories", []setting{
		{"image", spec.Image != ""},
		{"checkout", !equality.Semantic.DeepEqual(spec.Checkout, v1alpha1.Checkout{})},
		{"env", len(spec.Env) > 0},
		{"setup", spec.Setup != nil},
		{"agents", len(spec.Agents) > 0},
		{"checks", len(spec.Checks) > 0},
		{"scenarios", len(spec.Scenarios) > 0},
		{"escalations", len(spec.Escalations) > 0},
		{"skip", len(spec.Skip) > 0},
		{"safeguards", !equality.Semantic.DeepEqual(spec.Safeguards, v1alpha1.Safeguards{})},
		{"scan", !equality.Semantic.DeepEqual(spec.Scan, v1alpha1.Scan{})},
		{"pace", spec.Pace != v1alpha1.Pace{}},
		{"reviewers", len(spec.Reviewers) > 0},
		{"committee", spec.Committee != nil},
		{"context", spec.Context != v1alpha1.ContextSources{}},
		{"budget", spec.Budget != v1alpha1.Budget{}},
		{"sandbox", !equality.Semantic.DeepEqual(spec.Sandbox, v1alpha1.Sandbox{})},
	})
}

// setting says whether a field is set.
type setting struct {
	name string
	set  bool
}

func forbidden(path *field.Path, why string, settings []setting) field.ErrorList {
	var errs field.ErrorList
	for _, s := range settings {
		if s.set {
			errs = append(errs, field.Forbidden(path.Child(s.name), why))
		}
	}
	return errs
}

func validateRepositories(c *v1alpha1.BackpressureContract, others []v1alpha1.BackpressureContract, roles []string) field.ErrorList {
	listedBy := map[string]string{}
	for _, other := range others {
		for _, repo := range other.Spec.Repositories {
			if r, err := giturl.Parse(repo.URL); err == nil && other.Namespace == c.Namespace {
				listedBy[r.Key] = "contract " + other.Name
			}
		}
	}
	var errs field.ErrorList
	for i, repo := range c.Spec.Repositories {
		// No message repeats the address, which may hold a password.
		path := specPath.Child("repositories").Index(i)
		r, err := giturl.Parse(repo.URL)
		switch {
		case err != nil:
			errs = append(errs, invalidAddress(path.Child("url"), err))
		case listedBy[r.Key] != "":
			errs = append(errs, field.Invalid(path.Child("url"), r.Key,
				listedBy[r.Key]+" already lists this repository, and a workspace may list it only once"))
		default:
			listedBy[r.Key] = path.String()
			errs = append(errs, validateForge(repo, roles, path.Child("forge"))...)
		}
	}
	return errs
}

// validateWork covers what a lane would run before its checks.
func validateWork(spec v1alpha1.ContractSpec) field.ErrorList {
	agents := specPath.Child("agents")
	errs := validateImage(spec.Image, specPath.Child("image"))
	if spec.Image == "" {
		errs = append(errs, field.Required(specPath.Child("image"), "a repository needs an image to run its checks in"))
	}
	if spec.Setup != nil {
		errs = append(errs, validateCommand(spec.Setup.Command, specPath.Child("setup", "command"))...)
	}
	errs = append(errs, duplicates(spec.Agents, agents, func(a v1alpha1.Agent) string { return a.Name })...)
	for i, agent := range spec.Agents {
		errs = append(errs, validateImage(agent.Image, agents.Index(i).Child("image"))...)
		errs = append(errs, validateCommand(agent.Command, agents.Index(i).Child("command"))...)
	}
	return errs
}

func validateImage(image string, path *field.Path) field.ErrorList {
	if strings.ContainsAny(image, " \t\r\n") {
		return field.ErrorList{field.Invalid(path, image, "must not hold white space")}
	}
	return nil
}

func validateCommand(command v1alpha1.Command, path *field.Path) field.ErrorList {
	if len(command) > 0 && strings.TrimSpace(command[0]) == "" {
		return field.ErrorList{field.Required(path.Index(0), "name the program to run")}
	}
	return nil
}

// rolesUnder returns the roles that a contract and the policy-only contracts beside it name.
func rolesUnder(c *v1alpha1.BackpressureContract, others []v1alpha1.BackpressureContract) []string {
	terms := Terms{Applied: []*v1alpha1.BackpressureContract{c}}
	for i := range others {
		if len(others[i].Spec.Repositories) == 0 {
			terms.Applied = append(terms.Applied, &others[i])
		}
	}
	return terms.Roles()
}

func validateReviewers(reviewers []v1alpha1.Reviewer, roles []string) field.ErrorList {
	path := specPath.Child("reviewers")
	errs := duplicates(reviewers, path, func(r v1alpha1.Reviewer) string { return r.Name })
	for i, reviewer := range reviewers {
		errs = append(errs, validateRole(reviewer.Name, roles, path.Index(i).Child("name"))...)
	}
	return errs
}

func validateRole(role string, roles []string, path *field.Path) field.ErrorList {
	if slices.Contains(roles, role) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, role, "no rule requires this role; the roles are "+strings.Join(roles, ", "))}
}
