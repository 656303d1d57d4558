package git_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// developer keeps the tests from the configuration of whoever runs them, which Local obeys.
func developer(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
}

func TestLocal(t *testing.T) {
	developer(t)
	const conflict = `git switch -qc other; echo theirs > src/a.txt; git commit -qam theirs
git switch -q main; echo ours > src/a.txt; git commit -qam ours; git merge other || true; `
	edited := []string{"src/a.txt 100644>100644"}
	for _, tt := range []struct {
		name, script, from, ref string
		want                    []string
	}{
		{name: "clean", script: ":"},
		{name: "edited", script: "echo x > src/a.txt", want: edited},
		{name: "staged", script: "echo x > src/a.txt; git add src", want: edited},
		{name: "staged and undone", script: "echo x > src/a.txt; git add src; echo one > src/a.txt"},
		{name: "untracked", script: "echo x > new; echo x > new.log", want: []string{"new >100644"}},
		{name: "intent to add", script: "echo x > new; git add -N new", want: []string{"new >100644"}},
		{name: "from a subdirectory", script: "echo x > new; rm link", from: "docs", want: []string{"link 120000>", "new >100644"}},
		{name: "another base", script: "git tag -am v1 v1; echo x > src/a.txt; git commit -qam x", ref: "v1", want: edited},
		{name: "the owner's excludes", script: "mkdir .git/info; echo new > .git/info/exclude; echo x > new"},
		{name: "the owner's line endings", script: "git config core.autocrlf true; rm src/a.txt; git restore src"},
		{name: "sparse", script: "git sparse-checkout set --sparse-index src; echo x > src/a.txt", want: edited},
		{name: "split index", script: "git config core.splitIndex true; git update-index --split-index; echo x > src/a.txt", want: edited},
		{name: "no index", script: "git rm -q --cached lib kept.log; git commit -qm x; rm .git/index"},
		{name: "linked worktree", script: "git worktree add -q linked; echo x > linked/src/a.txt", from: "linked", want: edited},
		{name: "conflict", script: conflict, want: edited},
		{name: "conflict settled by deleting", script: conflict + "rm src/a.txt", want: []string{"src/a.txt 100644>"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir, temp := filepath.Join(t.TempDir(), `a: "é" checkout`), t.TempDir()
			expect.NoError(t, os.Mkdir(dir, 0o755))
			clone(t, dir, "sha1", project)
			shell.Run(t, dir, tt.script)
			before := contents(t, dir)
			t.Setenv("TMPDIR", temp)
			if tt.ref == "" {
				tt.ref = "HEAD"
			}

			repo, base, tree, cleanup, err := git.Local(t.Context(), filepath.Join(dir, tt.from), tt.ref)
			expect.NoError(t, err)
			expect.Alike(t, "changes", changes(t, repo, base, tree), tt.want)
			cleanup()
			expect.Alike(t, "the checkout", contents(t, dir), before)
			expect.Alike(t, "temporary files", contents(t, temp), nil)
		})
	}
}

func TestLocalSaysWhatIsWrong(t *testing.T) {
	developer(t)
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	_, _, _, _, err := git.Local(t.Context(), dir, "HEAD")
	expect.Error(t, err, "inside a git checkout")

	clone(t, dir, "sha1", project)
	for _, ref := range []string{"absent", "--all", "HEAD:README.md"} {
		_, _, _, _, err = git.Local(t.Context(), dir, ref)
		expect.Error(t, err, "is not a commit")
	}
}
