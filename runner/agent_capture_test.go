package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAChangeThatOutgrowsALimitIsNotStored(t *testing.T) {
	l, ctx := newScanLane(t), t.Context()
	layout := git.Layout{Dir: t.TempDir(), WorkTree: t.TempDir()}
	repo, err := git.Init(ctx, layout, strings.Repeat("1", 40))
	expect.NoError(l.t, err)
	base, err := repo.Capture(ctx)
	expect.NoError(l.t, err)
	expect.NoError(l.t, os.WriteFile(filepath.Join(layout.WorkTree, "file"), make([]byte, 1<<20), 0o644))
	tree, err := repo.Capture(ctx)
	expect.NoError(l.t, err)
	changes, err := repo.Changes(ctx, base, tree)
	expect.NoError(l.t, err)
	for n := range git.MaxChangeSize >> 20 {
		changes = append(changes, git.Change{Path: fmt.Sprint(n), New: changes[0].New})
	}
	tree, err = repo.Overlay(ctx, base, changes)
	expect.NoError(l.t, err)

	if _, err := l.storeTree(ctx, repo, base, tree); !tooLarge(err) {
		t.Errorf("got %v, want the change to be too large", err)
	}
	if _, err := l.storeTree(ctx, repo, base, strings.Repeat("2", 40)); err == nil || tooLarge(err) {
		t.Errorf("got %v for a missing tree, want another error", err)
	}
}
