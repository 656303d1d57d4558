package publish

import (
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

const branch = "lanekeeper/demo/fix"

// site is real git beside a stand-in forge. The branch main of its repository has one commit.
type site struct {
	t        *testing.T
	kind     forge.Kind
	dir, url string
	server   *forgeserver.Server
	// scratch is the git directory of the last pod.
	scratch string
}

func newSite(t *testing.T, kind forge.Kind) *site {
	t.Helper()
	root := t.TempDir()
	s := &site{t: t, kind: kind, dir: filepath.Join(root, "acme", "shop.git"), server: forgeserver.New(root, map[string]forgeserver.Access{"token": forgeserver.Write})}
	expect.NoError(t, os.MkdirAll(s.dir, 0o755))
	s.sh(`git init -q --bare --template= -b main; git update-ref refs/heads/main $(git commit-tree -m first $(git mktree </dev/null))`)
	backend := &cgi.Handler{
		Path: filepath.Join(s.sh("git --exec-path"), "git-http-backend"), Root: "/", Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=lane", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull},
	}
	mux := http.NewServeMux()
	mux.Handle("/api/", s.server)
	mux.Handle("/acme/", backend)
	web := httptest.NewServer(mux)
	t.Cleanup(web.Close)
	s.url = web.URL + "/acme/shop.git"
	return s
}

// sh runs a script in the host's repository.
func (s *site) sh(script string, args ...string) string {
	s.t.Helper()
	return shell.Run(s.t, s.dir, script, args...)
}

// commit puts a branch at a new commit on parent, in which file says content.
func (s *site) commit(branch, parent, file, content string) string {
	s.t.Helper()
	return s.sh(`git read-tree "$2"
		git update-index --add --cacheinfo "100644,$(echo "$4" | git hash-object -w --stdin),$3"
		git update-ref "refs/heads/$1" $(git commit-tree -m "$1" -p "$2" $(git write-tree))
		git rev-parse "refs/heads/$1"`, branch, parent, file, content)
}

// pod starts afresh, with the tree of commit as the work on base. Like a publish pod, it has no history.
func (s *site) pod(base, commit string) Host {
	s.t.Helper()
	h, ctx := s.statusPod(base, commit), s.t.Context()
	s.sh(`{ git rev-list --objects --no-walk "$1"; git rev-list --objects "$2"; } | git pack-objects -q "$3/objects/pack/pack"`, h.Work.Base, h.Work.Tree, s.scratch)
	_, err := h.Repo.Tree(ctx, h.Work.Base)
	expect.NoError(s.t, err)
	return h
}

// statusPod has no objects at all.
func (s *site) statusPod(base, commit string) Host {
	s.t.Helper()
	h := Host{Lane: protocol.Lane{Namespace: "demo", Name: "fix"}, Work: protocol.Work{Base: s.sh(`git rev-parse "$1"`, base), Tree: s.sh(`git rev-parse "$1^{tree}"`, commit)}}
	var err error
	s.scratch = s.t.TempDir()
	h.Repo, err = git.Init(s.t.Context(), git.Layout{Dir: s.scratch}, h.Work.Base)
	expect.NoError(s.t, err)
	h.Remote, err = git.Connect(s.url, git.Credentials{}, git.Proxy{}, s.t.TempDir())
	expect.NoError(s.t, err)
	if s.kind != "" {
		h.Forge, err = forge.Connect(s.t.Context(), forge.Config{Kind: s.kind, RepositoryURL: s.url, Credentials: forge.Credentials{Token: "token"}, Patience: time.Nanosecond})
		expect.NoError(s.t, err)
	}
	return h
}

func task(changes ...func(*protocol.PublishTask)) protocol.PublishTask {
	task := protocol.PublishTask{
		Repository: protocol.RepositoryAccess{Forge: &protocol.ForgeAccess{}}, Revision: "r1", Branch: branch, Time: time.Unix(1_700_000_000, 0),
		Message: "Fix it\n\n", Trailers: "Lanekeeper-Lane: demo/fix\n",
		Proposal: &protocol.Proposal{Verdict: protocol.WantedStatus{State: protocol.CommitSuccess, Description: "Passed"}, Brief: "Fix it"},
	}
	for _, change := range changes {
		change(&task)
	}
	return task
}

func (s *site) publish(h Host, task protocol.PublishTask) *protocol.PublishReport {
	s.t.Helper()
	report, err := h.Publish(s.t.Context(), task, scan.Account{})
	expect.NoError(s.t, err)
	return report
}

func (s *site) state() (state forgeserver.Repository) {
	s.server.Edit("acme/shop", func(r *forgeserver.Repository) { state = *r })
	return state
}

// statuses lists each as "COMMIT STATE".
func (s *site) statuses() (list []string) {
	for _, status := range s.state().Statuses {
		list = append(list, status.Commit+" "+status.State)
	}
	return list
}
