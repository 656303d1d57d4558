package runner

import (
	"cmp"
	"io"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// gitSite is real git over HTTP, beside a write-once store. Its directory has a working tree, to make commits in.
type gitSite struct {
	t         *testing.T
	root, dir string
	url       string
	room      int64
	sequence  int32

	blobs sync.Map
	// requests has "METHOD last-part-of-path" for the store and for git.
	requests chan string
}

const siteFunctions = `commit() { for n; do echo "$n" >>log; git add -A; git commit -qm "$n"; done; }
`

func newGitSite(t *testing.T, script string) *gitSite {
	t.Helper()
	s := &gitSite{t: t, root: t.TempDir(), room: protocol.MaxHistorySize, requests: make(chan string, 1000)}
	s.dir = filepath.Join(s.root, "shop")
	backend := &cgi.Handler{
		Path: filepath.Join(shell.Run(t, s.root, "git init -q --template= -b main shop; git --exec-path"), "git-http-backend"), Root: "/", Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + s.root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=lane", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull},
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests <- r.Method + " " + path.Base(r.URL.Path)
		if !strings.HasPrefix(r.URL.Path, "/v1/") {
			backend.ServeHTTP(w, r)
		} else if r.Method == http.MethodPut {
			data, _ := io.ReadAll(r.Body)
			s.blobs.LoadOrStore(r.URL.Path, data)
		} else if data, ok := s.blobs.Load(r.URL.Path); ok {
			_, _ = w.Write(data.([]byte))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(web.Close)
	s.url = web.URL
	s.sh(script)
	return s
}

func (s *gitSite) sh(script string, args ...string) string {
	s.t.Helper()
	return shell.Run(s.t, s.dir, siteFunctions+script, args...)
}

// seen returns the requests since it was last called.
func (s *gitSite) seen() (requests string) {
	for len(s.requests) > 0 {
		requests += <-s.requests + "\n"
	}
	return requests
}

func (s *gitSite) job(task protocol.Task) *job {
	s.sequence++
	task.Sequence = s.sequence
	return &job{Task: task, scratch: s.t.TempDir(), store: &artifacts.Client{BaseURL: s.url}}
}

func (s *gitSite) tryPrepare(work protocol.Work, task protocol.PrepareTask) (protocol.Work, error) {
	s.t.Helper()
	task.Checkout = cmp.Or(task.Checkout, &protocol.CheckoutTask{})
	task.Repository.URL = cmp.Or(task.Repository.URL, s.url+"/shop")
	remote, err := git.Connect(task.Repository.URL, git.Credentials{}, git.Proxy{}, s.t.TempDir())
	expect.NoError(s.t, err)
	p := s.job(protocol.Task{Work: work, Prepare: &task}).newPinning(remote)
	p.historyRoom = s.room
	report, err := p.pin(s.t.Context())
	if err != nil {
		return work, err
	}
	work.Base, work.BaseParents, work.Checkout = report.Base, report.BaseParents, &report.Checkout.Stored
	if c := report.Captured; c != nil {
		work.Tree, work.Change = c.Tree, &c.Change
	}
	return work, nil
}

func (s *gitSite) prepare(work protocol.Work, task protocol.PrepareTask) protocol.Work {
	s.t.Helper()
	work, err := s.tryPrepare(work, task)
	expect.NoError(s.t, err)
	return work
}

// stagedPod is an agent's pod, with the containers' directories side by side.
type stagedPod struct {
	t *testing.T
	*job
	repo   *git.Repo
	layout git.Layout
	gaps   string
}

func (s *gitSite) stage(work protocol.Work) stagedPod {
	s.t.Helper()
	ctx := s.t.Context()
	p := stagedPod{t: s.t, job: s.job(protocol.Task{Work: work, Agent: &protocol.AgentTask{}})}
	p.layout = git.Layout{Dir: s.t.TempDir(), Objects: filepath.Join(s.t.TempDir(), "objects"), WorkTree: s.t.TempDir()}
	repo, staged, err := p.downloadCheckout(ctx, git.Layout{Dir: s.t.TempDir(), Objects: p.layout.Objects})
	expect.NoError(s.t, err)
	head := work.Base
	if work.Tree != "" {
		head, err = workCommit(ctx, repo, work.Base, work.Tree)
		expect.NoError(s.t, err)
	}
	expect.NoError(s.t, staged.Fill(ctx, p.layout, work.Base, head))
	p.repo, p.gaps = repo, staged.Gaps()
	return p
}

// sh returns the words that a script prints in the checkout.
func (p stagedPod) sh(script string, args ...string) string {
	p.t.Helper()
	return strings.Join(strings.Fields(shell.Run(p.t, p.layout.WorkTree, script, args...)), " ")
}
