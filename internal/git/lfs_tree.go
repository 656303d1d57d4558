package git

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
)

// LFS is where this repository has the content of LFS files. That is also where git-lfs looks in a lent .git.
func (r *Repo) LFS() lfs.Dir {
	return lfs.Dir(filepath.Join(filepath.Dir(r.objects), "lfs", "objects"))
}

// LFSFile is a file that its tree's attributes put under LFS.
type LFSFile struct {
	Entry
	// Pointer is zero for a file that is empty, or was committed without git-lfs.
	Pointer lfs.Pointer
}

// LFSFiles maps paths to files.
type LFSFiles map[string]LFSFile

// Pointers lists each once, the smallest first.
func (files LFSFiles) Pointers() []lfs.Pointer {
	set := map[lfs.Pointer]bool{}
	for _, f := range files {
		set[f.Pointer] = true
	}
	delete(set, lfs.Pointer{})
	return slices.SortedFunc(maps.Keys(set), lfs.Compare)
}

// LFSFiles lists those of a tree.
func (r *Repo) LFSFiles(ctx context.Context, tree string) (LFSFiles, error) {
	if may, err := r.mayUseLFS(ctx, tree); !may {
		return nil, err
	}
	all, err := r.Files(ctx, tree)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(f File) bool { return !f.regular() })
	filters, err := r.attribute(ctx, tree, "filter", all)
	if err != nil {
		return nil, err
	}
	blobs, err := r.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	defer blobs.Close()
	files := LFSFiles{}
	for i, f := range all {
		if filters[i] == "lfs" {
			p, err := blobs.pointer(f.Entry)
			if err != nil {
				return nil, err
			}
			files[f.Path] = LFSFile{Entry: f.Entry, Pointer: p}
		}
	}
	return files, nil
}

// mayUseLFS spares most repositories all further work.
func (r *Repo) mayUseLFS(ctx context.Context, trees ...string) (bool, error) {
	return r.ask(ctx, slices.Concat([]string{"grep", "--quiet", "--fixed-strings", "filter=lfs"}, trees, []string{"--", ":(glob)**/" + attributesFile})...)
}

func (e Entry) regular() bool { return strings.HasPrefix(e.Mode, "100") }

// pointer is zero for an entry that is none.
func (b *Blobs) pointer(e Entry) (lfs.Pointer, error) {
	if !e.regular() {
		return lfs.Pointer{}, nil
	}
	blob, err := b.Read(e.ID, lfs.MaxPointerSize)
	if p, ok := lfs.Parse(blob); ok && p.Size > 0 {
		return p, err
	}
	if errors.Is(err, ErrTooLarge) {
		err = nil
	}
	return lfs.Pointer{}, err
}
