package git

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
)

// SettleLFS returns tree with a pointer for each file that the change from base writes under
// LFS or puts there, and with the content for each that it takes out of LFS.
func (r *Repo) SettleLFS(ctx context.Context, base, tree string) (string, error) {
	before, after, err := r.lfsFilesOfBoth(ctx, base, tree)
	if err != nil || len(before)+len(after) == 0 {
		return tree, err
	}
	files, err := r.Files(ctx, tree)
	if err != nil {
		return "", err
	}
	var changes []Change
	for _, f := range files {
		was, id := before[f.Path], f.ID
		switch now, tracked := after[f.Path]; {
		case tracked && now.Pointer == lfs.Pointer{} && was.ID != f.ID:
			var p lfs.Pointer
			if p, err = r.toLFS(ctx, f.ID); err == nil {
				id, err = r.writeBlob(ctx, bytes.NewReader(p.Blob()))
			}
		case !tracked && was.ID == f.ID && r.LFS().Has(was.Pointer):
			id, err = r.fromLFS(ctx, was.Pointer)
		}
		if err != nil {
			return "", err
		}
		if id != f.ID {
			changes = append(changes, Change{Path: f.Path, New: Entry{Mode: f.Mode, ID: id}})
		}
	}
	if len(changes) == 0 {
		return tree, nil
	}
	return r.Overlay(ctx, tree, changes)
}

func (r *Repo) lfsFilesOfBoth(ctx context.Context, base, tree string) (before, after LFSFiles, err error) {
	if may, err := r.mayUseLFS(ctx, base, tree); !may {
		return nil, nil, err
	}
	if before, err = r.LFSFiles(ctx, base); err == nil {
		after, err = r.LFSFiles(ctx, tree)
	}
	return before, after, err
}

// toLFS stores a blob as LFS content.
func (r *Repo) toLFS(ctx context.Context, id string) (lfs.Pointer, error) {
	content, w := io.Pipe()
	defer content.Close()
	go func() { w.CloseWithError(r.run(ctx, nil, w, "cat-file", "blob", id)) }()
	return r.LFS().Put(content)
}

// fromLFS stores LFS content as a blob.
func (r *Repo) fromLFS(ctx context.Context, p lfs.Pointer) (string, error) {
	content, err := os.Open(r.LFS().Path(p))
	if err != nil {
		return "", err
	}
	defer content.Close()
	return r.writeBlob(ctx, content)
}

func (r *Repo) writeBlob(ctx context.Context, content io.Reader) (string, error) {
	return r.pipe(ctx, content, "hash-object", "-w", "--stdin")
}

// NewLFS returns the LFS files of tree whose content no file of base has.
func (r *Repo) NewLFS(ctx context.Context, base, tree string) (LFSFiles, error) {
	before, after, err := r.lfsFilesOfBoth(ctx, base, tree)
	old := before.Pointers()
	maps.DeleteFunc(after, func(_ string, f LFSFile) bool {
		_, known := slices.BinarySearchFunc(old, f.Pointer, lfs.Compare)
		return known || f.Pointer == lfs.Pointer{}
	})
	return after, err
}

// MissingLFSError is the path of a new pointer whose content nobody could judge or check.
type MissingLFSError string

func (e MissingLFSError) Error() string {
	return fmt.Sprintf("%q is a Git LFS pointer whose content is not at hand: put the file's content there instead", string(e))
}
