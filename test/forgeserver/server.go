// Package forgeserver stands in for GitHub Enterprise Server, GitLab and Gitea in
// tests, under /api/v3, /api/v4 and /api/v1. It is written from their documentation,
// serves only what Lanekeeper asks for, and refuses what they refuse. Branches and
// commits are those of real bare repositories.
package forgeserver

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Access is what a token may do.
type Access int

// The levels of access.
const (
	None Access = iota
	Read
	Write
)

// Server is the three forges, and the endpoint by which a Client scripts them.
type Server struct {
	*http.ServeMux
	root   string
	tokens map[string]Access

	mu           sync.Mutex
	repositories map[string]*Repository
	grants       map[string]grant
	meetings     map[string]meeting
	usage        GitHubUsage
}

// moreRoutes are added by the files that serve them, in init.
var moreRoutes []func(*Server)

// New serves the repositories root/OWNER/NAME.git. The tokens are good for all of them.
func New(root string, tokens map[string]Access) *Server {
	s := &Server{ServeMux: http.NewServeMux(), root: root, tokens: tokens, repositories: map[string]*Repository{}, grants: map[string]grant{},
		meetings: map[string]meeting{}}
	s.serveGitHub()
	s.serveGitLab()
	s.serveGitea()
	s.serveControl()
	for _, serve := range moreRoutes {
		serve(s)
	}
	return s
}

// Access tells what a token may do in the repository OWNER/NAME.
func (s *Server) Access(name, token string) Access {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.access(name, token)
}

func (s *Server) access(name, token string) Access {
	if grant := s.grants[token]; grant.repository == name && time.Now().Before(grant.expires) {
		return Write
	}
	if grant, app := s.grants[token], s.repository(name).App; app != nil && grant.repository == wholeInstallation(app) && time.Now().Before(grant.expires) {
		return Read
	}
	return s.tokens[token]
}

func (s *Server) repository(name string) *Repository {
	if s.repositories[name] == nil {
		s.repositories[name] = &Repository{}
	}
	return s.repositories[name]
}

// route serves an endpoint of a repository to those with a token: any for GET, and else one that may write.
func (s *Server) route(pattern string, handle func(*exchange) reply) {
	s.routeOpen(pattern, func(x *exchange) reply {
		access := s.access(x.name, x.token())
		if access == None {
			return refuse(http.StatusUnauthorized, "Bad credentials")
		}
		if _, err := os.Stat(x.dir); err != nil {
			return notFound
		}
		if access == Read && x.Method != http.MethodGet {
			return refuse(http.StatusForbidden, "Resource not accessible by this token")
		}
		return handle(x)
	})
}

// routeOpen leaves it to the handler to authenticate.
func (s *Server) routeOpen(pattern string, handle func(*exchange) reply) {
	s.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		x := s.exchange(w, r, path.Join(r.PathValue("owner"), r.PathValue("repo")))
		s.usage.add(r, x.write(w, x.play(handle)))
	})
}

func (s *Server) exchange(w http.ResponseWriter, r *http.Request, name string) *exchange {
	return &exchange{Request: r, Repository: s.repository(name), name: name, dir: filepath.Join(s.root, path.Clean("/"+name)+".git"), header: w.Header()}
}

// write sends a body of bytes as it is, and any other but nil as JSON. It answers a
// conditional GET with 304 if the body is the same, and returns the status that it sent.
func (x *exchange) write(w http.ResponseWriter, answer reply) int {
	body, raw := answer.body.([]byte)
	if !raw && answer.body != nil {
		x.header.Set("Content-Type", "application/json")
		body, _ = json.Marshal(answer.body)
	}
	if x.Method == http.MethodGet && answer.status == http.StatusOK {
		x.header.Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum256(body)))
		if x.Header.Get("If-None-Match") == x.header.Get("ETag") {
			answer.status, body = http.StatusNotModified, nil
			x.header.Del("Link")
		}
	}
	w.WriteHeader(answer.status)
	_, _ = w.Write(body)
	return answer.status
}

// play answers with the first fault that matches, or else lets the handler.
func (x *exchange) play(handle func(*exchange) reply) reply {
	x.Requests = append(x.Requests, x.Method+" "+x.URL.EscapedPath())
	if strings.HasPrefix(x.Header.Get("Content-Type"), "application/json") {
		_ = json.NewDecoder(x.Body).Decode(&x.fields) // what cannot be read is missing
	}
	i := slices.IndexFunc(x.Faults, func(f Fault) bool { return cmp.Or(f.Method, x.Method) == x.Method })
	if i < 0 {
		return handle(x)
	}
	fault := x.Faults[i]
	x.Faults = slices.Delete(x.Faults, i, i+1)
	if fault.Late {
		handle(x)
	}
	for name, value := range fault.Header {
		x.header.Set(name, value)
	}
	return refuse(fault.Status, fault.Message)
}
