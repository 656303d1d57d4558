//go:build e2e

package e2e

import (
	"os/exec"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAgentsAndChecksGetARealCheckout(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"LICENSE": "Ours.\n"})
	repo.Git("tag", "--annotate", "--message=Release 1", "v1", "main")
	repo.Git("tag", "unreleased", repo.Commit("other", fixture.Files{"other.txt": "other\n"}))
	repo.Commit("main", fixture.Files{"version": "2\n"})
	// A forbidden path makes the agent's checkout another user's.
	const real = `
		git() { env -i /usr/bin/git "$@"; }
		test "$(git describe --abbrev=0 origin/main) $(git tag)" = "v1 v1"
		test "$(git rev-list --count origin/HEAD)" = 2
		git blame LICENSE | grep -q "^^$(git rev-parse --short=7 'v1^{commit}')"
		test -z "$(git status --short)"
		`
	lane := repo.Contract().Forbid(v1alpha1.ForbidRule{Paths: []v1alpha1.Glob{"LICENSE"}, Reason: "It is ours."}).
		Agent(real+`git describe --abbrev=0 >described; head -c 3000000 /dev/urandom >large`).Check("history", real+`test -s described`).Apply().
		Lane("real").Create().AwaitPublished()
	expect.Alike(t, "runs", lane.Runs(), "prepare agent verify publish")
	expect.Alike(t, "described", lane.File("described"), "v1")
}

func TestSubmodulesAndLFSOnGitea(t *testing.T) {
	if _, err := exec.LookPath("git-lfs"); err != nil {
		t.Skip("install git-lfs")
	}
	w := fixture.New(t)
	gitea := w.Gitea()
	lib := gitea.Repository("lib", fixture.Files{"lib.txt": "lib\n"})
	repo := gitea.Repository("shop", fixture.Files{".gitattributes": "*.bin filter=lfs -text\n*.env filter=lfs\n*.bat eol=crlf\n", "run.bat": "rem\n"})
	repo.Run(`git lfs install --local; mkdir lib; git update-index --add --cacheinfo 160000,` + lib.Run("git rev-parse HEAD") + `,lib`)
	repo.Commit("main", fixture.Files{".gitmodules": "[submodule \"lib\"]\npath = lib\nurl = ../lib.git\n", "a.bin": "one\n", "locked.bin": "locked\n"})

	const real = `
		test "$(cat lib/lib.txt locked.bin run.bat)" = "$(printf 'lib\nlocked\nrem\r')"
		`
	lane := repo.Contract().Attempts(3).Forbid(v1alpha1.ForbidRule{Paths: []v1alpha1.Glob{"locked.bin"}, Reason: "It is ours."}).
		With(func(spec *v1alpha1.ContractSpec) { spec.Checkout.Submodules = []v1alpha1.Submodule{{URL: lib.HTTPS}} }).
		AgentByAttempt(
			real+`test -z "$(git status --short)"; echo two >>a.bin; echo mine >lib/lib.txt`,
			real+`grep -q lib/lib.txt "$LANE_PROMPT_FILE"; echo "token = ghp_"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx >x.env`,
			`rm x.env`).
		Check("test", real+`grep -q two a.bin`).Apply().Lane("linked").Create().AwaitPublished()

	expect.Alike(t, "runs", lane.Runs(), "prepare agent:Failed agent verify agent verify publish")
	lane.ExpectResults("scan/security", v1alpha1.ResultFailed, v1alpha1.ResultPassed)
	expect.Contains(t, lane.File("a.bin"), "oid sha256:")
	expect.Alike(t, "what git-lfs fetches", repo.Run("git fetch -q; git switch -q "+lane.Status.Branch+"; cat a.bin"), "one\ntwo")
}
