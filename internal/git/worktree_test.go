package git_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

const nested = `nest() { git init -q --template= "$1"; echo x > "$1/f"; git -C "$1" add f; git -C "$1" commit -q -m nested; }
register() { git config -f .gitmodules "submodule.$1.path" "$1"; }
`

func TestCapture(t *testing.T) {
	edited := []string{"src/a.txt 100644>100644"}
	for _, tt := range []struct {
		name, script string
		want         []string
	}{
		{"nothing", ":", nil},
		{"only touched", "touch -t 200001010000 README.md lib", nil},
		{"rename", "mv src/a.txt c.txt", []string{"c.txt >100644", "src/a.txt 100644>"}},
		{"delete", "rm -r docs", []string{"docs/guide.md 100644>"}},
		{"mode", "chmod +x src/a.txt", []string{"src/a.txt 100644>100755"}},
		{"new link", "ln -s ../nowhere out", []string{"out >120000"}},
		{"link moved", "ln -sf kept.log link", []string{"link 120000>120000"}},
		{"file to link", "ln -sf kept.log README.md", []string{"README.md 100644>120000"}},
		{"file to directory", "rm README.md; mkdir README.md; echo x > README.md/x", []string{"README.md 100644>", "README.md/x >100644"}},
		{"file to empty directory", "rm README.md; mkdir README.md", []string{"README.md 100644>"}},
		{"directory to file", "rm -r docs; echo x > docs", []string{"docs >100644", "docs/guide.md 100644>"}},
		{
			"directory to a link to the same files", "mv docs moved; ln -s moved docs",
			[]string{"docs >120000", "docs/guide.md 100644>", "moved/guide.md >100644"},
		},
		{"ignored file", "echo x > new.log", nil},
		{"tracked file that is ignored", "echo x > kept.log", []string{"kept.log 100644>100644"}},
		{"ignoring everything", "echo '*' > .gitignore; echo x > src/a.txt", append([]string{".gitignore 100644>100644"}, edited...)},
		{"untracked pipe", "mkfifo pipe", nil},
		{"other spellings of .git", `for d in GIT~1 .Git "$(printf '.g\342\200\214it')"; do mkdir "$d"; echo x > "$d/config"; done`, nil},
		{"a link for .gitmodules", "ln -s README.md .gitmodules", nil},

		{"submodule removed", "rmdir lib", []string{"lib 160000>"}},
		{"submodule moved", "nest lib", []string{"lib 160000>160000"}},
		{"submodule to file", "rmdir lib; echo x > lib", []string{"lib 160000>100644"}},
		{
			"submodule that .gitmodules ignores", `nest lib; printf '[submodule "lib"]\npath = lib\nignore = all\n' > .gitmodules`,
			[]string{".gitmodules >100644", "lib 160000>160000"},
		},
		{"new submodule", "nest vendor; register vendor", []string{".gitmodules >100644", "vendor >160000"}},
		{
			"new submodule, with a BOM and CRLF", `nest "a b"; printf '\357\273\277[Submodule "x"]\r\n\tPath = a b/\r\n' > .gitmodules`,
			[]string{".gitmodules >100644", "a b >160000"},
		},
		{"file to submodule", "rm README.md; nest README.md; register README.md", []string{".gitmodules >100644", "README.md 100644>160000"}},

		{"nested repository", "nest vendor", []string{"vendor/f >100644"}},
		{"nested repository with no commit", "git init -q vendor; echo x > vendor/f", []string{"vendor/f >100644"}},
		{"nested repository with no file", "git init -q vendor", nil},
		{"nested repository beside a submodule", "nest a; nest b; register b", []string{".gitmodules >100644", "a/f >100644", "b >160000"}},
		{"nested repositories in each other", "nest a; nest a/b/c", []string{"a/b/c/f >100644", "a/f >100644"}},
		{"nested repository that git cannot name", "nest GIT~1", nil},
		{
			"nested repository with ignore rules", "git init -q a; cd a; echo f > .git/info/exclude; echo g > .gitignore; touch f g h.log",
			[]string{"a/.gitignore >100644", "a/f >100644"},
		},
		{"nested repository and a malformed .gitmodules", "nest a; echo '[' > .gitmodules", []string{".gitmodules >100644", "a/f >100644"}},
		{"nested repository and a link for .gitmodules", "nest a; register a; mv .gitmodules .git/m; ln -s .git/m .gitmodules", []string{"a/f >100644"}},
		{
			"nested repository and an include in .gitmodules", "nest a; register a; mv .gitmodules .git/m; git config -f .gitmodules include.path .git/m",
			[]string{".gitmodules >100644", "a/f >100644"},
		},
		{"file to nested repository", "rm README.md; nest README.md", []string{"README.md 100644>", "README.md/f >100644"}},
		{
			"file to nested repository with no commit", "rm README.md; git init -q README.md; touch README.md/f",
			[]string{"README.md 100644>", "README.md/f >100644"},
		},
		{"repository around tracked files", "nest src; echo x > src/a.txt", append(edited, "src/f >100644")},

		{"committed", "echo x > src/a.txt; git commit -qam mine", edited},
		{"committed and undone", "echo x > src/a.txt; git commit -qam mine; echo one > src/a.txt", nil},
		{"assume-unchanged", "git update-index --assume-unchanged src/a.txt; echo x > src/a.txt", edited},
		{".git removed", "rm -rf .git; echo x > src/a.txt", edited},
		{".git broken", "rm -rf .git; echo 'gitdir: nowhere' > .git; echo x > src/a.txt", edited},
		{"info/exclude", "mkdir -p .git/info; echo new > .git/info/exclude; echo x > new", []string{"new >100644"}},
		{"core.fileMode", "git config core.fileMode false; chmod +x src/a.txt", []string{"src/a.txt 100644>100755"}},
		{
			"line endings that new attributes ask for", `echo '* text eol=crlf' > .gitattributes; printf 'one\r\n' > src/a.txt`,
			[]string{".gitattributes >100644"},
		},
		{"line endings with no attributes", `printf 'one\r\n' > src/a.txt`, edited},
		{"line endings and attributes in .git", `echo '* text' > .git/info/attributes; printf 'one\r\n' > src/a.txt`, edited},
		{"same size and time", `cp -p src/a.txt .git/was; echo uno > src/a.txt; touch -r .git/was src/a.txt`, edited},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorkspace(t, project)
			shell.Run(t, w.dir, nested+tt.script)
			tree := w.capture(t)
			expect.Alike(t, "changes", changes(t, w.Repo, w.base, tree), tt.want)
			expect.Alike(t, "a second capture", w.capture(t), tree)
		})
	}
}

// Git compares times by the second, and trusts a file that looks older than the index.
func TestCaptureSeesBackdatedEditsBetweenCaptures(t *testing.T) {
	w := newWorkspace(t, project)
	for range 3 { // one round may straddle a second
		shell.Run(t, w.dir, "echo one > src/a.txt; touch -t 200001010000 src/a.txt")
		before, err := w.CaptureTracked(t.Context())
		expect.NoError(t, err)
		shell.Run(t, w.dir, "echo uno > src/a.txt; touch -t 200001010000 src/a.txt")
		after, err := w.CaptureTracked(t.Context())
		expect.NoError(t, err)
		expect.Alike(t, "changes", changes(t, w.Repo, before, after), []string{"src/a.txt 100644>100644"})
	}
}

func TestCaptureTrackedLeavesOutNewFiles(t *testing.T) {
	w := newWorkspace(t, project)
	shell.Run(t, w.dir, "echo x > built; rm README.md")
	tree, err := w.CaptureTracked(t.Context())
	expect.NoError(t, err)
	expect.Alike(t, "changes", changes(t, w.Repo, w.base, tree), []string{"README.md 100644>"})
}

func TestCaptureRunsNothingThatTheAgentConfigured(t *testing.T) {
	const arm = nested + `
printf '#!/bin/sh\necho ran >> "%s/ran"; exit 1\n' "$1" > "$1/trap"; chmod +x "$1/trap"
[ "$2" = . ] || nest "$2"
cd "$2"; echo '* filter=trap diff=trap' > .gitattributes; echo y > f
mkdir -p .git/hooks; cp "$1/trap" .git/hooks/post-index-change
for key in core.fsmonitor filter.trap.clean diff.trap.textconv diff.external; do git config $key "$1/trap"; done`
	for name, repository := range map[string]string{"the checkout": ".", "a submodule": "lib", "a new repository": "vendor"} {
		t.Run(name, func(t *testing.T) {
			w, outside := newWorkspace(t, project), t.TempDir()
			shell.Run(t, w.dir, arm, outside, repository)
			tree := w.capture(t)
			expect.NoError(t, w.Patch(t.Context(), w.base, tree, t.Output()))
			// Git looks inside a submodule only if its commit is the recorded one.
			expect.NoError(t, w.Checkout(t.Context(), tree))
			w.capture(t)
			if _, err := os.Stat(filepath.Join(outside, "ran")); !errors.Is(err, fs.ErrNotExist) {
				t.Fatalf("the agent's program ran (%v)", err)
			}
			shell.Run(t, w.dir, `git -C "$2" status || true; test -e "$1/ran"`, outside, repository) // the trap does work
		})
	}
}

func TestCaptureRefuses(t *testing.T) {
	const sparse = `big() { dd if=/dev/null of="$1" bs=1 seek="$2"; }; `
	for _, tt := range []struct{ name, script, want string }{
		{"a large file", fmt.Sprintf("big huge %d", git.MaxFileSize+1), `"huge" is larger than the limit of 100 MiB`},
		{"a large change", fmt.Sprintf("big a %[1]d; big b %[1]d; echo > c", git.MaxChangeSize/2), "limit of 200 MiB"},
		{"many files", fmt.Sprintf("seq %d | xargs touch", git.MaxChangedFiles+1), "50001 files are new or changed"},
		{"a pipe in place of a file", "rm README.md; mkfifo README.md", "README.md"},
		{"a submodule with no commit", nested + "git init -q vendor; register vendor", "vendor"},
		{"deeply nested repositories", fmt.Sprintf("for i in $(seq 0 %d); do git init -q r; cd r; done", git.MaxNesting), "8 other new git repositories"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if tt.name == "many files" {
				testenv.Slow(t, "creates 50,000 files")
			}
			w := newWorkspace(t, project)
			shell.Run(t, w.dir, sparse+tt.script)
			_, err := w.Capture(t.Context())
			expect.Error(t, err, tt.want)
		})
	}
	t.Run("but not a large file that is ignored", func(t *testing.T) {
		w := newWorkspace(t, project)
		shell.Run(t, w.dir, sparse+fmt.Sprintf("big huge.log %d", git.MaxChangeSize+1))
		expect.Alike(t, "changes", changes(t, w.Repo, w.base, w.capture(t)), nil)
	})
}

func TestCaptureEndsWithItsContextIfAPipeStallsGit(t *testing.T) {
	w := newWorkspace(t, project)
	shell.Run(t, w.dir, "mkfifo src/.gitignore")
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err := w.Capture(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error = %v, want the context's", err)
	}
}

func TestLend(t *testing.T) {
	w := newWorkspace(t, project)
	expect.Alike(t, "status", shell.Run(t, w.dir, "git status --short --branch"), "## lane")
	expect.Alike(t, "history", shell.Run(t, w.dir, "git log --format=%H; git fsck --no-dangling"), w.base)

	shell.Run(t, w.dir, "echo x > src/a.txt")
	head := commit(t, w.Repo, w.capture(t), w.base, "so far\n")
	shell.Run(t, w.dir, "rm -rf .git")
	expect.NoError(t, w.Checkout(t.Context(), head))
	expect.NoError(t, w.Lend(t.Context(), w.base, head))
	expect.Alike(t, "status on a later attempt", shell.Run(t, w.dir, "git status --short"), "")
	expect.Alike(t, "the work so far", shell.Run(t, w.dir, "git diff --name-only base"), "src/a.txt")
}

// endings has files that agree with their attributes, and some that were committed before those.
const endings = `echo rem > run.bat; echo one > a.txt; printf 'old\r\n' > old.txt; printf 'old\r\n' > 'old one.bat'; printf 'a\r\nb\n' > mixed.cmd; git add .
printf '*.bat eol=crlf\n*.cmd text eol=crlf\n*.txt text\n' > .gitattributes; git add .gitattributes`

func TestLineEndings(t *testing.T) {
	for _, tt := range []struct {
		name, script string
		want         map[string]string
	}{
		{"nothing", `test "$(cat run.bat)" = "$(printf 'rem\r')"; test -z "$(git status --short | grep -v mixed)"`, nil},
		{"only touched", "touch -t 200001010000 *", nil},
		{"undone", "echo oops > run.bat; git restore run.bat; grep -q \"$(printf '\\r')\" run.bat", nil},
		{"edited", `printf 'new\r\n' | tee -a run.bat a.txt > b.txt`, map[string]string{"run.bat": "rem\nnew\n", "a.txt": "one\nnew\n", "b.txt": "new\n"}},
		{"the attributes go", "touch -t 200001010000 *; : > .gitattributes", map[string]string{".gitattributes": ""}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorkspace(t, endings)
			shell.Run(t, w.dir, tt.script)
			all, err := w.Changes(t.Context(), w.base, w.capture(t))
			expect.NoError(t, err)
			got := map[string]string{}
			for _, c := range all {
				got[c.Path] = shell.Run(t, w.dir, `git cat-file blob "$1"; echo`, c.New.ID)
			}
			expect.Alike(t, "changed blobs", got, tt.want)
		})
	}
}
