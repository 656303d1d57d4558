package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

type giteaUser struct {
	ID    int64
	Login string
}

// name is empty for what only looks like an account: a deleted one, Actions, or an author on another site.
func (u giteaUser) name() string {
	if u.ID <= 0 {
		return ""
	}
	return u.Login
}

type giteaTeam struct {
	ID               int64
	Name, Permission string
	Units            map[string]string `json:"units_map"`
}

func giteaWrites(mode string) bool { return mode == "write" || mode == "admin" || mode == "owner" }

func (t giteaTeam) mayPush() bool {
	return t.Permission == "admin" || t.Permission == "owner" || giteaWrites(t.Units["repo.code"])
}

func (g gitea) self(ctx context.Context) (string, error) {
	user, err := call[giteaUser](ctx, g.api, http.MethodGet, "/user", nil)
	return user.Login, err
}

// mayWrite starts from the assignees, since only an administrator may ask for another's permission, and the
// answer leaves out what a team grants. They are all who may push, and the members of the repository's other teams.
func (g gitea) mayWrite(ctx context.Context, login string) (bool, error) {
	assignees, err := call[[]giteaUser](ctx, g.api, http.MethodGet, g.repo+"/assignees", nil)
	if !slices.ContainsFunc(assignees, func(u giteaUser) bool { return strings.EqualFold(u.Login, login) }) {
		return false, err
	}
	teams, err := call[[]giteaTeam](ctx, g.api, http.MethodGet, g.repo+"/teams", nil)
	if answered(err).status == http.StatusMethodNotAllowed { // a person owns it
		return true, nil
	}
	if err != nil {
		return false, err
	}
	if !slices.ContainsFunc(teams, func(t giteaTeam) bool { return !t.mayPush() }) {
		return true, nil
	}
	return g.writesDespiteReaders(ctx, login, teams)
}

// writesDespiteReaders decides for an assignee where some teams may not push. Gitea shows a team's members
// only to them and to the organisation's owners.
func (g gitea) writesDespiteReaders(ctx context.Context, login string, teams []giteaTeam) (bool, error) {
	mayBeReader := false
	for _, team := range teams {
		member, err := g.member(ctx, team, login)
		if err != nil && !hidden(err) {
			return false, err
		}
		if member && team.mayPush() {
			return true, nil
		}
		mayBeReader = mayBeReader || !team.mayPush() && (member || err != nil)
	}
	if !mayBeReader {
		return true, nil
	}
	for _, path := range []string{
		g.repo + "/collaborators/" + url.PathEscape(login) + "/permission",
		"/users/" + url.PathEscape(login) + "/orgs/" + url.PathEscape(g.owner) + "/permissions",
	} {
		access, err := call[struct {
			Permission string
			Owner      bool `json:"is_owner"`
		}](ctx, g.api, http.MethodGet, path, nil)
		if err != nil && !hidden(err) {
			return false, err
		}
		if access.Owner || giteaWrites(access.Permission) {
			return true, nil
		}
	}
	return false, unsure(fmt.Sprintf("Gitea does not show that %s may write. If they may, give Lanekeeper's token read:organization and add its account to a team in which they may.", login))
}

func hidden(err error) bool { return errors.Is(err, ErrAccess) || errors.Is(err, ErrNotFound) }

func (g gitea) member(ctx context.Context, team giteaTeam, login string) (bool, error) {
	path := fmt.Sprintf("/teams/%d", team.ID)
	_, err := call[struct{}](ctx, g.api, http.MethodGet, path+"/members/"+url.PathEscape(login), nil)
	if errors.Is(err, ErrNotFound) { // as it also is if the team is hidden
		_, err = call[struct{}](ctx, g.api, http.MethodGet, path, nil)
		return false, err
	}
	return err == nil, err
}

func (g gitea) inTeam(ctx context.Context, team, login string) (member bool, _ error) {
	organisation, name, _ := strings.Cut(team, "/")
	teams, err := counted(ctx, g.api, "/orgs/"+url.PathEscape(organisation)+"/teams", func(page []giteaTeam) []giteaTeam { return page })
	i := slices.IndexFunc(teams, func(t giteaTeam) bool { return strings.EqualFold(t.Name, name) })
	if i >= 0 {
		member, err = g.member(ctx, teams[i], login)
	}
	if hidden(err) || err == nil && i < 0 {
		return false, unsure(fmt.Sprintf("Gitea does not show the members of %s. Check that name, give Lanekeeper's token read:organization and add its account to the team.", team))
	}
	return member, err
}
