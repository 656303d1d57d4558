package git_test

import (
	"fmt"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

// grown is a tree of a workspace's base and so many more names for one file.
func grown(t *testing.T, w workspace, names, size int) string {
	t.Helper()
	sh(t, w.dir, fmt.Sprintf("head -c %d /dev/zero >file", size))
	added, err := w.Changes(t.Context(), w.base, w.capture(t))
	check(t, err)
	var copies []git.Change
	for n := range names {
		copies = append(copies, git.Change{Path: fmt.Sprintf("z/%06d", n), New: added[0].New})
	}
	tree, err := w.Overlay(t.Context(), w.base, copies)
	check(t, err)
	return tree
}

func TestLimitsHoldForTheWholeChange(t *testing.T) {
	const size = 1 << 20
	w := newWorkspace(t, project)
	check(t, w.CheckLimits(t.Context(), w.base, w.base))
	check(t, w.CheckLimits(t.Context(), w.base, grown(t, w, git.MaxChangeSize/size, size)))
	wantError(t, w.CheckLimits(t.Context(), w.base, grown(t, w, git.MaxChangeSize/size+1, size)), "limit of 200 MiB")
	check(t, w.CheckLimits(t.Context(), w.base, grown(t, w, git.MaxChangedFiles, 1)))
	tooMany := grown(t, w, git.MaxChangedFiles+1, 1)
	wantError(t, w.CheckLimits(t.Context(), w.base, tooMany), "50001 files")
	check(t, w.CheckLimits(t.Context(), tooMany, w.base)) // deleting them is free
}

func TestAListingMayBeLongerThanAPipe(t *testing.T) {
	const names = 5000
	w := newWorkspace(t, "echo x > a; git add a")
	files, err := w.Files(t.Context(), grown(t, w, names, 1))
	check(t, err)
	same(t, "files", 1+names, len(files))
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
			sh(t, w.dir, tt.script)
			tree := w.capture(t)
			same(t, "changes", tt.want, changes(t, w.Repo, w.base, tree))
			check(t, w.CheckLimits(t.Context(), w.base, tree))
		})
	}
}
