package git

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
)

// The refs by which a bundle carries what a tree only points to.
const (
	lfsPrefix       = "refs/lfs/"
	submodulePrefix = "refs/submodules/"
)

// BundleChange writes commit without base, with the LFS content that is new in it, and
// with the submodules' commits that it moves to and that are here. Content may be missing
// only for a pointer that the tree earlier, which is the work so far, already has.
func (r *Repo) BundleChange(ctx context.Context, commit, base, earlier string, w io.Writer) error {
	refs := map[string]string{workRef: commit}
	files, err := r.NewLFS(ctx, base, commit)
	if err != nil {
		return err
	}
	if len(files) > 0 && earlier != "" {
		had, err := r.LFSFiles(ctx, earlier)
		if err != nil {
			return err
		}
		maps.DeleteFunc(files, func(path string, f LFSFile) bool { return had[path] == f && !r.LFS().Has(f.Pointer) })
	}
	paths := slices.Sorted(maps.Keys(files))
	if err := withinLimits(paths, func(i int) (int64, error) { return files[paths[i]].Pointer.Size, nil }); err != nil {
		return err
	}
	for _, path := range paths {
		p := files[path].Pointer
		if !r.LFS().Has(p) {
			return MissingLFSError(path)
		}
		if refs[lfsPrefix+p.OID], err = r.fromLFS(ctx, p); err != nil {
			return err
		}
	}
	if r.hasSubmodule("") {
		moved, err := r.MovedSubmodules(ctx, base, commit)
		if err != nil {
			return err
		}
		for _, id := range moved {
			refs[submodulePrefix+id] = id
		}
	}
	return r.bundle(ctx, refs, base, w)
}

// BundleSubmodules writes submodules' commits, without their history.
func (r *Repo) BundleSubmodules(ctx context.Context, commits []string, w io.Writer) error {
	refs := map[string]string{}
	for _, id := range commits {
		refs[submodulePrefix+id] = id
	}
	return r.bundle(ctx, refs, "", w)
}

// Unbundle stores all that a bundle carries. Git checks each object against its name.
func (r *Repo) Unbundle(ctx context.Context, file string) error {
	refs, err := r.unbundleWithLFS(ctx, file)
	for name, id := range refs {
		if err == nil && strings.HasPrefix(name, submodulePrefix) {
			err = r.KeepSubmodule(id)
		}
	}
	return err
}

func (r *Repo) unbundleWithLFS(ctx context.Context, file string) (map[string]string, error) {
	refs, err := r.unbundle(ctx, file)
	for name, id := range refs {
		if err == nil && strings.HasPrefix(name, lfsPrefix) {
			_, err = r.toLFS(ctx, id)
		}
	}
	return refs, err
}
