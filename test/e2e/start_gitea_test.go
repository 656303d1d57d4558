//go:build e2e

package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestFromInitToAPullRequestOnGitea(t *testing.T) {
	w := fixture.New(t)
	gitea := w.Gitea()
	repo := gitea.Repository("shop", fixture.Files{
		"package.json":      `{"scripts": {"lint": "node --check total.js", "test": "node --test"}}`,
		"package-lock.json": `{"lockfileVersion": 3, "packages": {"": {}}}`,
		"total.js":          "module.exports = 1\n",
		"total.test.js":     `require("node:assert").equal(require("./total.js"), 2)`,
	})
	gitea.Secret("bot", fixture.BotScopes...)
	base := repo.Run("git rev-parse HEAD")

	_, err := w.Pipe(w.Kubectl("lane", "init", repo.Clone, "--forge=Gitea", "--git-secret=bot", "--image="+fixture.Toolchain,
		`--command=echo 'module.exports = 2' >total.js`), "apply", "--filename=-")
	expect.NoError(t, err)
	// The project has no dependencies, and no test may ask for a public host.
	w.Kubectl("patch", "backpressurecontract", "shop", "--type=json", `--patch=[{"op": "remove", "path": "/spec/sandbox/egress"}]`)
	stdout, stderr, code := w.Requester.Start("run", "Make the total two.", "--name=total", "--wait").Wait()
	const open = 6
	if code != open {
		t.Fatalf("run exited with %d:\n%s%s", code, stdout, stderr)
	}
	lane := repo.Contract().Lane("total").AwaitReason("AwaitingMerge")
	expect.Contains(t, lane.File("total.js"), "= 2")

	var branch struct{ Commit struct{ ID string } }
	gitea.API(http.MethodGet, repo.Path+"/branches/"+lane.Status.Branch, nil, &branch)
	expect.Alike(t, "the branch's commit", branch.Commit.ID, lane.Status.Commit)

	type end struct{ Ref, SHA string }
	var pulls []struct {
		Number             int64
		Title, Body, State string
		Head, Base         end
	}
	if gitea.API(http.MethodGet, repo.Path+"/pulls?state=all", nil, &pulls); len(pulls) != 1 {
		t.Fatalf("want one pull request, got %+v", pulls)
	}
	pull := pulls[0]
	expect.Alike(t, "the pull request's ends", []end{pull.Head, pull.Base}, []end{{lane.Status.Branch, lane.Status.Commit}, {"main", base}})
	expect.Alike(t, "its state", pull.State, "open")
	expect.Alike(t, "its number", pull.Number, lane.Status.PullRequest.Number)
	expect.Contains(t, pull.Title, "Make the total two")
	expect.Contains(t, pull.Body, "lint", "test")
	expect.Contains(t, stdout, "https://"+fixture.GiteaHost+"/"+w.Namespace+"/shop/pulls/1")

	type status struct{ Context, Status string }
	latest := func(commit string) []status {
		var combined struct{ Statuses []status }
		gitea.API(http.MethodGet, repo.Path+"/commits/"+commit+"/status", nil, &combined)
		return combined.Statuses
	}
	fixture.Eventually(t, "the gate passes", func() bool { return slices.Equal(latest(lane.Status.Commit), []status{{"lanekeeper/gate", "success"}}) })
	expect.Alike(t, "the statuses of the base", len(latest(base)), 0)

	fixture.Eventually(t, "Gitea has looked for conflicts", func() bool {
		var checked struct{ Mergeable bool }
		gitea.API(http.MethodGet, repo.Path+"/pulls/1", nil, &checked)
		return checked.Mergeable
	})
	gitea.API(http.MethodPost, repo.Path+"/pulls/1/merge", fixture.Object{"Do": "squash"}, nil)
	expect.Alike(t, "how it ends", lane.Await(v1alpha1.PhaseSucceeded).Why().Reason, "Merged")
}
