package forge

import (
	"context"
	"errors"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const writeToken, readToken = "write-token", "read-token"

// stage is a repository on a forge, and the ways in which others act on it and see it.
// Its default branch is trunk, and its listings have two items on a page.
type stage interface {
	config() Config
	readToken() string
	// branch makes a branch with one commit on trunk, and returns that.
	branch(name string) string
	openPull(forgeserver.Pull)
	closePull(number int)
	pulls() []forgeserver.Pull
	// gate is the commit's latest status.
	gate(commit string) forgeserver.Status
	fileIssue(Issue) (url string)
}

// standIn is a stage on package forgeserver.
type standIn struct {
	t         *testing.T
	kind      Kind
	name, dir string
	forge     *forgeserver.Server
	server    *httptest.Server
}

func newStandIn(t *testing.T, kind Kind) *standIn {
	t.Helper()
	root, name := t.TempDir(), "acme/Shop"
	if kind == GitLab {
		name = "acme/web/Shop"
	}
	s := &standIn{t: t, kind: kind, name: name, dir: filepath.Join(root, name+".git"),
		forge: forgeserver.New(root, map[string]forgeserver.Access{writeToken: forgeserver.Write, readToken: forgeserver.Read})}
	s.server = httptest.NewTLSServer(s.forge)
	t.Cleanup(s.server.Close)
	s.edit(func(r *forgeserver.Repository) { r.PageSize = 2 })
	shell.Run(t, root, `export GIT_DIR=$1; git init -q --bare --template= -b trunk "$1"; git branch trunk $(git commit-tree -m Start $(git mktree))`, s.dir)
	return s
}

func (s *standIn) git(args ...string) string {
	s.t.Helper()
	return strings.TrimSpace(shell.Run(s.t, s.dir, `GIT_DIR=$PWD git "$@"`, args...))
}

func (s *standIn) edit(change func(*forgeserver.Repository)) { s.forge.Edit(s.name, change) }

func (s *standIn) state() (state forgeserver.Repository) {
	s.edit(func(r *forgeserver.Repository) { state = *r })
	return state
}

func (s *standIn) script(faults ...forgeserver.Fault) {
	s.edit(func(r *forgeserver.Repository) { r.Faults = faults })
}

func (s *standIn) config() Config {
	return Config{Kind: s.kind, RepositoryURL: s.server.URL + "/" + s.name + ".git", Credentials: Credentials{Token: writeToken}, HTTP: s.server.Client()}
}

func (s *standIn) readToken() string { return readToken }

func (s *standIn) branch(name string) string {
	commit := s.git("commit-tree", "-p", "trunk", "-m", name, "trunk^{tree}")
	s.git("branch", name, commit)
	return commit
}

func (s *standIn) openPull(p forgeserver.Pull) {
	s.edit(func(r *forgeserver.Repository) { r.Pulls = append(r.Pulls, p) })
}

func (s *standIn) closePull(number int) {
	s.edit(func(r *forgeserver.Repository) { r.Pulls[number-1].Closed = true })
}

func (s *standIn) pulls() []forgeserver.Pull { return s.state().Pulls }

func (s *standIn) gate(commit string) (latest forgeserver.Status) {
	for _, status := range s.state().Statuses {
		if status.Commit == commit {
			latest = status
		}
	}
	return latest
}

func (s *standIn) fileIssue(issue Issue) string {
	s.edit(func(r *forgeserver.Repository) {
		r.Issues = []forgeserver.Issue{{Title: issue.Title, Body: issue.Body}}
	})
	if s.kind == GitLab {
		return s.server.URL + "/" + s.name + "/-/issues/1"
	}
	return s.server.URL + "/" + s.name + "/issues/1"
}

func connect(t *testing.T, config Config) *Client {
	t.Helper()
	client, err := Connect(t.Context(), config)
	expect.NoError(t, err)
	return client
}

func ensure(t *testing.T, s stage, spec PullRequestSpec) PullRequest {
	t.Helper()
	pr, err := connect(t, s.config()).EnsurePullRequest(t.Context(), spec)
	expect.NoError(t, err)
	return pr.PullRequest
}

func pass(ctx context.Context, client *Client, commit string) error {
	return client.SetStatus(ctx, commit, Status{State: Success})
}

func is(t *testing.T, err, want error, words ...string) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the error %q lacks %q", err, word)
		}
	}
}
