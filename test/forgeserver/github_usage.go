package forgeserver

import (
	"net/http"
	"strings"
)

// GitHubUsage counts as GitHub's documentation of its rate limits does, for all tokens together.
type GitHubUsage struct {
	// REST is in requests, without those answered 304, and GraphQL is in points. Each has 5,000 an hour.
	REST, GraphQL int
	// Load is in the points of the secondary limits, which allow REST 900 a minute and GraphQL 2,000.
	Load int
}

// GitHubUsage is that since the start.
func (s *Server) GitHubUsage() GitHubUsage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.usage
}

func (u *GitHubUsage) add(r *http.Request, status int) {
	if !strings.HasPrefix(r.URL.Path, "/api/v3/") {
		return
	}
	if status != http.StatusNotModified {
		u.REST++
	}
	u.addLoad(r.Method != http.MethodGet)
}

func (u *GitHubUsage) addLoad(writes bool) {
	u.Load += map[bool]int{false: 1, true: 5}[writes]
}
