package contract

import (
	"regexp"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// The bounds and patterns of the CRD's schema, repeated for callers that have no
// API server. An integration test holds the two together.
const (
	maxForbidRules  = 2000
	maxRequireRules = 200
	maxPaths        = 256
	maxDependencies = 1024
	maxGlob         = 512
	maxPackage      = 256
	maxReason       = 512
)

var (
	ruleName = form{regexp.MustCompile(`^[A-Za-z0-9][-A-Za-z0-9_.]*$`), 63,
		"must be letters, digits, '-', '_' and '.', starting with a letter or digit"}
	roleName = form{regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`), 40,
		"must be lower-case letters, digits and '-', starting and ending with a letter or digit"}
	coverageDelta = form{regexp.MustCompile(`^>=? *[-+]?[0-9]{1,3}(\.[0-9]{1,2})? *%?$`), 16,
		`must be a lower bound in percentage points, such as ">= 0"`}
)

// form is the shape of an optional string.
type form struct {
	pattern   *regexp.Regexp
	maxLength int
	hint      string
}

func (f form) validate(value string, path *field.Path) field.ErrorList {
	switch {
	case utf8.RuneCountInString(value) > f.maxLength:
		return field.ErrorList{field.TooLong(path, value, f.maxLength)}
	case value != "" && !f.pattern.MatchString(value):
		return field.ErrorList{field.Invalid(path, value, f.hint)}
	}
	return nil
}

// ValidatePolicy finds everything that is wrong with a policy, including what
// the API server's schema would refuse.
func ValidatePolicy(p v1alpha1.Policy, path *field.Path) field.ErrorList {
	forbid, require := path.Child("forbid"), path.Child("require")
	switch {
	case len(p.Forbid) > maxForbidRules:
		return field.ErrorList{field.TooMany(forbid, len(p.Forbid), maxForbidRules)}
	case len(p.Require) > maxRequireRules:
		return field.ErrorList{field.TooMany(require, len(p.Require), maxRequireRules)}
	}
	errs := duplicates(p.Forbid, forbid, func(r v1alpha1.ForbidRule) string { return r.Name })
	for i, rule := range p.Forbid {
		errs = append(errs, validateForbid(rule, forbid.Index(i))...)
	}
	for i, rule := range p.Require {
		errs = append(errs, validateRequire(rule, require.Index(i))...)
	}
	return errs
}

func validateForbid(rule v1alpha1.ForbidRule, path *field.Path) field.ErrorList {
	errs := ruleName.validate(rule.Name, path.Child("name"))
	if rule.Paths == nil && rule.Dependencies == nil {
		errs = append(errs, field.Required(path, "a rule needs paths or dependencies"))
	}
	errs = append(errs, validateSize(rule.Paths, maxPaths, path.Child("paths"))...)
	errs = append(errs, ValidateGlobs(rule.Paths, path.Child("paths"))...)
	errs = append(errs, validateSize(rule.Dependencies, maxDependencies, path.Child("dependencies"))...)
	errs = append(errs, validateEach(rule.Dependencies, maxPackage, policy.ValidatePackage, path.Child("dependencies"))...)
	if utf8.RuneCountInString(rule.Reason) > maxReason {
		errs = append(errs, field.TooLong(path.Child("reason"), rule.Reason, maxReason))
	}
	return errs
}

func validateRequire(rule v1alpha1.RequireRule, path *field.Path) field.ErrorList {
	errs := roleName.validate(rule.Reviewer, path.Child("reviewer"))
	errs = append(errs, coverageDelta.validate(rule.TestCoverageDelta, path.Child("testCoverageDelta"))...)
	switch {
	case rule.Reviewer == "" && rule.TestCoverageDelta == "":
		errs = append(errs, field.Required(path, "a rule needs either reviewer or testCoverageDelta"))
	case rule.Reviewer != "" && rule.TestCoverageDelta != "":
		errs = append(errs, field.Forbidden(path, "a rule needs either reviewer or testCoverageDelta: make these two rules"))
	case rule.Reviewer == "" && rule.OnPaths != nil:
		errs = append(errs, field.Forbidden(path.Child("onPaths"), "onPaths goes with reviewer"))
	}
	errs = append(errs, validateSize(rule.OnPaths, maxPaths, path.Child("onPaths"))...)
	return append(errs, ValidateGlobs(rule.OnPaths, path.Child("onPaths"))...)
}

// ValidateGlobs finds the malformed patterns in a list.
func ValidateGlobs(globs []v1alpha1.Glob, path *field.Path) field.ErrorList {
	return validateEach(globs, maxGlob, glob.Validate, path)
}

func validateEach[S ~string](list []S, maxLength int, validate func(string) error, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, item := range v1alpha1.Strings(list) {
		if utf8.RuneCountInString(item) > maxLength {
			errs = append(errs, field.TooLong(path.Index(i), item, maxLength))
		} else if err := validate(item); err != nil {
			errs = append(errs, field.Invalid(path.Index(i), item, err.Error()))
		}
	}
	return errs
}

// validateSize refuses an empty list, which could mean nothing or everything.
func validateSize[T any](list []T, maxItems int, path *field.Path) field.ErrorList {
	switch {
	case list != nil && len(list) == 0:
		return field.ErrorList{field.Required(path, "list at least one, or leave the field out")}
	case len(list) > maxItems:
		return field.ErrorList{field.TooMany(path, len(list), maxItems)}
	}
	return nil
}

// duplicates finds the items that repeat an earlier one's name.
func duplicates[T any](list []T, path *field.Path, nameOf func(T) string) field.ErrorList {
	var errs field.ErrorList
	seen := map[string]bool{}
	for i, item := range list {
		name := nameOf(item)
		if name != "" && seen[name] {
			errs = append(errs, field.Duplicate(path.Index(i).Child("name"), name))
		}
		seen[name] = true
	}
	return errs
}
