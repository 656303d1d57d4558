//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestHTTPSNeedsTheRightSecretForEachStep(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"old.txt": "old\n", "kept.txt": "kept\n", ".gitignore": "*.tmp\n"})
	contract := repo.Contract().Remote(repo.HTTPS, "late", "").Agent(`
		mv old.txt new.txt
		echo true >run.sh && chmod +x run.sh
		ln -s kept.txt link
		echo scratch >notes.tmp`).Apply()

	lane := contract.Lane("https").Create().AwaitBlocked("GitCredentialsInvalid", "Secret late does not exist")

	w.CopySecret(fixture.ReaderSecret, "late", map[string]string{"password": "mistyped"})
	lane.Retry("The Secret exists now.").AwaitBlocked("GitAccessRefused", "resolving")
	expect.Lacks(t, lane.Why().Message, "mistyped")

	contract.Remote(repo.HTTPS, fixture.ReaderSecret, "").Apply()
	lane.AwaitResumed().AwaitBlocked("GitAccessRefused", "pushing")
	expect.Alike(t, "branches after the reader's push", repo.Branches(), []string{"main"})

	contract.Remote(repo.HTTPS, fixture.ReaderSecret, fixture.WriterSecret).Apply()
	lane.AwaitResumed().AwaitPublished()
	expect.Alike(t, "runs", lane.Runs(), "prepare:Error prepare:Error prepare agent verify publish:Error publish")
	expect.Alike(t, "branches", repo.Branches(), []string{"lanekeeper/" + w.Namespace + "/https", "main"})
	expect.Alike(t, "the pushed files", repo.Git("ls-tree", "--format=%(objectmode) %(path)", lane.Status.Branch),
		"100644 .gitignore\n100644 kept.txt\n120000 link\n100644 new.txt\n100755 run.sh")
}

func TestSSHTrustsOnlyAKnownHostAndNeverMovesABranch(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	branch := "lanekeeper/" + w.Namespace + "/ssh"
	theirs := repo.Commit(branch, fixture.Files{"theirs.txt": "Someone else's work.\n"})
	w.CopySecret(fixture.SSHSecret, "unknown-host", map[string]string{"known_hosts": "# No host yet.\n"})
	contract := repo.Contract().Remote(repo.SSH, "unknown-host", "").Apply()

	lane := contract.Lane("ssh").Create().AwaitBlocked("GitAccessRefused", "Host key verification failed")

	contract.Remote(repo.SSH, fixture.SSHSecret, "").Apply()
	lane.AwaitResumed().AwaitBlocked("BranchExists", branch)
	expect.Alike(t, "the existing branch", repo.Git("rev-parse", branch), theirs)

	repo.Git("branch", "-D", branch)
	lane.Retry("The branch is gone.").AwaitPublished()
	expect.Alike(t, "done.txt", lane.File("done.txt"), "done")
	expect.Alike(t, "runs", lane.Runs(), "prepare:Error prepare:Error prepare agent verify publish")
}

func TestRefIsATagOrACommit(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	tagged := repo.Commit("main", fixture.Files{"version": "1\n"})
	repo.Git("tag", "--annotate", "--message=Release 1", "v1", tagged)
	unnamed := repo.Commit("main", fixture.Files{"version": "2\n"})
	head := repo.Commit("main", fixture.Files{"version": "3\n"})
	contract := repo.Contract().Agent(fixture.Pause).Apply()

	for _, tc := range []struct{ name, ref, want string }{
		{"default", "", head},
		{"tag", "v1", tagged},
		{"commit", unnamed, unnamed},
	} {
		lane := contract.Lane(tc.name).Ref(tc.ref).Create()
		lane.Until("a base", func() bool { return lane.Status.BaseCommit != "" }).Cancel("The base is all that matters.")
		expect.Alike(t, "the base of lane "+tc.name, lane.Status.BaseCommit, tc.want)
	}
}

func TestBranchMustExistAndIsThenPinned(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	lane := repo.Contract().Agent(fixture.Pause+`cp version seen`).Check("test", `cmp version seen`).Apply().
		Lane("pinned").Ref("release/1").Create().AwaitBlocked("RefNotFound", "release/1")

	pinned := repo.Commit("release/1", fixture.Files{"version": "1\n"})
	lane.Retry("The branch exists now.").AwaitPaused()
	moved := repo.Commit("release/1", fixture.Files{"version": "2\n"})
	lane.Resume().AwaitPublished()

	expect.Alike(t, "the base", lane.Status.BaseCommit, pinned)
	expect.Alike(t, "the version that the agent saw", lane.File("seen"), "1")
	expect.Alike(t, "the ref", repo.Git("rev-parse", "release/1"), moved)
}
