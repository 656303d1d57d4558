package git

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// FetchLFS stores the content of those pointers that the repository's own LFS server has.
func (m Remote) FetchLFS(ctx context.Context, r *Repo, pointers []lfs.Pointer) error {
	pointers = slices.DeleteFunc(slices.Clone(pointers), r.LFS().Has)
	if len(pointers) == 0 {
		return nil
	}
	return m.withLFS(ctx, lfs.Download, func(s lfs.Server) error { return s.Download(ctx, r.LFS(), pointers) })
}

// PushLFS uploads all the LFS content that is here, for a push of tree to branch.
func (m Remote) PushLFS(ctx context.Context, r *Repo, tree, branch string) error {
	pointers, err := r.LFS().List()
	if err != nil || len(pointers) == 0 {
		return err
	}
	// Those who clone would look for the content where it is not. A tree without the file makes git fail.
	settings, _ := r.fields(ctx, "config", "-z", "--no-includes", "--blob", tree+":.lfsconfig", "--get-regexp", `^lfs\.(push)?url$|^remote\.origin\.lfs(push)?url$`)
	for _, setting := range settings {
		name, address, _ := strings.Cut(setting, "\n")
		if !giturl.Same(strings.TrimSuffix(strings.TrimSuffix(address, "/"), "/info/lfs"), m.url) {
			return fmt.Errorf("%w: %s in .lfsconfig names another server than the repository's own, and no other gets its credentials", lfs.ErrUnavailable, name)
		}
	}
	return m.withLFS(ctx, lfs.Upload, func(s lfs.Server) error { return s.Upload(ctx, r.LFS(), pointers, branchPrefix+branch) })
}

// withLFS finds the server from the repository's URL alone.
func (m Remote) withLFS(ctx context.Context, operation string, use func(lfs.Server) error) error {
	u, err := url.Parse(giturl.URL(m.url))
	if err != nil {
		return err
	}
	var root lfs.Link
	switch u.Scheme {
	case "ssh":
		if root, err = m.authenticateLFS(ctx, u, operation); err != nil {
			return err
		}
	case "git":
		return fmt.Errorf("%w over git://", lfs.ErrUnavailable)
	case "http", "https":
		if m.login != nil {
			password, _ := m.login.Password()
			root.Header = map[string]string{"Authorization": "Basic " + base64.StdEncoding.EncodeToString([]byte(m.login.Username()+":"+password))}
		}
	}
	if root.Href == "" {
		own := url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/" + strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git") + ".git/info/lfs"}
		if u.Scheme == "ssh" {
			own.Scheme, own.Host = "https", strings.TrimSuffix(u.Host, ":"+u.Port())
		}
		root.Href = own.String()
	}
	transport := m.lfsTransport()
	defer transport.CloseIdleConnections()
	if err = use(lfs.Server{Link: root, Transport: transport}); errors.Is(err, lfs.ErrAccess) {
		return m.refused(err)
	}
	return err
}

// authenticateLFS asks an SSH host for its LFS server, and for a token to use there.
func (m Remote) authenticateLFS(ctx context.Context, u *url.URL, operation string) (link lfs.Link, err error) {
	path, host := u.Path, u.Hostname()
	if !strings.Contains(m.url, "://") {
		path = strings.TrimPrefix(path, "/") // that of USER@HOST:PATH is relative
	}
	if u.User != nil {
		host = u.User.Username() + "@" + host
	}
	args := []string{"-c", m.ssh + ` "$@"`, "ssh"}
	if u.Port() != "" {
		args = append(args, "-p", u.Port())
	}
	// Some hosts split the command themselves, so the path has quotes only if a shell would need them.
	if strings.ContainsFunc(path, func(c rune) bool { return !plain(c) && c != '~' }) {
		path = quoteWord(path)
	}
	cmd := exec.CommandContext(ctx, "sh", append(args, "--", host, "git-lfs-authenticate "+path+" "+operation)...)
	cmd.Env, cmd.WaitDelay = []string{"PATH=" + os.Getenv("PATH")}, 5*time.Second
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git-lfs-authenticate: %s", text.Line(string(exit.Stderr), 300))
		if code := exit.ExitCode(); code > 0 && code < 255 { // 255 is ssh's own failure
			err = fmt.Errorf("%w: %w", lfs.ErrUnavailable, err)
		}
	}
	if err == nil && json.Unmarshal(out, &link) != nil {
		err = fmt.Errorf("%w: git-lfs-authenticate did not answer in JSON", lfs.ErrUnavailable)
	}
	return link, err
}

// lfsTransport also trusts the system's authorities, since content often lies in an object store.
func (m Remote) lfsTransport() *http.Transport {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM([]byte(m.ca))
	transport := &http.Transport{
		DialContext: (&net.Dialer{Timeout: 30 * time.Second}).DialContext, TLSClientConfig: &tls.Config{RootCAs: roots},
		TLSHandshakeTimeout: 30 * time.Second, ResponseHeaderTimeout: 2 * time.Minute, MaxIdleConnsPerHost: 8,
	}
	if m.proxy != "" {
		transport.Proxy = http.ProxyURL(&url.URL{Scheme: "http", Host: m.proxy})
		transport.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, resp *http.Response) error {
			if resp.StatusCode == http.StatusForbidden {
				return fmt.Errorf("%w: the way through the installation's proxy is open only to the git host and to sandbox.egress", lfs.ErrUnavailable)
			}
			return nil
		}
	}
	return transport
}
