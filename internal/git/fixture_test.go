package git_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// project is the base of most tests. Its submodule is not checked out, as in a lane.
const project = `
mkdir src docs lib
echo readme > README.md; echo one > src/a.txt; echo two > src/b.txt; echo guide > docs/guide.md
echo '*.log' > .gitignore; echo kept > kept.log; ln -s README.md link
git add -f .
git update-index --add --cacheinfo "160000,$(git hash-object README.md),lib"
`

// clone makes a repository whose second commit holds what the script stages.
func clone(t *testing.T, dir, format, script string) (head string) {
	t.Helper()
	return shell.Run(t, dir, "git init -q --template= -b main --object-format="+format+"\ngit commit -q --allow-empty -m first\n"+
		script+"\ngit commit -q -m second; git rev-parse HEAD")
}

// workspace is a checkout as the warden hands it to an agent.
type workspace struct {
	*git.Repo
	dir, base string
}

func newWorkspace(t *testing.T, script string) workspace {
	t.Helper()
	origin := t.TempDir()
	w := workspace{dir: t.TempDir(), base: clone(t, origin, "sha1", script)}
	var err error
	w.Repo, err = git.Init(t.Context(), git.Layout{Dir: t.TempDir(), Objects: filepath.Join(origin, ".git", "objects"), WorkTree: w.dir}, w.base)
	expect.NoError(t, err)
	expect.NoError(t, w.Checkout(t.Context(), w.base))
	expect.NoError(t, w.Lend(t.Context(), w.base, w.base))
	return w
}

func (w workspace) capture(t *testing.T) string {
	t.Helper()
	tree, err := w.Capture(t.Context())
	expect.NoError(t, err)
	return tree
}

// changes lists each changed path with its old and new mode, as "path 100644>100755".
func changes(t *testing.T, repo *git.Repo, from, to string) (lines []string) {
	t.Helper()
	all, err := repo.Changes(t.Context(), from, to)
	expect.NoError(t, err)
	for _, c := range all {
		lines = append(lines, c.Path+" "+c.Old.Mode+">"+c.New.Mode)
	}
	return lines
}

func commit(t *testing.T, repo *git.Repo, tree, parent, message string) string {
	t.Helper()
	id, err := repo.Commit(t.Context(), tree, parent, message, time.Unix(1_700_000_000, 0))
	expect.NoError(t, err)
	return id
}

// contents reads every file and link below dir.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	expect.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if entry.Type() == fs.ModeSymlink {
			files[path], err = os.Readlink(filepath.Join(dir, path))
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	}))
	return files
}
