package main

import (
	"bytes"
	"crypto/subtle"
	"io"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"os/exec"
	"strings"

	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

const (
	reader = "reader"
	writer = "writer"
)

// httpHandler speaks git's smart HTTP protocol to the users reader and writer,
// and to the holders of a forge's token. Their passwords are such tokens too.
type httpHandler struct {
	git       string
	root      string
	passwords map[string][]byte
	forge     *forgeserver.Server
}

func newHTTPHandler(root string, secrets fs.FS) (http.Handler, error) {
	git, err := exec.LookPath("git")
	if err != nil {
		return nil, err
	}
	h := &httpHandler{git: git, root: root, passwords: map[string][]byte{}}
	for _, user := range []string{reader, writer} {
		if h.passwords[user], err = readSecret(secrets, user+".password"); err != nil {
			return nil, err
		}
	}
	h.forge = forgeserver.New(root, map[string]forgeserver.Access{
		string(h.passwords[reader]): forgeserver.Read,
		string(h.passwords[writer]): forgeserver.Write,
	})
	mux := http.NewServeMux()
	mux.Handle("/api/", h.forge)
	mux.Handle(forgeserver.ControlPath, h.forge)
	mux.Handle("/", h)
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	return mux, nil
}

func (h *httpHandler) access(r *http.Request) forgeserver.Access {
	user, password, _ := r.BasicAuth()
	want, known := h.passwords[user]
	if user != "x-access-token" && user != "oauth2" && (!known || subtle.ConstantTimeCompare(want, []byte(password)) != 1) {
		return forgeserver.None
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), ".git/")
	return h.forge.Access(name, password)
}

func (h *httpHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	access := h.access(r)
	if access == forgeserver.None {
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		http.Error(w, "wrong user name or password", http.StatusUnauthorized)
		return
	}

	env := []string{"GIT_PROJECT_ROOT=" + h.root, "GIT_HTTP_EXPORT_ALL=1"}
	if access == forgeserver.Write {
		// http-backend accepts a push only from a named user.
		env = append(env, "REMOTE_USER="+writer)
	}
	// Git may end before it has read a large push. If the client is still sending then,
	// net/http resets the stream, and curl reports that in place of git's answer.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	(&cgi.Handler{Path: h.git, Args: []string{"http-backend"}, Env: env}).ServeHTTP(w, r)
}
