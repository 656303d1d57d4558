package runner

import (
	"cmp"
	"context"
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
	"time"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
	"github.com/lanekeeper/lanekeeper/runner/publish"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// gitSite is real git over HTTP, beside a write-once store. Its directory has a working tree, to make commits in.
type gitSite struct {
	t         *testing.T
	root, dir string
	url       string
	room      int64
	creds     git.Credentials
	sequence  int32

	blobs sync.Map
	// requests has "METHOD last-part-of-path" for the store and for git.
	requests chan string
}

const siteFunctions = `commit() { for n; do echo "$n" >>log; git add -A; git commit -qm "$n"; done; }
# lfs makes files into pointers, and gives the stand-in LFS server their content.
lfs() { for f; do oid=$(sha256sum <"$f" | cut -c-64); mkdir -p ../lfs; mv "$f" ../lfs/$oid
	printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n' $oid $(wc -c <../lfs/$oid) >"$f"; done; }
`

func newGitSite(t *testing.T, script string) *gitSite {
	t.Helper()
	s := &gitSite{t: t, root: t.TempDir(), requests: make(chan string, 1000)}
	s.dir = filepath.Join(s.root, "shop")
	backend := &cgi.Handler{
		Path: filepath.Join(shell.Run(t, s.root, "git init -q --template= -b main shop; git --exec-path"), "git-http-backend"), Root: "/", Stderr: io.Discard,
		Env: []string{"GIT_PROJECT_ROOT=" + s.root, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=lane", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull},
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests <- r.Method + " " + path.Base(r.URL.Path)
		if strings.Contains(r.URL.Path, "/info/lfs/") {
			s.serveLFS(w, r)
		} else if !strings.HasPrefix(r.URL.Path, "/v1/") {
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
	return &job{Task: task, scratch: s.t.TempDir(), store: &gatewayclient.Client{BaseURL: s.url}}
}

func (s *gitSite) connect(url string) git.Remote {
	s.t.Helper()
	remote, err := git.Connect(url, s.creds, git.Proxy{}, s.t.TempDir())
	expect.NoError(s.t, err)
	return remote
}

// publish pushes to the branch lanekeeper/demo/fix.
func (s *gitSite) publish(url string, work protocol.Work) error {
	s.t.Helper()
	repo, err := s.job(protocol.Task{}).download(s.t.Context(), work, git.Layout{Dir: s.t.TempDir()})
	expect.NoError(s.t, err)
	host := publish.Host{Lane: protocol.Lane{Namespace: "demo"}, Work: work, Repo: repo, Remote: s.connect(url)}
	_, err = host.Publish(s.t.Context(), protocol.PublishTask{Branch: "lanekeeper/demo/fix", Message: "Fix it\n", Time: time.Unix(1_700_000_000, 0)}, scan.Account{})
	return hostProblem("pushing", err)
}

func (s *gitSite) pin(work protocol.Work, task protocol.PrepareTask) (*protocol.PrepareReport, error) {
	s.t.Helper()
	task.Checkout = cmp.Or(task.Checkout, &protocol.CheckoutTask{})
	task.Repository.URL = cmp.Or(task.Repository.URL, s.url+"/shop")
	p := s.job(protocol.Task{Work: work, Prepare: &task}).newPinning(s.connect(task.Repository.URL))
	p.historyRoom, p.lfsRoom = cmp.Or(s.room, p.historyRoom), cmp.Or(s.room, p.lfsRoom)
	p.connectBeside = func(_ context.Context, repo protocol.RepositoryAccess, _ secret) (git.Remote, error) {
		return s.connect(repo.URL), nil
	}
	return p.pin(s.t.Context())
}

func (s *gitSite) tryPrepare(work protocol.Work, task protocol.PrepareTask) (protocol.Work, error) {
	s.t.Helper()
	report, err := s.pin(work, task)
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
	p.layout = git.Layout{Dir: s.t.TempDir(), Objects: filepath.Join(s.t.TempDir(), "objects"), WorkTree: s.t.TempDir(), Filter: os.Args[0] + " " + filterArgument}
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
	return strings.Join(strings.Fields(shell.Run(p.t, p.layout.WorkTree, "export TMPDIR="+p.scratch+"\n"+script, args...)), " ")
}

// capture ends the attempt, and returns the lane's work.
func (p stagedPod) capture() (protocol.Work, protocol.AgentReport, error) {
	p.t.Helper()
	printed, err := checkout.Take(p.t.Context(), git.Open(p.layout))
	expect.NoError(p.t, err)
	work, report := p.Work, protocol.AgentReport{}
	if err = p.keep(p.t.Context(), p.repo, printed, &report); err == nil {
		work.Tree, work.Change = report.Captured.Tree, &report.Captured.Change
	}
	return work, report, err
}

// attempt runs a script as the agent, and returns the work and the paths in it that differ from the base.
func (p stagedPod) attempt(script string) (work protocol.Work, changed string, report protocol.AgentReport) {
	p.t.Helper()
	p.sh(script)
	work, report, err := p.capture()
	expect.NoError(p.t, err)
	return work, p.sh(`git diff-tree -r --name-only "$1" "$2"`, work.Base, work.Tree), report
}

const filterArgument = "lfs-filter"

// TestMain lets git start this program as the LFS filter.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == filterArgument {
		os.Exit(checkout.ServeFilter(os.Args[2:]))
	}
	m.Run()
}
