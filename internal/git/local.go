package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Local captures the checkout that dir is in, under its owner's configuration,
// and resolves ref to the base to judge it against. The index and new objects go
// to a temporary directory, which cleanup removes, so the checkout stays as it was.
func Local(ctx context.Context, dir, ref string) (repo *Repo, base, tree string, cleanup func(), err error) {
	own := &Repo{workTree: dir, env: os.Environ()}
	out, err := own.output(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-path", "index", "--git-path", "objects")
	paths := strings.Split(out, "\n")
	if err != nil || len(paths) != 3 {
		return nil, "", "", nil, fmt.Errorf("run this inside a git checkout, with git 2.31 or later: %w", err)
	}
	base, err = own.output(ctx, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, "", "", nil, fmt.Errorf("%q is not a commit in this checkout: fetch it, or name another base: %w", ref, err)
	}

	scratch, err := os.MkdirTemp("", "lanekeeper-")
	if err != nil {
		return nil, "", "", nil, err
	}
	cleanup = func() { _ = os.RemoveAll(scratch) }
	index := filepath.Join(scratch, "index")
	repo = own.with([]string{
		"GIT_INDEX_FILE=" + index,
		"GIT_OBJECT_DIRECTORY=" + scratch,
		"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + strconv.Quote(paths[2]), // unquoted, a colon would split it
	}, []string{"core.splitIndex=false"})
	repo.workTree, repo.index = paths[0], index
	if err = copyIndex(paths[1], index); err == nil || errors.Is(err, fs.ErrNotExist) {
		// Without this, files that were only touched would count against the limits.
		_, _ = repo.output(ctx, "update-index", "-q", "--unmerged", "--refresh")
		tree, err = repo.Capture(ctx)
	}
	if err != nil {
		cleanup()
		return nil, "", "", nil, err
	}
	return repo, base, tree, cleanup, nil
}
