//go:build e2e

package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestPluginFromRunToSignOff(t *testing.T) {
	w := fixture.New(t)
	reviewer := w.Reviewer("security")
	repo := w.Repository(readme)
	contract := repo.Contract().Review("security").Agent(`echo hello >greeting.txt`).Apply()

	page, progress, code := w.Requester.Start("run", "Greet.", "--name=greet", "--wait").Wait()
	expect.Alike(t, "the exit status of run, after "+progress, code, 4)
	expect.Contains(t, progress, "greet created", "Passed  test", "Reviewing")
	expect.Contains(t, page, "kubectl lane signoff greet --role security")
	expect.Alike(t, "the reviewer's lanes", reviewer.Kubectl("lane", "list", "--mine", "-o=name"), "agentlane.lanekeeper.dev/greet\n")

	// The git server is out of this process's reach, so the clone is made from an export.
	dir := t.TempDir()
	git := func(stdin string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "git", args...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
		out, err := cmd.Output()
		expect.NoError(t, err)
		return strings.TrimSpace(string(out))
	}
	git("", "init", "--initial-branch=main")
	git(repo.Git("fast-export", "main")+"\n", "fast-import")
	git("", "reset", "--hard")
	reviewer.Kubectl("lane", "checkout", "greet", "--dir", dir)
	expect.Alike(t, "the branch", git("", "branch", "--show-current"), "lane/greet")

	_, err := reviewer.Pipe("n\n", "lane", "signoff", "greet")
	expect.Error(t, err, "exit status 1", "+hello", "signoff/security", "Nothing was recorded")
	page, err = reviewer.Pipe("y\n", "lane", "signoff", "greet", "--wait")
	expect.NoError(t, err)
	expect.Contains(t, page, "Succeeded")
	lane := contract.Lane("greet").Refresh()
	expect.Alike(t, "the published tree", repo.Git("rev-parse", lane.Status.Branch+"^{tree}"), git("", "rev-parse", "HEAD^{tree}"))
}
