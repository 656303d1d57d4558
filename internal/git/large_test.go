package git_test

import (
	"fmt"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// grown is a tree of a workspace's base and so many more names for one file.
func grown(t *testing.T, w workspace, names, size int) string {
	t.Helper()
	shell.Run(t, w.dir, fmt.Sprintf("head -c %d /dev/zero >file", size))
	added, err := w.Changes(t.Context(), w.base, w.capture(t))
	expect.NoError(t, err)
	var copies []git.Change
	for n := range names {
		copies = append(copies, git.Change{Path: fmt.Sprintf("z/%06d", n), New: added[0].New})
	}
	tree, err := w.Overlay(t.Context(), w.base, copies)
	expect.NoError(t, err)
	return tree
}

func TestLimitsHoldForTheWholeChange(t *testing.T) {
	testenv.Slow(t, "makes changes of 200 MiB and of 50,000 files")
	const size = 1 << 20
	w := newWorkspace(t, project)
	expect.NoError(t, w.CheckLimits(t.Context(), w.base, w.base))
	expect.NoError(t, w.CheckLimits(t.Context(), w.base, grown(t, w, git.MaxChangeSize/size, size)))
	expect.Error(t, w.CheckLimits(t.Context(), w.base, grown(t, w, git.MaxChangeSize/size+1, size)), "limit of 200 MiB")
	expect.NoError(t, w.CheckLimits(t.Context(), w.base, grown(t, w, git.MaxChangedFiles, 1)))
	tooMany := grown(t, w, git.MaxChangedFiles+1, 1)
	expect.Error(t, w.CheckLimits(t.Context(), w.base, tooMany), "50001 files")
	expect.NoError(t, w.CheckLimits(t.Context(), tooMany, w.base)) // deleting them is free
}

func TestAListingMayBeLongerThanAPipe(t *testing.T) {
	const names = 5000
	w := newWorkspace(t, "echo x > a; git add a")
	files, err := w.Files(t.Context(), grown(t, w, names, 1))
	expect.NoError(t, err)
	expect.Alike(t, "files", len(files), 1+names)
	for n, f := range files[1:] {
		if want := (git.File{Path: fmt.Sprintf("z/%06d", n), Entry: files[1].Entry}); f != want {
			t.Fatalf("got %v, want %v", f, want)
		}
	}
}

func TestSubmodulesAreOnlyTheirCommits(t *testing.T) {
	for _, tt := range []struct {
		name, script string
		want         []string
	}{
		{"left empty", `test -d lib && test -z "$(ls -A lib)"`, nil},
		{"written into", "echo x >lib/file", nil},
		{"at another commit", nested + "nest lib", []string{"lib 160000>160000"}},
		{"removed", "rmdir lib", []string{"lib 160000>"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorkspace(t, project)
			shell.Run(t, w.dir, tt.script)
			tree := w.capture(t)
			expect.Alike(t, "changes", changes(t, w.Repo, w.base, tree), tt.want)
			expect.NoError(t, w.CheckLimits(t.Context(), w.base, tree))
		})
	}
}
