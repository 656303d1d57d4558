package git_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// branch commits what a script does on top of from.
func (h *host) branch(t *testing.T, name, from, script string) string {
	t.Helper()
	return shell.Run(t, h.dir, "git checkout -q -B "+name+" "+from+"\n"+script+"\ngit commit -q -am "+name+"; git rev-parse HEAD")
}

func TestReplay(t *testing.T) {
	h := newHost(t, "sha1")
	base := h.branch(t, "old", h.base, "seq 9 > src/a.txt")
	work := h.branch(t, "work", base, "sed -i 1s/.*/mine/ src/a.txt")
	for name, tc := range map[string]struct {
		upstream, want string
		conflicts      []string
	}{
		"another line":  {"sed -i 9s/.*/theirs/ src/a.txt", "mine\n2\n3\n4\n5\n6\n7\n8\ntheirs", nil},
		"the same line": {"sed -i 1s/.*/theirs/ src/a.txt", "<<<<<<< base\ntheirs\n=======\nmine\n>>>>>>> your-change\n2", []string{"src/a.txt"}},
	} {
		t.Run(name, func(t *testing.T) {
			tip := h.branch(t, "tip", base, tc.upstream)
			// As in a rebase, no history joins the two bases.
			repo := h.fetch(t, base)
			expect.NoError(t, h.connect(t).Fetch(t.Context(), repo, work))
			expect.NoError(t, h.connect(t).Fetch(t.Context(), repo, tip))
			tree, conflicts, err := repo.Replay(t.Context(), base, work+"^{tree}", tip)
			expect.NoError(t, err)
			expect.Alike(t, "conflicts", conflicts, tc.conflicts)
			expect.Alike(t, "changes", changes(t, repo, tip, tree), []string{"src/a.txt 100644>100644"})

			blobs, err := repo.Blobs(t.Context())
			expect.NoError(t, err)
			defer blobs.Close()
			merged, err := blobs.Read(tree+":src/a.txt", 1000)
			expect.NoError(t, err)
			if !strings.HasPrefix(string(merged), tc.want) {
				t.Errorf("merged:\n%s\nwant:\n%s", merged, tc.want)
			}
		})
	}
}

func TestMergingAndPublishingDependencies(t *testing.T) {
	h := newHost(t, "sha1")
	a := h.branch(t, "a", h.base, "echo a > src/a.txt")
	afterA := h.branch(t, "after-a", a, "echo again > src/a.txt")
	b := h.branch(t, "b", h.base, "echo b > src/b.txt")
	orphan := shell.Run(t, h.dir, "git checkout -q --orphan orphan; git commit -q -m orphan; git rev-parse HEAD")

	repo, remote := h.fetch(t, h.base), h.connect(t)
	expect.NoError(t, remote.FetchHistory(t.Context(), repo, a, afterA, b, orphan))
	base, err := repo.MergeBase(t.Context(), afterA, b)
	expect.NoError(t, err)
	expect.Alike(t, "the merge base", base, h.base)
	if _, err := repo.MergeBase(t.Context(), a, orphan); !errors.Is(err, git.ErrUnrelated) {
		t.Errorf("got %v for unrelated commits", err)
	}
	independent, err := repo.Independent(t.Context(), []string{a, afterA})
	expect.NoError(t, err)
	expect.Alike(t, "independent commits", independent, []string{afterA})

	tree, conflicts, err := repo.Merge(t.Context(), afterA, b)
	expect.NoError(t, err)
	expect.Alike(t, "conflicts", conflicts, nil)
	merge, err := repo.Commit(t.Context(), tree, afterA, "merge\n", time.Unix(0, 0), b)
	expect.NoError(t, err)
	_, err = remote.Publish(t.Context(), repo, "lane", commit(t, repo, tree, merge, "work\n"), tree, merge)
	expect.NoError(t, err)
	expect.Alike(t, "the published history", shell.Run(t, h.dir, "git log -1 --format=%P lane^; git show lane:src/a.txt lane:src/b.txt"), afterA+" "+b+"\nagain\nb")
}
