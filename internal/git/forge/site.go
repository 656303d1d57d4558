package forge

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

var (
	apiPaths = map[Kind]string{GitHub: "/api/v3", GitLab: "/api/v4", Gitea: "/api/v1"}
	// aliases are other names by which git reaches the public forges.
	aliases = map[string]string{"ssh.github.com": "github.com", "www.github.com": "github.com", "altssh.gitlab.com": "gitlab.com"}
)

// site is where a repository is.
type site struct {
	kind Kind
	// api is the API's root, without a last slash.
	api *url.URL
	// name is OWNER/NAME, and on GitLab has any subgroups between the two.
	name string
	// pages are the HOST/PATH spellings of the repository's page for people.
	pages []string
}

func locate(kind Kind, repository, apiURL string) (site, error) {
	if apiPaths[kind] == "" {
		return site{}, fmt.Errorf("the forge %q is none of %s, %s and %s", kind, GitHub, GitLab, Gitea)
	}
	web, err := webAddress(repository)
	if err != nil {
		return site{}, fmt.Errorf("the repository's URL %w", err)
	}
	s := site{kind: kind, api: deriveAPI(kind, web)}
	if apiURL != "" {
		if s.api, err = parseAPI(kind, apiURL); err != nil {
			return site{}, err
		}
	}
	// A forge that is installed under a path has that path in its HTTPS addresses, but not in those for SSH.
	under := strings.TrimSuffix(s.api.Path, apiPaths[kind])
	s.name = strings.TrimPrefix(web.Path, "/")
	if strings.HasPrefix(repository, "http://") || strings.HasPrefix(repository, "https://") {
		s.name = strings.TrimPrefix(strings.TrimPrefix(web.Path, under+"/"), "/")
	}
	if depth := strings.Count(s.name, "/"); depth == 0 || depth > 1 && kind != GitLab {
		return site{}, fmt.Errorf("the repository's URL has the path %q, where %s has OWNER/NAME", s.name, kind)
	}
	s.pages = []string{host(web) + web.Path, host(s.api) + under + "/" + s.name}
	return s, nil
}

// webAddress is where a browser most likely finds the repository that git finds at address.
func webAddress(address string) (*url.URL, error) {
	if _, err := giturl.Parse(address); err != nil {
		return nil, err
	}
	u, err := url.Parse(giturl.URL(address))
	if err != nil {
		return nil, err
	}
	web := &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: strings.TrimSuffix(path.Clean("/"+u.Path), ".git")}
	if u.Scheme != "http" && u.Scheme != "https" {
		web.Scheme, web.Host = "https", strings.TrimSuffix(web.Host, ":"+u.Port())
	}
	web.Host = cmp.Or(aliases[host(web)], host(web))
	return web, nil
}

func deriveAPI(kind Kind, web *url.URL) *url.URL {
	switch {
	case kind == GitHub && (web.Host == "github.com" || strings.HasSuffix(web.Host, ".ghe.com")):
		return &url.URL{Scheme: "https", Host: "api." + web.Host}
	case kind == Gitea:
		return &url.URL{Scheme: web.Scheme, Host: web.Host, Path: path.Join(web.Path, "../..", apiPaths[kind])}
	}
	return &url.URL{Scheme: web.Scheme, Host: web.Host, Path: apiPaths[kind]}
}

func parseAPI(kind Kind, address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(address, "/"))
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.User != nil || strings.ContainsAny(address, "?#") {
		return nil, errors.New("the API's URL must look like https://HOST" + apiPaths[kind])
	}
	if u.Path == "" && kind != GitHub { // only GitHub has hosts that serve nothing but the API
		u.Path = apiPaths[kind]
	}
	return u, nil
}

// host spells an address's host and port in one way.
func host(u *url.URL) string {
	port := ":443"
	if u.Scheme == "http" {
		port = ":80"
	}
	return strings.TrimSuffix(strings.ToLower(u.Host), port)
}

func (s site) owner() string { return path.Dir(s.name) }

// resource is the repository's path under the API's root.
func (s site) resource() string {
	if s.kind == GitLab {
		return "/projects/" + url.PathEscape(s.name)
	}
	return "/repos/" + url.PathEscape(s.owner()) + "/" + url.PathEscape(path.Base(s.name))
}

// APIRoot returns the address below which a client with this Config sends every
// request. It needs no credentials, so admission and the gateway can ask.
func APIRoot(kind Kind, repositoryURL, apiURL string) (string, error) {
	site, err := locate(kind, repositoryURL, apiURL)
	if err != nil {
		return "", err
	}
	return site.api.String(), nil
}
