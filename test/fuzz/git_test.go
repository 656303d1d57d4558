package fuzz

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/diffview"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzPatch(f *testing.F) {
	seed(f, "diff --git a/a b/a\nindex 1..2 100644\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n",
		"diff --git a/a \"b/\\303\\251\"\nsimilarity index 100%\nrename from a\nrename to \"\\303\\251\"\n",
		"diff --git a/a b/a\nnew file mode 100644\nindex 0..1\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n\n")
	f.Fuzz(func(t *testing.T, patch string) {
		_, err := memory.ChangedPaths(strings.NewReader(patch))
		expect.NoError(t, err)
		changes, err := diffview.Parse([]byte(patch))
		if files := strings.Count("\n"+patch, "\ndiff --git "); err == nil && len(changes) != files {
			t.Errorf("%d of %d files are shown", len(changes), files)
		}
	})
}

// FuzzGitOutput has real git describe a new file, and holds each of our readers to its name and content.
func FuzzGitOutput(f *testing.F) {
	mutate.AddFew(f, "a b/a", "one\n")
	mutate.AddFew(f, "é\t\"\n:1", "diff --git a/x b/x\n\\ No newline")
	mutate.AddFew(f, "-x ", "\x00")
	layout := git.Layout{Dir: f.TempDir(), WorkTree: f.TempDir()}
	repo, err := git.Init(f.Context(), layout, strings.Repeat("1", 40))
	expect.NoError(f, err)
	empty, err := repo.Capture(f.Context())
	expect.NoError(f, err)
	f.Fuzz(func(t *testing.T, name, content string) {
		name = "f" + strings.NewReplacer("/", "_", "\\", "_").Replace(name) // git refuses some names, and these lead to none
		file := filepath.Join(layout.WorkTree, name)
		if os.WriteFile(file, []byte(content), 0o644) != nil {
			t.Skip("the file system refuses the name")
		}
		defer os.Remove(file)
		tree, err := repo.Capture(t.Context())
		expect.NoError(t, err)
		changes, err := repo.Changes(t.Context(), empty, tree)
		expect.NoError(t, err)
		additions, err := repo.Additions(t.Context(), empty, tree)
		expect.NoError(t, err)
		var patch bytes.Buffer
		expect.NoError(t, repo.Patch(t.Context(), empty, tree, &patch))
		shown, err := diffview.Parse(patch.Bytes())
		expect.NoError(t, err)
		names, err := memory.ChangedPaths(&patch)
		expect.NoError(t, err)
		if len(changes) != 1 || len(additions) != 1 || len(shown) != 1 {
			t.Fatalf("got %v, %v and %v; want one file", changes, additions, shown)
		}
		if names = append(names, changes[0].Path, additions[0].Path, shown[0].Path()); !slices.Equal(names, slices.Repeat([]string{name}, 4)) {
			t.Errorf("%q is read as %q", name, names)
		}
		var added strings.Builder
		for _, hunk := range shown[0].Hunks {
			for _, line := range hunk.Lines {
				added.WriteString(line.Line)
			}
		}
		if shown[0].Blob == "" && added.String() != content {
			t.Errorf("%q is shown as %q", content, added.String())
		}
	})
}
