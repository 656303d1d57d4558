package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Limits of a change. Deletions are free, and a file counts with its whole size.
const (
	MaxChangedFiles = 50_000
	MaxFileSize     = 100 << 20
	MaxChangeSize   = 200 << 20
)

// LimitError says which limit a change is past, and what to do.
type LimitError string

func (e LimitError) Error() string {
	return string(e) + ": delete what is not part of the change or list it in .gitignore, or split the work"
}

// withinLimits asks for no size once it knows the answer.
func withinLimits(paths []string, sizeOf func(i int) (int64, error)) error {
	if len(paths) > MaxChangedFiles {
		return LimitError(fmt.Sprintf("%d files are new or changed, and the limit is %d", len(paths), MaxChangedFiles))
	}
	var total int64
	for i, path := range paths {
		size, err := sizeOf(i)
		if err != nil {
			return err
		}
		if size > MaxFileSize {
			return LimitError(fmt.Sprintf("%q is larger than the limit of %d MiB for a file", path, MaxFileSize>>20))
		}
		if total += size; total > MaxChangeSize {
			return LimitError(fmt.Sprintf("the new and changed files are larger than the limit of %d MiB", MaxChangeSize>>20))
		}
	}
	return nil
}

// checkFiles refuses files of the working tree before any is read.
func (r *Repo) checkFiles(paths []string) error {
	return withinLimits(paths, func(i int) (int64, error) {
		info, err := os.Lstat(filepath.Join(r.workTree, paths[i]))
		if errors.Is(err, fs.ErrNotExist) {
			return 0, nil // a conflict that was settled by deleting the file
		}
		if err != nil {
			return 0, err
		}
		return info.Size(), nil
	})
}

// CheckLimits returns a LimitError if all that a tree adds to the base is past a limit.
// Capture sees only one attempt's share of that, and nothing of a person's branch.
func (r *Repo) CheckLimits(ctx context.Context, base, tree string) error {
	changes, err := r.Changes(ctx, base, tree)
	if err != nil {
		return err
	}
	changes = slices.DeleteFunc(changes, func(c Change) bool { return c.New == Entry{} || c.New.Mode == ModeSubmodule })
	var (
		paths    []string
		ids, out strings.Builder
	)
	for _, c := range changes {
		paths = append(paths, c.Path)
		ids.WriteString(c.New.ID + "\n")
	}
	if err := r.run(ctx, strings.NewReader(ids.String()), &out, "cat-file", "--buffer", "--batch-check=%(objectsize)"); err != nil {
		return err
	}
	sizes := strings.Split(out.String(), "\n")
	return withinLimits(paths, func(i int) (int64, error) { return strconv.ParseInt(sizes[i], 10, 64) })
}
