package forge

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
)

// gitlabDeveloper is the lowest access level that may push.
const gitlabDeveloper = 30

// MayPush reports whether an account has write access to the repository, by any
// grant. GitLab finds the account by its ID, and the others by its login.
func (c *Client) MayPush(ctx context.Context, login string, id int64) (bool, error) {
	path := "/collaborators/" + url.PathEscape(login) + "/permission"
	if c.site.kind == GitLab {
		path = fmt.Sprintf("/members/all/%d", id)
	}
	access, err := call[struct {
		// Permission is GitHub's, which gives maintain as write and triage as read.
		Permission string
		Level      int `json:"access_level"`
	}](ctx, c.api, http.MethodGet, c.site.resource()+path, nil)
	if answered(err).status == http.StatusNotFound {
		return false, nil
	}
	return access.Permission == "admin" || access.Permission == "write" || access.Level >= gitlabDeveloper, err
}

// Login reads an account's name on GitLab, whose events give an author's ID alone.
// It is empty for an account that is gone.
func (c *Client) Login(ctx context.Context, id int64) (string, error) {
	user, err := call[struct{ Username string }](ctx, c.api, http.MethodGet, fmt.Sprintf("/users/%d", id), nil)
	if answered(err).status == http.StatusNotFound {
		return "", nil
	}
	return user.Username, err
}

// Branches are the two ends of a pull request.
type Branches struct {
	Base, Head string
	// Fork is set if Head is in another repository.
	Fork bool
}

// PullBranches reads a pull request on GitHub, whose comment events name no branch.
func (c *Client) PullBranches(ctx context.Context, number int64) (Branches, error) {
	p, err := call[githubPull](ctx, c.api, http.MethodGet, fmt.Sprintf("%s/pulls/%d", c.site.resource(), number), nil)
	return Branches{Base: p.Base.Ref, Head: p.Head.Ref, Fork: p.Head.Repo.ID != p.Base.Repo.ID}, err
}
