package contract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Forge is that of the lane's repository. It is zero for plain git.
func (t Terms) Forge() v1alpha1.Forge { return *cmp.Or(t.Repository.Forge, &v1alpha1.Forge{}) }

// BuildRepairs is forge.buildRepairs, with its default.
func (t Terms) BuildRepairs() int32 { return *cmp.Or(t.Forge().BuildRepairs, new(int32(2))) }

// ForgeUser gives a login's name in the cluster, or "" if it has none. No forge tells logins apart by letter case.
func (t Terms) ForgeUser(login string) (user string) {
	for _, u := range t.Forge().Users {
		if strings.EqualFold(u.Login, login) || u.Login == "*" && user == "" {
			user = strings.ReplaceAll(u.User, "*", login)
		}
	}
	return user
}

// ForgeRoles lists the lane's roles that a login holds, by name or through some teams.
func (t Terms) ForgeRoles(login string, teams []string) (roles []string) {
	lists := func(names []string) func(string) bool {
		return func(name string) bool {
			return slices.ContainsFunc(names, func(listed string) bool { return strings.EqualFold(listed, name) })
		}
	}
	for _, role := range t.Forge().Roles {
		if (lists(role.Users)(login) || slices.ContainsFunc(teams, lists(role.Teams))) && slices.Contains(t.Roles(), string(role.Name)) {
			roles = append(roles, string(role.Name))
		}
	}
	return roles
}

// ForgeTeams lists the teams that hold a role.
func (t Terms) ForgeTeams() (teams []string) {
	for _, role := range t.Forge().Roles {
		teams = append(teams, role.Teams...)
	}
	return slices.Compact(slices.Sorted(slices.Values(teams)))
}
