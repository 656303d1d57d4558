package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// gitlabGuest is the lowest access level of a real member.
const gitlabGuest = 10

type gitlabUser struct {
	ID       int64
	Username string
}

func (g gitlab) self(ctx context.Context) (string, error) {
	user, err := call[gitlabUser](ctx, g.api, http.MethodGet, "/user", nil)
	return user.Username, err
}

func (g gitlab) mayWrite(ctx context.Context, login string) (bool, error) {
	level, err := g.accessLevel(ctx, g.project, login)
	return level >= gitlabDeveloper, err
}

func (g gitlab) inTeam(ctx context.Context, team, login string) (bool, error) {
	group := "/groups/" + url.PathEscape(team)
	level, err := g.accessLevel(ctx, group, login)
	if level == 0 && err == nil {
		// A group that is misspelt or hidden from the token must not pass for an empty one.
		_, err = call[struct{}](ctx, g.api, http.MethodGet, group+"?with_projects=false", nil)
	}
	if status := answered(err).status; status == http.StatusNotFound || status == http.StatusForbidden {
		return false, unsure(fmt.Sprintf("GitLab does not show the members of the group %s. Check its full path, and make the token's account a member.", team))
	}
	return level >= gitlabGuest, err
}

// accessLevel is an account's in a project or a group, also by way of a parent group or an invited one.
// It is 0 for an account that is unknown, blocked, or waiting for a seat.
func (g gitlab) accessLevel(ctx context.Context, resource, login string) (int, error) {
	users, err := call[[]gitlabUser](ctx, g.api, http.MethodGet, "/users?username="+url.QueryEscape(login), nil)
	if err != nil || len(users) != 1 || !strings.EqualFold(users[0].Username, login) {
		return 0, err
	}
	member, err := call[struct {
		State      string
		Membership string `json:"membership_state"`
		Level      int    `json:"access_level"`
	}](ctx, g.api, http.MethodGet, fmt.Sprintf("%s/members/all/%d", resource, users[0].ID), nil)
	if answered(err).status == http.StatusNotFound {
		return 0, nil
	}
	if member.State != "active" || member.Membership == "awaiting" {
		return 0, err
	}
	return member.Level, nil
}
