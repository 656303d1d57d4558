package forgeserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

// ControlPath is where tests read and replace a Repository, by its name.
const ControlPath = "/forgeserver/"

// Edit lets change read and alter a repository's state.
func (s *Server) Edit(name string, change func(*Repository)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s.repository(name))
}

func (s *Server) serveControl() {
	s.HandleFunc("GET "+ControlPath+"{name...}", func(w http.ResponseWriter, r *http.Request) {
		s.Edit(r.PathValue("name"), func(repo *Repository) { _ = json.NewEncoder(w).Encode(repo) })
	})
	s.HandleFunc("PUT "+ControlPath+"{name...}", func(w http.ResponseWriter, r *http.Request) {
		var next Repository
		if err := json.NewDecoder(r.Body).Decode(&next); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.Edit(r.PathValue("name"), func(repo *Repository) { *repo = next })
		_ = json.NewEncoder(w).Encode(struct{}{})
	})
}

// Client reaches the state of a Server in another process.
type Client struct {
	URL  string
	HTTP *http.Client
}

// Get reads a repository's state.
func (c Client) Get(ctx context.Context, name string) (Repository, error) {
	return c.do(ctx, http.MethodGet, name, nil)
}

// Put replaces it.
func (c Client) Put(ctx context.Context, name string, repo Repository) error {
	body, err := json.Marshal(repo)
	if err == nil {
		_, err = c.do(ctx, http.MethodPut, name, body)
	}
	return err
}

func (c Client) do(ctx context.Context, method, name string, body []byte) (repo Repository, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL+ControlPath+name, bytes.NewReader(body))
	if err != nil {
		return repo, err
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return repo, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return repo, fmt.Errorf("%s %s: %s", method, request.URL, response.Status)
	}
	err = json.NewDecoder(response.Body).Decode(&repo)
	return repo, err
}
