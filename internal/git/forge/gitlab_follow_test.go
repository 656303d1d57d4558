package forge

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func mergesBy(method, squash string) step {
	return onProject(func(s *forgeserver.GitLabProject) { s.MergeMethod, s.SquashOption = method, squash })
}

func obstacle(status string) step {
	return onRequest(func(m *forgeserver.MergeRequest) { m.Obstacle = status })
}

// trunkConflicts makes a file on the branch of what is a directory on trunk.
func trunkConflicts(p *project) {
	p.do(file("topic", "same"))
	p.git("read-tree", "--empty")
	p.do(file("trunk", "same/inside"))
}

func TestWhatHoldsAMergeRequest(t *testing.T) {
	type steps = []step
	var (
		passed = runs("branch", "success")
		draft  = onRequest(func(m *forgeserver.MergeRequest) { m.Draft = true })
	)
	for name, tc := range map[string]struct {
		steps steps
		want  Snapshot
	}{
		"nothing":                  {steps{passed}, Snapshot{}},
		"trunk has moved":          {steps{passed, file("trunk", "new")}, Snapshot{}},
		"it must be fast-forward":  {steps{passed, file("trunk", "new"), mergesBy("ff", "")}, Snapshot{Behind: true, Held: "it must be rebased"}},
		"a conflict":               {steps{trunkConflicts}, Snapshot{MayConflict: true, Held: "it has conflicts"}},
		"a draft hides a conflict": {steps{trunkConflicts, draft}, Snapshot{Draft: true, MayConflict: true, Held: "it is a draft"}},
		"it is being checked":      {steps{onRequest(func(m *forgeserver.MergeRequest) { m.Unchecked = true })}, Snapshot{MayConflict: true, Held: stillChecking}},
		"only our own status":      {steps{passed, told(Pending)}, Snapshot{}},
		"a job, and our status":    {steps{runs("branch", "running"), told(Pending)}, Snapshot{Held: "its pipeline has not finished"}},
		"a skipped pipeline":       {steps{runs("empty", "skipped"), told(Pending)}, Snapshot{Held: "its pipeline has not finished"}},
		"no pipeline":              {nil, Snapshot{Held: "its pipeline must succeed"}},
		"a rule of a later GitLab": {steps{passed, obstacle("locked_paths")}, Snapshot{Held: "GitLab reports locked paths"}},
		"closed":                   {steps{annApproves, func(p *project) { p.closePull(1) }}, Snapshot{State: Closed}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t).do(tc.steps...)
			if tc.want.Head, tc.want.Base = p.commit, "trunk"; tc.want.State == "" {
				tc.want.State = Open
			}
			expect.Equal(t, "snapshot", p.snapshot(), tc.want)
		})
	}
}

func TestMergingOnGitLab(t *testing.T) {
	type steps = []step
	var (
		ticked = onRequest(func(m *forgeserver.MergeRequest) { m.Squash = true })
		lost   = func(p *project) { p.script(forgeserver.Fault{Method: http.MethodPut, Status: 502, Late: true}) }
		pushed = func(p *project) {
			verified := p.commit
			p.do(file("topic", "more"), runs("branch", "success"))
			p.commit = verified
		}
	)
	for name, tc := range map[string]struct {
		steps   steps
		method  MergeMethod
		refusal string
		// kept says that trunk has the verified commit itself.
		kept    bool
		parents int
	}{
		"a merge commit":            {method: "Merge", kept: true, parents: 2},
		"someone ticked squash":     {steps: steps{ticked}, method: "Merge", kept: true, parents: 2},
		"the answer is lost":        {steps: steps{lost}, method: "Merge", kept: true, parents: 2},
		"a squash":                  {method: "Squash", parents: 2},
		"a squash, fast-forward":    {steps: steps{mergesBy("ff", "always")}, method: "Squash", parents: 1},
		"a fast-forward":            {steps: steps{mergesBy("ff", "")}, method: "Rebase", kept: true, parents: 1},
		"history is not linear":     {method: "Rebase", refusal: "fast-forward or semi-linear"},
		"squashing is forbidden":    {steps: steps{mergesBy("", "never")}, method: "Squash", refusal: "does not allow squashing"},
		"squashing is required":     {steps: steps{mergesBy("", "always")}, method: "Merge", refusal: "requires squashing"},
		"it is behind":              {steps: steps{mergesBy("ff", ""), file("trunk", "new")}, method: "Rebase", refusal: "must be rebased"},
		"an approval is missing":    {steps: steps{obstacle("not_approved")}, method: "Merge", refusal: "required approval"},
		"someone has pushed":        {steps: steps{pushed}, method: "Merge", refusal: "another commit"},
		"it was closed":             {steps: steps{elapses(0), func(p *project) { p.closePull(1) }}, method: "Merge", refusal: "closed"},
		"a Developer may not merge": {steps: steps{onProject(func(s *forgeserver.GitLabProject) { s.Protected = true })}, method: "Merge", refusal: "not allowed to merge into trunk"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t).do(runs("branch", "success")).do(tc.steps...)
			client, before := connect(t, p.config()), p.git("rev-parse", "trunk")
			err := client.Merge(t.Context(), 1, p.commit, tc.method)
			if tc.refusal != "" {
				if why, _ := errors.AsType[NotMerged](err); !strings.Contains(string(why), tc.refusal) {
					t.Errorf("got %v, want a refusal with %q", err, tc.refusal)
				}
				expect.Equal(t, "trunk", p.git("rev-parse", "trunk"), before)
				return
			}
			expect.NoError(t, err)
			expect.NoError(t, client.Merge(t.Context(), 1, p.commit, tc.method))
			expect.Equal(t, "snapshot", p.snapshot(), Snapshot{State: Merged, Head: p.commit, Base: "trunk", MergeCommit: p.git("rev-parse", "trunk"), MergedBy: forgeserver.GitLabSelf})
			expect.Equal(t, "kept", strings.Contains(p.git("rev-list", "trunk"), p.commit), tc.kept)
			expect.Equal(t, "parents", len(strings.Fields(p.git("rev-parse", "trunk^@"))), tc.parents)
		})
	}
}

func TestAPushJustBeforeAMergeOnGitLab(t *testing.T) {
	p := newProject(t).do(onProject(func(s *forgeserver.GitLabProject) { s.PipelinesOptional = true }))
	g := p.follower().(gitlab)
	m, err := g.followed(t.Context(), 1)
	expect.NoError(t, err)
	p.do(file("topic", "more"))
	is(t, g.accept(t.Context(), m, mergeSettings{}, false), ErrRefused, "SHA does not match")
}

func TestAMergeTrainIsJoined(t *testing.T) {
	p := newProject(t).do(onProject(func(s *forgeserver.GitLabProject) { s.Trains = true }))
	client := connect(t, p.config())
	is(t, client.Merge(t.Context(), 1, p.commit, "Merge"), NotMerged("its pipeline must succeed"))
	p.do(runs("merged", "success"))
	for range 2 {
		expect.NoError(t, client.Merge(t.Context(), 1, p.commit, "Merge"))
	}
	p.do(onRequest(func(m *forgeserver.MergeRequest) { expect.Equal(t, "on the train", m.OnTrain, true) }))
	expect.Equal(t, "state", p.snapshot().State, Open)
}
