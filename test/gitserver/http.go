package main

import (
	"crypto/subtle"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"os/exec"
)

const (
	reader = "reader"
	writer = "writer"
)

// httpHandler speaks git's smart HTTP protocol to the users reader and writer.
type httpHandler struct {
	git       string
	root      string
	passwords map[string][]byte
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
	mux := http.NewServeMux()
	mux.Handle("/", h)
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	return mux, nil
}

func (h *httpHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	user, password, _ := r.BasicAuth()
	want, known := h.passwords[user]
	if !known || subtle.ConstantTimeCompare(want, []byte(password)) != 1 {
		w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
		http.Error(w, "wrong user name or password", http.StatusUnauthorized)
		return
	}

	env := []string{"GIT_PROJECT_ROOT=" + h.root, "GIT_HTTP_EXPORT_ALL=1"}
	if user == writer {
		// http-backend accepts a push only from a named user.
		env = append(env, "REMOTE_USER="+user)
	}
	// git sends large pushes in chunks. Package cgi refuses those, though the
	// body is already decoded and http-backend reads it to its end.
	r.TransferEncoding = nil
	// http-backend may answer while it still reads. HTTP/2 allows that anyway.
	_ = http.NewResponseController(w).EnableFullDuplex()
	(&cgi.Handler{Path: h.git, Args: []string{"http-backend"}, Env: env}).ServeHTTP(w, r)
}
