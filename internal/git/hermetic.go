package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Hermetic returns the clone's objects as a pod would see them: without its refs, replacements or grafts, and
// under none of its owner's configuration, attributes or environment. The commit is any of the clone's.
func (c *LocalClone) Hermetic(ctx context.Context, commit string) (*Repo, error) {
	r := Open(Layout{Dir: filepath.Join(c.scratch, "hermetic")}).with(
		[]string{"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + strconv.Quote(c.objects)},
		// A merge must not move a new file to where it guesses that its directory went.
		[]string{"core.commitGraph=false", "merge.directoryRenames=false"})
	if err := r.init(ctx, commit); err != nil {
		return nil, err
	}
	cuts, err := os.ReadFile(c.shallow)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return r, r.CutHistory(strings.Fields(string(cuts))...)
}

// HasObject reports whether the object of this full ID is here.
func (r *Repo) HasObject(ctx context.Context, id string) (bool, error) {
	return r.ask(ctx, "cat-file", "-e", "--end-of-options", id)
}

// OwnCommits lists at most n of the commits that tip has and base lacks, without merges.
func (r *Repo) OwnCommits(ctx context.Context, base, tip string, n int) ([]string, error) {
	out, err := r.output(ctx, "rev-list", "--no-merges", "--max-count="+strconv.Itoa(n), "--end-of-options", base+".."+tip)
	return strings.Fields(out), err
}
