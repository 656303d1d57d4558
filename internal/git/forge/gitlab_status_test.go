package forge

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// project is one on GitLab in which pipelines must succeed, with a merge request from the branch topic.
type project struct {
	*standIn
	commit      string
	noPipelines bool
}

type step = func(*project)

func newProject(t *testing.T) *project {
	p := &project{standIn: newStandIn(t, GitLab)}
	p.commit = p.branch("topic")
	p.git("branch", "another", "topic") // it comes first among the branches with the commit
	p.openPull(forgeserver.Pull{Head: "topic", Base: "trunk"})
	return p
}

func file(branch, path string) step {
	return func(p *project) {
		empty := filepath.Join(p.t.TempDir(), "empty")
		expect.NoError(p.t, os.WriteFile(empty, nil, 0o600))
		p.git("update-index", "--add", "--cacheinfo", "100644,"+p.git("hash-object", "-w", empty)+","+path)
		p.git("branch", "--force", branch, p.git("commit-tree", "-p", branch, "-m", "CI", p.git("write-tree")))
		p.commit = p.git("rev-parse", "topic")
	}
}

func settings(change func(*forgeserver.CI)) step {
	return func(p *project) { p.edit(func(r *forgeserver.Repository) { change(&r.CI) }) }
}

// runs adds a pipeline of some kind, with one job in that state.
func runs(kind, state string) step {
	return func(p *project) {
		made := forgeserver.Pipeline{Source: "push", Ref: "topic", Commit: p.commit, Jobs: []forgeserver.Job{{Name: "test", State: state}}}
		switch kind {
		case "optional":
			made.Jobs[0].AllowFailure = true
		case "empty":
			made.Empty, made.Jobs = state, nil
		case "external":
			made.Source = kind
		case "trunk":
			made.Source, made.Ref, made.Commit = "external", kind, p.git("rev-parse", kind)
		case "another":
			made.Ref = kind
		case "request":
			made.Source, made.Ref = "merge_request_event", "refs/merge-requests/1/head"
		case "merged", "merged earlier":
			made.Source, made.Ref, made.Merges = "merge_request_event", "refs/merge-requests/1/merge", p.commit
			if kind != "merged" {
				made.Merges = p.branch("earlier")
			}
			made.Commit = p.git("commit-tree", "-p", "trunk", "-p", made.Merges, "-m", "Merge", "trunk^{tree}")
		}
		settings(func(ci *forgeserver.CI) { ci.Pipelines = append(ci.Pipelines, made) })(p)
	}
}

// tell sets a status on a synthetic clock. Five seconds in, the later steps happen.
func (p *project) tell(state State, later ...step) (withheld bool) {
	config := p.config()
	config.HTTP, config.NoPipelines = &http.Client{Transport: inProcess{p.forge}}, p.noPipelines
	config.Patience = 2 * time.Second // each look at the pipelines runs git
	synctest.Test(p.t, func(t *testing.T) {
		done := make(chan error, 1)
		client := connect(t, config)
		go func() { done <- client.SetStatus(t.Context(), p.commit, Status{State: state}) }()
		time.Sleep(5 * time.Second)
		for _, step := range later {
			step(p)
		}
		err := <-done
		if _, withheld = errors.AsType[Withheld](err); !withheld {
			expect.NoError(t, err)
		}
	})
	return withheld
}

func (p *project) mergeable() bool {
	client := connect(p.t, p.config())
	m, err := call[struct {
		Status string `json:"detailed_merge_status"`
	}](p.t.Context(), client.api, http.MethodGet, client.site.resource()+"/merge_requests/1", nil)
	expect.NoError(p.t, err)
	return m.Status == "mergeable"
}

func TestASuccessNeverStandsInForAPipeline(t *testing.T) {
	type steps = []step
	var (
		configured = file("trunk", ".gitlab-ci.yml")
		older      = settings(func(ci *forgeserver.CI) { ci.StatusTakesHead = true })
		none       = func(p *project) { p.noPipelines = true }
	)
	for name, tc := range map[string]struct {
		before, later       steps
		withheld, mergeable bool
	}{
		"no CI":                             {mergeable: true},
		"no CI, after a failure":            {before: steps{told(Failure)}, mergeable: true},
		"CI is switched off":                {before: steps{configured, settings(func(ci *forgeserver.CI) { ci.Off = true })}, mergeable: true},
		"the contract says there is none":   {before: steps{configured, none}, mergeable: true},
		"but there is one":                  {before: steps{none, runs("empty", "failed")}, withheld: true},
		"a branch pipeline passed":          {before: steps{configured, runs("branch", "success")}, mergeable: true},
		"a branch pipeline runs":            {before: steps{configured, runs("branch", "running")}},
		"a branch pipeline failed":          {before: steps{configured, runs("branch", "failed")}},
		"a merge request's passed":          {before: steps{configured, runs("request", "success"), runs("branch", "failed")}, mergeable: true},
		"a merge request's failed":          {before: steps{configured, older, runs("request", "failed"), runs("branch", "success")}},
		"merged results passed":             {before: steps{configured, runs("merged", "success")}, mergeable: true},
		"merged results failed":             {before: steps{configured, older, runs("merged", "failed")}},
		"merged results of another commit":  {before: steps{configured, runs("merged earlier", "success")}, withheld: true},
		"only another branch's passed":      {before: steps{configured, runs("another", "success")}, withheld: true},
		"it comes later":                    {before: steps{configured}, later: steps{runs("request", "success")}, mergeable: true},
		"it comes later than our pending":   {before: steps{configured, told(Pending)}, later: steps{runs("branch", "running")}},
		"it does not come":                  {before: steps{configured}, withheld: true},
		"it does not come after a pending":  {before: steps{configured, told(Pending)}, withheld: true},
		"the change brings the first CI":    {before: steps{file("topic", ".gitlab-ci.yml")}, withheld: true},
		"its file has another name":         {before: steps{file("trunk", "ci/main.yml"), settings(func(ci *forgeserver.CI) { ci.ConfigPath = "ci/main.yml" })}, withheld: true},
		"its file is in another project":    {before: steps{settings(func(ci *forgeserver.CI) { ci.ConfigPath = "ci.yml@acme/ci" })}, withheld: true},
		"the configuration is broken":       {before: steps{configured, runs("empty", "failed")}, withheld: true},
		"it is broken, and we were pending": {before: steps{configured, runs("empty", "failed"), told(Pending)}, withheld: true},
		"it was skipped":                    {before: steps{configured, runs("empty", "skipped")}, withheld: true},
		"its only job is optional":          {before: steps{configured, runs("optional", "manual")}, withheld: true},
		"another system has yet to report":  {before: steps{runs("trunk", "success")}, withheld: true},
		"another system reports":            {before: steps{runs("trunk", "success")}, later: steps{runs("external", "success")}, mergeable: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			for _, step := range tc.before {
				step(p)
			}
			expect.Equal(t, "withheld", p.tell(Success, tc.later...), tc.withheld)
			expect.Equal(t, "mergeable", p.mergeable(), tc.mergeable)
			if tc.mergeable {
				expect.Equal(t, "a failure is withheld", p.tell(Failure), false)
				expect.Equal(t, "mergeable after a failure", p.mergeable(), false)
			}
		})
	}
}

func TestAPendingStatusNeverDisplacesAPipeline(t *testing.T) {
	type steps = []step
	configured := file("trunk", ".gitlab-ci.yml")
	for name, tc := range map[string]struct {
		before    steps
		withheld  bool
		pipelines int
	}{
		"no CI":                       {pipelines: 1},
		"it has yet to start":         {before: steps{configured}, withheld: true},
		"another system is to report": {before: steps{runs("trunk", "success")}, withheld: true, pipelines: 1},
		"it is starting":              {before: steps{configured, runs("branch", "created")}, pipelines: 1},
		"it has passed":               {before: steps{configured, runs("request", "success")}, pipelines: 1},
		"it was skipped":              {before: steps{configured, runs("empty", "skipped")}, pipelines: 1},
		"its configuration is broken": {before: steps{configured, runs("empty", "failed")}, withheld: true, pipelines: 1},
		"CI came after our success":   {before: steps{told(Success), configured}, pipelines: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t).do(tc.before...)
			expect.Equal(t, "withheld", p.tell(Pending), tc.withheld)
			expect.Equal(t, "set", p.gate(p.commit).State == "pending", !tc.withheld)
			expect.Equal(t, "pipelines", len(p.state().CI.Pipelines), tc.pipelines)
			expect.Equal(t, "mergeable", p.mergeable(), false)
		})
	}
}

func TestAStatusGoesBackAndForth(t *testing.T) {
	p := newProject(t).do(file("trunk", ".gitlab-ci.yml"), told(Pending), runs("request", "success"))
	for _, state := range []State{Pending, Success, Pending, Failure, Pending, Success, Failure, Success} {
		expect.Equal(t, "withheld", p.tell(state), false)
		expect.Equal(t, "mergeable after "+string(state), p.mergeable(), state == Success)
		before := len(p.state().Requests)
		p.tell(state)
		for _, request := range p.state().Requests[before:] {
			if !strings.HasPrefix(request, http.MethodGet) {
				t.Errorf("%s once more sent %s", state, request)
			}
		}
	}
	expect.Equal(t, "pipelines", len(p.state().CI.Pipelines), 1)
}

func TestAFailureIsSeen(t *testing.T) {
	p := newProject(t)
	file("trunk", ".gitlab-ci.yml")(p)
	p.tell(Failure)
	expect.Equal(t, "without a pipeline", p.gate(p.commit).State, "failed")

	p.tell(Failure, runs("branch", "success"))
	expect.Equal(t, "mergeable by a pipeline that came later", p.mergeable(), false)

	p.tell(Success)
	runs("request", "success")(p)
	p.tell(Failure)
	for i, pipeline := range p.state().CI.Pipelines {
		if last := pipeline.Jobs[len(pipeline.Jobs)-1]; last.State != "failed" {
			t.Errorf("pipeline %d ends with %+v", i+1, last)
		}
	}
}
