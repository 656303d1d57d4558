package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// storeLFS takes the smallest files first. One that it cannot have stays a pointer.
func (p *pinning) storeLFS(ctx context.Context, repo *git.Repo, parts []part, stored *protocol.StoredCheckout) error {
	var (
		wanted = make([][]lfs.Pointer, len(parts))
		paths  = map[string]lfs.Pointer{}
		room   = p.lfsRoom
		why    = "the host lacks it, or it is past the limit"
	)
	for i, s := range parts {
		files, err := repo.LFSFiles(ctx, s.commit)
		if err != nil {
			return err
		}
		for path, f := range files {
			paths[s.path+path] = f.Pointer
		}
		for _, pointer := range files.Pointers() {
			if pointer.Size <= min(room, protocol.MaxLFSFileSize) {
				wanted[i], room = append(wanted[i], pointer), room-pointer.Size
			}
		}
	}
	have, base := slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(wanted...)), lfs.Compare)), parts[0].commit
	if len(have) > 0 {
		if complete, err := p.store.HasSnapshot(ctx, lfsSnapshot(base, have)); err != nil {
			return err
		} else if !complete {
			for i, s := range parts {
				// A host also refuses access when a quota is spent, and most work needs no LFS file.
				if err := s.remote.FetchLFS(ctx, repo, wanted[i]); errors.Is(err, lfs.ErrUnavailable) || errors.Is(err, lfs.ErrAccess) {
					why = text.Line(err.Error(), 400)
				} else if err != nil {
					return hostProblem("fetching LFS files", err)
				}
			}
			have = slices.DeleteFunc(have, func(pointer lfs.Pointer) bool { return !repo.LFS().Has(pointer) })
		}
	}
	maps.DeleteFunc(paths, func(_ string, pointer lfs.Pointer) bool {
		_, found := slices.BinarySearchFunc(have, pointer, lfs.Compare)
		return found || pointer == lfs.Pointer{}
	})
	if len(paths) > 0 {
		stored.Gap = fmt.Sprintf("Git LFS content is missing for %s, such as %q (%s)",
			text.Count(len(paths), "file"), text.Line(slices.Min(slices.Collect(maps.Keys(paths))), 200), why)
	}
	if len(have) == 0 {
		return nil
	}
	stored.LFS = lfsSnapshot(base, have)
	return hostProblem("storing LFS files", p.storeOnce(ctx, stored.LFS, func(w io.Writer) error { return repo.LFS().Pack(have, w) }))
}

func lfsSnapshot(base string, files []lfs.Pointer) string {
	return snapshotName(base, "lfs", frozen.As[[]frozen.LFSPointer](files))
}
