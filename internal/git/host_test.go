package git_test

import (
	"crypto/tls"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// password has what a URL, a shell or a line of configuration would each take for syntax.
const password = `hunter2 @:/%41+#?"'$(id)\é`

// host is git http-backend behind a password.
type host struct {
	*httptest.Server
	dir, base, url string
	creds          git.Credentials
	// before sees each authenticated request first, and says whether it has answered.
	before atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

// newHost has no TLS, for which each git process would first parse all of the system's certificates.
func newHost(t *testing.T, format string) *host {
	t.Helper()
	return startHost(t, format, (*httptest.Server).Start)
}

func newTLSHost(t *testing.T) *host {
	t.Helper()
	h := startHost(t, "sha1", func(s *httptest.Server) {
		s.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
		s.EnableHTTP2 = true
		s.StartTLS()
	})
	h.creds.CA = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: h.Certificate().Raw}))
	return h
}

func startHost(t *testing.T, format string, start func(*httptest.Server)) *host {
	t.Helper()
	h := &host{dir: t.TempDir()}
	h.base = clone(t, h.dir, format, project)
	backend := &cgi.Handler{
		Path:   filepath.Join(shell.Run(t, h.dir, "ln -s .git shop.git; git --exec-path"), "git-http-backend"),
		Root:   "/",
		Stderr: io.Discard,
		Env: []string{
			"GIT_PROJECT_ROOT=" + h.dir, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=lane",
			"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		},
	}
	h.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name, secret, _ := r.BasicAuth(); name != "lane" || secret != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
		} else if before := h.before.Load(); before == nil || !(*before)(w, r) {
			backend.ServeHTTP(w, r)
		}
	}))
	h.Config.ErrorLog = log.New(io.Discard, "", 0) // some handshakes are meant to fail
	start(h.Server)
	t.Cleanup(h.Close)
	h.url = h.URL + "/shop.git"
	h.creds = git.Credentials{Username: "lane", Password: password}
	return h
}

func (h *host) intercept(before func(http.ResponseWriter, *http.Request) bool) {
	h.before.Store(&before)
}

func (h *host) connect(t *testing.T) git.Remote {
	t.Helper()
	remote, err := git.Connect(h.url, h.creds, git.Proxy{}, t.TempDir())
	expect.NoError(t, err)
	return remote
}

func (h *host) fetch(t *testing.T, commit string) *git.Repo {
	t.Helper()
	repo, err := git.Init(t.Context(), git.Layout{Dir: t.TempDir()}, commit)
	expect.NoError(t, err)
	expect.NoError(t, h.connect(t).Fetch(t.Context(), repo, commit))
	return repo
}
