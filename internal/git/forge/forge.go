// Package forge opens pull requests, sets commit statuses and reads issues on
// GitHub, GitLab and Gitea. A client works on one repository, and its
// credentials go to that repository's API and nowhere else.
package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Kind is a family of forges that share an API.
type Kind string

const (
	// GitHub is github.com, GitHub Enterprise Cloud or GitHub Enterprise Server.
	GitHub Kind = "GitHub"
	// GitLab is gitlab.com or a self-managed instance.
	GitLab Kind = "GitLab"
	// Gitea is any instance of Gitea.
	Gitea Kind = "Gitea"
)

// Credentials are a Token, or a GitHub App's AppID and PrivateKey.
// Space around a value, such as a file's last newline, is ignored.
type Credentials struct {
	Token string
	// AppID is the App's ID or its client ID.
	AppID string
	// InstallationID is looked up from the repository if it is empty.
	InstallationID string
	// PrivateKey is in PEM, as GitHub hands it out.
	PrivateKey string
}

// Config says which repository to work on, and as whom.
type Config struct {
	Kind Kind
	// RepositoryURL is the address that git uses, over HTTPS or SSH.
	RepositoryURL string
	// APIURL is the API's root, such as https://example.com/api/v4. It is needed
	// only if the API has another host or port than RepositoryURL (for SSH: than
	// HTTPS on that host), or if GitLab is installed under a path.
	APIURL      string
	Credentials Credentials
	// HTTP is the default client if it is nil. Redirects are never followed.
	HTTP *http.Client
	// Patience is how long one request may wait in all, for rate limits and
	// between tries after a fault. It is DefaultPatience if it is zero.
	Patience time.Duration
	// NoPipelines says that on GitLab a merge request gets no pipeline of the project's own, even if the project has CI.
	NoPipelines bool
}

// dialect is what differs between the forges.
type dialect interface {
	opener
	follower
	// openPulls lists open pull requests, with at least those from head.
	openPulls(ctx context.Context, head string) ([]pull, error)
	// closedPulls lists the latest that were closed or merged, with at least those from head.
	closedPulls(ctx context.Context, head string) ([]pull, error)
	createPull(ctx context.Context, spec PullRequestSpec) (pull, error)
	setStatus(ctx context.Context, commit string, status Status) error
	issue(ctx context.Context, number string) (Issue, error)
}

// Client works on one repository. It is safe for concurrent use.
type Client struct {
	site    site
	api     *api
	dialect dialect
	// app is nil unless the client is one.
	app *app
}

// Connect checks the configuration. For an App it also gets a first token, which
// is good for this repository alone; otherwise it sends nothing.
func Connect(ctx context.Context, config Config) (*Client, error) {
	site, err := locate(config.Kind, config.RepositoryURL, config.APIURL)
	if err != nil {
		return nil, &lasting{ErrRefused, err.Error()}
	}
	token, app, err := tokenSource(config, site)
	if err != nil {
		return nil, &lasting{ErrAccess, err.Error()}
	}
	if _, err := token(ctx); err != nil {
		return nil, err
	}
	c := &Client{site: site, api: newAPI(config, site, token), app: app}
	switch repo := site.resource(); config.Kind {
	case GitHub:
		c.dialect = github{c.api, repo, site.owner()}
	case GitLab:
		c.dialect = gitlab{c.api, repo, config.NoPipelines}
	case Gitea:
		c.dialect = gitea{github{c.api, repo, site.owner()}}
	}
	return c, nil
}

// GitCredentials are what git needs to fetch and push over HTTPS as the client.
// An App's are good for five minutes at least, and an hour at most.
func (c *Client) GitCredentials(ctx context.Context) (username, password string, err error) {
	username = "oauth2"
	if c.site.kind == GitHub {
		username = "x-access-token"
	}
	password, err = c.api.token(ctx)
	return username, password, err
}

type tokenFunc func(context.Context) (string, error)

func tokenSource(config Config, site site) (tokenFunc, *app, error) {
	given := config.Credentials
	token, id, key := text.Trim(given.Token), text.Trim(given.AppID), text.Trim(given.PrivateKey)
	switch {
	case token != "" && (id != "" || key != ""):
		return nil, nil, errors.New("the credentials hold both a token and an App; keep one")
	case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, nil, errors.New("the token holds a space, a line break or a character outside ASCII; store the token alone")
	case token != "":
		return func(context.Context) (string, error) { return token, nil }, nil, nil
	case config.Kind != GitHub:
		return nil, nil, fmt.Errorf("%s needs a token", config.Kind)
	case id == "" || key == "":
		return nil, nil, errors.New("GitHub needs a token, or an App's ID and private key")
	}
	app, err := newApp(config, site, id, text.Trim(given.InstallationID), key)
	if err != nil {
		return nil, nil, err
	}
	return app.installationToken, app, nil
}
