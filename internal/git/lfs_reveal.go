package git

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"os"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
)

// ChangedLFS maps the pointer blobs on either side of a change to what they say.
func (r *Repo) ChangedLFS(ctx context.Context, base, tree string) (map[string]lfs.Pointer, error) {
	before, after, err := r.lfsFilesOfBoth(ctx, base, tree)
	pointers := map[string]lfs.Pointer{}
	for _, side := range []LFSFiles{before, after} {
		for path, f := range side {
			if f.Pointer != (lfs.Pointer{}) && before[path] != after[path] && f.Pointer.Size <= MaxFileSize {
				pointers[f.ID] = f.Pointer
			}
		}
	}
	return pointers, err
}

// RevealLFS returns the same repository, in which each pointer on either side of a change reads
// as its content. Whatever judges the change then sees an LFS file as it would any other.
func (r *Repo) RevealLFS(ctx context.Context, base, tree string) (*Repo, error) {
	return r.reveal(ctx, base, tree, func(lfs.Pointer) bool { return true })
}

// RevealLFSText is RevealLFS for the files that a person can read.
func (r *Repo) RevealLFSText(ctx context.Context, base, tree string) (*Repo, error) {
	return r.reveal(ctx, base, tree, func(p lfs.Pointer) bool {
		file, err := os.Open(r.LFS().Path(p))
		if err != nil {
			return false
		}
		defer file.Close()
		start, err := io.ReadAll(io.LimitReader(file, 8000)) // as far as git looks
		return err == nil && !bytes.Contains(start, []byte{0})
	})
}

// reveal uses git's replacement refs, in a place of their own where no other view finds them.
func (r *Repo) reveal(ctx context.Context, base, tree string, wanted func(lfs.Pointer) bool) (*Repo, error) {
	if !exists(string(r.LFS())) { // no LFS content has ever been stored here
		return r, nil
	}
	pointers, err := r.ChangedLFS(ctx, base, tree)
	if err != nil {
		return nil, err
	}
	refs := "refs/revealed/" + rand.Text() + "/"
	for blob, p := range pointers {
		if !r.LFS().Has(p) || !wanted(p) {
			continue
		}
		content, err := r.fromLFS(ctx, p)
		if err == nil {
			err = r.write(refs+blob, content+"\n")
		}
		if err != nil {
			return nil, err
		}
	}
	revealed := r.with([]string{"GIT_REPLACE_REF_BASE=" + refs}, nil)
	revealed.env = slices.DeleteFunc(revealed.env, func(setting string) bool { return setting == noReplacements })
	return revealed, nil
}
