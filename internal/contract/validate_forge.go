package contract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// forgeName is a login, or one part of a team's name, on any of the forges.
var forgeName = regexp.MustCompile(`^[\w.-]+(\[bot\])?$`)

// validateFollowing covers how a lane stays with its pull request. roles are those that a rule requires.
func validateFollowing(f v1alpha1.Forge, roles []string, at *field.Path) (errs field.ErrorList) {
	if f.Until != v1alpha1.UntilMerged {
		errs = forbidden(at, "a lane that ends when its pull request opens has no use for this: add until: Merged, or remove it", []setting{
			{"merge", f.Merge != ""}, {"buildRepairs", f.BuildRepairs != nil}, {"roles", len(f.Roles) > 0},
		})
	}
	var logins []string
	for i, u := range f.Users {
		logins = append(logins, u.Login)
		switch at := at.Child("users").Index(i).Child("user"); {
		case u.User != strings.TrimSpace(u.User):
			errs = append(errs, field.Invalid(at, u.User, "remove the space around the name"))
		case u.Login == "*" && !strings.Contains(u.User, "*"):
			errs = append(errs, field.Invalid(at, u.User, "every login would be this one person: put a * for the login, as in *@example.com"))
		}
	}
	errs = append(errs, validateNames(logins, at.Child("users"), func(login string) string {
		if login == "*" {
			return ""
		}
		return loginFault(login)
	})...)

	unmapped := func(login string) string {
		if len(logins) == 0 || slices.ContainsFunc(logins, func(l string) bool { return l == "*" || strings.EqualFold(l, login) }) {
			return ""
		}
		return "this login's approval would never count: give its name in the cluster in forge.users"
	}
	if len(f.Roles) > 0 && len(logins) == 0 {
		errs = append(errs, field.Required(at.Child("users"), `no approval counts until its login has a name in the cluster: add, for example, {login: "*", user: "*@example.com"}`))
	}
	errs = append(errs, duplicates(f.Roles, at.Child("roles"), func(r v1alpha1.ForgeRole) string { return string(r.Name) })...)
	for i, role := range f.Roles {
		at := at.Child("roles").Index(i)
		if len(role.Users)+len(role.Teams) == 0 {
			errs = append(errs, field.Required(at, "list the users or teams that hold the role, or remove it"))
		}
		errs = slices.Concat(errs,
			validateRole(string(role.Name), roles, at.Child("name")),
			validateNames(role.Users, at.Child("users"), func(login string) string { return cmp.Or(loginFault(login), unmapped(login)) }),
			validateNames(role.Teams, at.Child("teams"), func(team string) string { return teamFault(f.Type, team) }))
	}
	return errs
}

func validatePullRequest(f v1alpha1.Forge, at *field.Path) field.ErrorList {
	label := func(name string) string {
		switch {
		case name != strings.TrimSpace(name):
			return "remove the space around the label"
		case f.Type == v1alpha1.ForgeGitLab && strings.Contains(name, ","):
			return "no label on GitLab has a comma: make each an item of the list"
		}
		return ""
	}
	reviewer := func(name string) string {
		switch {
		case !strings.Contains(name, "/"):
			return loginFault(name)
		case f.Type == v1alpha1.ForgeGitLab:
			return "GitLab cannot ask a group for a review: list logins"
		}
		return teamFault(f.Type, name)
	}
	return append(validateNames(f.PullRequest.Labels, at.Child("labels"), label), validateNames(f.PullRequest.Reviewers, at.Child("reviewers"), reviewer)...)
}

// validateNames also refuses a name that is listed twice, in whatever letter case.
func validateNames(names []string, at *field.Path, fault func(string) string) (errs field.ErrorList) {
	for i, name := range names {
		why := fault(name)
		if first := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(name, other) }); first < i {
			why = "it is already listed as " + names[first] + ", and letter case makes no difference: keep one"
		}
		if why != "" {
			errs = append(errs, field.Invalid(at.Index(i), name, why))
		}
	}
	return errs
}

func loginFault(login string) string {
	switch {
	case strings.HasPrefix(login, "@"):
		return "write the login without the @"
	case strings.Contains(login, "/"):
		return "must be one person's login; a role lists teams under teams"
	case !forgeName.MatchString(login):
		return "must be one login as the address of its profile has it, and no mail address, full name or pattern"
	}
	return ""
}

func teamFault(forge v1alpha1.ForgeType, team string) string {
	parts := strings.Split(team, "/")
	sound := !slices.ContainsFunc(parts, func(part string) bool { return !forgeName.MatchString(part) || strings.Trim(part, ".") == "" })
	switch {
	case strings.HasPrefix(team, "@"):
		return "write the team without the @"
	case forge == v1alpha1.ForgeGitLab && !sound:
		return "must be a group's full path as its address has it, such as acme/platform/security"
	case forge != v1alpha1.ForgeGitLab && (!sound || len(parts) != 2):
		return "must be ORGANISATION/TEAM as the team's address has them, such as acme/web-security"
	}
	return ""
}
