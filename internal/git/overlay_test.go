package git_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

func TestOverlay(t *testing.T) {
	w := newWorkspace(t, project)
	sh(t, w.dir, `echo new > 'src/c d.txt'; rm src/a.txt; chmod +x src/b.txt; echo more >> README.md
rm -r docs; echo file > docs; rm link; mkdir link; echo below > link/below`)
	tree := w.capture(t)
	all, err := w.Changes(t.Context(), w.base, tree)
	check(t, err)
	for prefix, want := range map[string][]string{
		"nothing": nil,
		"src/":    {"src/a.txt 100644>", "src/b.txt 100644>100755", "src/c d.txt >100644"},
		"docs":    {"docs >100644", "docs/guide.md 100644>"},
		"link/":   {"link 120000>", "link/below >100644"},
		"":        changes(t, w.Repo, w.base, tree),
	} {
		some := slices.DeleteFunc(slices.Clone(all), func(c git.Change) bool { return !strings.HasPrefix(c.Path, prefix) })
		overlay, err := w.Overlay(t.Context(), w.base, some)
		check(t, err)
		same(t, "changes with "+prefix, want, changes(t, w.Repo, w.base, overlay))
	}
	same(t, "the checkout afterwards", tree, w.capture(t))
}
