package git_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestOverlay(t *testing.T) {
	w := newWorkspace(t, project)
	shell.Run(t, w.dir, `echo new > 'src/c d.txt'; rm src/a.txt; chmod +x src/b.txt; echo more >> README.md
rm -r docs; echo file > docs; rm link; mkdir link; echo below > link/below`)
	tree := w.capture(t)
	all, err := w.Changes(t.Context(), w.base, tree)
	expect.NoError(t, err)
	for prefix, want := range map[string][]string{
		"nothing": nil,
		"src/":    {"src/a.txt 100644>", "src/b.txt 100644>100755", "src/c d.txt >100644"},
		"docs":    {"docs >100644", "docs/guide.md 100644>"},
		"link/":   {"link 120000>", "link/below >100644"},
		"":        changes(t, w.Repo, w.base, tree),
	} {
		some := slices.DeleteFunc(slices.Clone(all), func(c git.Change) bool { return !strings.HasPrefix(c.Path, prefix) })
		overlay, err := w.Overlay(t.Context(), w.base, some)
		expect.NoError(t, err)
		expect.Alike(t, "changes with "+prefix, changes(t, w.Repo, w.base, overlay), want)
	}
	expect.Alike(t, "the checkout afterwards", w.capture(t), tree)
}
