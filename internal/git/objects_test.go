package git_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

var hostileNames = []string{
	"-rf", "--stdin", "with space", " ", "tab\there", "new\nline", `quo"te`, `back\slash`, "*", ":(top)magic", "$(id)", "é日本", "\x1b[2J",
}

func bundle(t *testing.T, repo *git.Repo, commit, without string) string {
	t.Helper()
	var data bytes.Buffer
	expect.NoError(t, repo.Bundle(t.Context(), commit, without, &data))
	file := filepath.Join(t.TempDir(), "bundle")
	expect.NoError(t, os.WriteFile(file, data.Bytes(), 0o600))
	return file
}

func unbundle(t *testing.T, base string, bundles ...string) workspace {
	t.Helper()
	w := workspace{dir: t.TempDir(), base: base}
	var err error
	w.Repo, err = git.Init(t.Context(), git.Layout{Dir: t.TempDir(), Objects: filepath.Join(t.TempDir(), "objects"), WorkTree: w.dir}, base)
	expect.NoError(t, err)
	for _, file := range bundles {
		expect.NoError(t, w.Unbundle(t.Context(), file))
	}
	return w
}

// Each step has a repository of its own, as each pod does.
func TestAChangeTravelsFromTheHostAndBack(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		h := newHost(t, format)
		remote := h.connect(t)
		base, err := remote.Resolve(t.Context(), "")
		expect.NoError(t, err)
		snapshot := bundle(t, h.fetch(t, base), base, "")

		for name, tt := range map[string]struct {
			script  string
			changed int
		}{
			"empty":  {":", 0},
			"binary": {`printf '\0\1\377\r\n' > image; printf 'a\0b' > README.md; : > empty`, 3},
			"names":  {`for name; do echo "$name" > "./$name"; done`, len(hostileNames)},
			"shapes": {"mv src/a.txt moved; chmod +x src/b.txt; rm -r docs; ln -s src docs; printf 'no newline' > README.md", 6},
			"hidden": {`echo '* binary' > .gitattributes; printf 'one\r\n' > src/a.txt`, 2},
		} {
			t.Run(format+"/"+name, func(t *testing.T) {
				agent := unbundle(t, base, snapshot)
				expect.NoError(t, agent.Checkout(t.Context(), base))
				expect.NoError(t, agent.Lend(t.Context(), base, base))
				expect.Alike(t, "status", shell.Run(t, agent.dir, "git status --short"), "")
				shell.Run(t, agent.dir, tt.script+"\nrm -rf .git", hostileNames...)
				tree := agent.capture(t)
				expect.Alike(t, "changed files", len(changes(t, agent.Repo, base, tree)), tt.changed)
				change := bundle(t, agent.Repo, commit(t, agent.Repo, tree, base, "so far\n"), base)

				verifier := unbundle(t, base, snapshot, change)
				expect.NoError(t, verifier.Checkout(t.Context(), tree))
				expect.Alike(t, "files", contents(t, verifier.dir), contents(t, agent.dir))

				publisher := unbundle(t, base, snapshot, change)
				_, err := remote.Publish(t.Context(), publisher.Repo, name, commit(t, publisher.Repo, tree, base, "done\n"), tree, base)
				expect.NoError(t, err)
				expect.Alike(t, "published", shell.Run(t, h.dir, `git log -1 --format='%T %P' "$1" --; git fsck --strict --no-dangling`, name), tree+" "+base)

				var patch bytes.Buffer
				expect.NoError(t, agent.Patch(t.Context(), base, tree, &patch))
				if name == "hidden" && !bytes.Contains(patch.Bytes(), []byte("+one\r\n")) {
					t.Errorf("an attribute hid the change:\n%s", &patch)
				}
				expect.Alike(t, "patched", shell.Run(t, t.TempDir(), `git clone -q "$1" .; printf %s "$2" | git apply --index --allow-empty; git write-tree`, h.dir, patch.String()), tree)
			})
		}
	}
}

func TestUnbundleRefuses(t *testing.T) {
	w := newWorkspace(t, project)
	shell.Run(t, w.dir, "echo x > new")
	change := bundle(t, w.Repo, commit(t, w.Repo, w.capture(t), w.base, "so far\n"), w.base)
	expect.Error(t, unbundle(t, w.base).Unbundle(t.Context(), change), "prerequisite")

	snapshot := bundle(t, w.Repo, w.base, "")
	data, err := os.ReadFile(snapshot)
	expect.NoError(t, err)
	data[len(data)/2] ^= 1
	expect.NoError(t, os.WriteFile(snapshot, data, 0o600))
	expect.Error(t, unbundle(t, w.base).Unbundle(t.Context(), snapshot), "git bundle")
}

func TestFilesKeepsNames(t *testing.T) {
	w := newWorkspace(t, "mkdir d; echo x > d/x; git add .")
	shell.Run(t, w.dir, `for name; do echo x > "./$name"; done`, hostileNames...)
	got, err := w.Files(t.Context(), w.capture(t))
	expect.NoError(t, err)
	entry := git.Entry{Mode: "100644", ID: shell.Run(t, w.dir, "git hash-object d/x")}
	var want []git.File
	for _, name := range slices.Sorted(slices.Values(append([]string{"d/x"}, hostileNames...))) {
		want = append(want, git.File{Path: name, Entry: entry})
	}
	expect.Alike(t, "files", got, want)
}

func TestCommitDependsOnlyOnItsArguments(t *testing.T) {
	w := newWorkspace(t, project)
	t.Setenv("TZ", "Asia/Tokyo")
	t.Setenv("GIT_AUTHOR_NAME", "Someone")
	tree, err := w.Tree(t.Context(), w.base)
	expect.NoError(t, err)
	const who = " Lanekeeper <noreply@lanekeeper.dev> 1700000000 +0000\n"
	expect.Alike(t, "commit", shell.Run(t, w.dir, `git cat-file commit "$1"`, commit(t, w.Repo, tree, w.base, "--amend $(id)\n")), "tree "+tree+"\nparent "+w.base+"\nauthor"+who+"committer"+who+"\n--amend $(id)")
}

func TestACommitOnOthersIsAsNewAsTheNewest(t *testing.T) {
	w := newWorkspace(t, project)
	tree, err := w.Tree(t.Context(), w.base)
	expect.NoError(t, err)
	later, err := w.Commit(t.Context(), tree, w.base, "later\n", time.Unix(4000000000, 0))
	expect.NoError(t, err)
	merge, err := w.CommitOn(t.Context(), tree, "merge\n", w.base, later)
	expect.NoError(t, err)
	expect.Alike(t, "date and parents", shell.Run(t, w.dir, `git log -1 --format='%ct %P' "$1"`, merge), "4000000000 "+w.base+" "+later)
}

func TestBlobsStayInStep(t *testing.T) {
	w := newWorkspace(t, `printf ' \n\0x' > four; printf 12345 > five; : > none; git add .`)
	blobs, err := w.Blobs(t.Context())
	expect.NoError(t, err)
	read := func(name string) ([]byte, error) { return blobs.Read(shell.Run(t, w.dir, name), 4) }
	for name, want := range map[string]string{"four": " \n\x00x", "none": ""} {
		if _, err := read("git hash-object five"); !errors.Is(err, git.ErrTooLarge) {
			t.Errorf("past the limit: error = %v", err)
		}
		_, err = read("echo absent | git hash-object --stdin")
		expect.Error(t, err, git.ErrNoBlob.Error())
		_, err = read("git rev-parse HEAD")
		expect.Error(t, err, "the commit", git.ErrNoBlob.Error())
		got, err := read("git hash-object " + name)
		expect.NoError(t, err)
		expect.Alike(t, name, string(got), want)
	}
	expect.NoError(t, blobs.Close())
}
