package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// self asks GraphQL, which answers an App's token with SLUG[bot]. REST's /user refuses that.
func (g github) self(ctx context.Context) (string, error) {
	return retry(ctx, g.api.patience, func() (string, error) {
		data, err := graph[struct{ Viewer struct{ Login string } }](ctx, g.api, "query { viewer { login } }", nil)
		if err == nil && data.Viewer.Login == "" {
			err = errors.New("GitHub does not say whose the credentials are")
		}
		return data.Viewer.Login, err
	})
}

// mayWrite goes by the base role, which is write for a maintainer and read for a triager.
func (g github) mayWrite(ctx context.Context, login string) (bool, error) {
	role, err := call[struct{ Permission string }](ctx, g.api, http.MethodGet, g.repo+"/collaborators/"+url.PathEscape(login)+"/permission", nil)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return role.Permission == "write" || role.Permission == "admin", err
}

func (g github) inTeam(ctx context.Context, team, login string) (bool, error) {
	organisation, slug, ok := strings.Cut(team, "/")
	if !ok || organisation == "" || slug == "" {
		return false, unsure(fmt.Sprintf("Write the team %s as ORGANISATION/TEAM.", team))
	}
	path := "/orgs/" + url.PathEscape(organisation) + "/teams/" + url.PathEscape(slug)
	membership, err := call[struct{ State string }](ctx, g.api, http.MethodGet, path+"/memberships/"+url.PathEscape(login), nil)
	if errors.Is(err, ErrNotFound) {
		// A team that is misspelt or hidden gets the same answer, and its approvals would be lost in silence.
		_, err = call[struct{}](ctx, g.api, http.MethodGet, path, nil)
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrAccess) {
		return false, unsure(fmt.Sprintf("GitHub does not show the members of %s. Check that name, and let Lanekeeper's credentials read the organisation's members.", team))
	}
	// Someone who has only been invited is pending.
	return membership.State == "active", err
}
