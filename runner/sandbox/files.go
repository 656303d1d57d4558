package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// Files are found, read and removed by the executor, so that a link leads nowhere
// that untrusted code could not go itself.

// maxFound bounds what Find returns.
const maxFound = 10_000

// Search is for the files below Dir that match one of Patterns.
type Search struct {
	Dir      string
	Patterns []string
}

// Find returns paths from search.Dir, in order.
func (s *Sandbox) Find(ctx context.Context, search Search) ([]string, error) {
	return ask[[]string](ctx, s, "Find", search)
}

// Find replies with the paths that match.
func (e *Executor) Find(search Search, found *[]string) error {
	patterns, paths := glob.NewSet(), map[string]bool{}
	for _, pattern := range search.Patterns {
		if err := patterns.Add(pattern, 0); err != nil {
			return err
		}
	}
	visit := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case path == ".git":
			return fs.SkipDir
		case !entry.IsDir() && !paths[path] && len(patterns.Match(path)) > 0:
			if paths[path], *found = true, append(*found, path); len(paths) > maxFound {
				return fmt.Errorf("more files match than the limit of %d", maxFound)
			}
		}
		return nil
	}
	for _, pattern := range search.Patterns {
		if err := fs.WalkDir(os.DirFS(search.Dir), fixedPart(pattern), visit); err != nil {
			return err
		}
	}
	slices.Sort(*found)
	return nil
}

// fixedPart is the path that a pattern spells out before its first wildcard.
func fixedPart(pattern string) string {
	if i := strings.IndexAny(pattern, `*?[{\`); i >= 0 {
		pattern = path.Dir(pattern[:i])
	}
	return path.Join(".", pattern)
}

// Remove removes those of some files that exist.
func (s *Sandbox) Remove(ctx context.Context, paths []string) error {
	_, err := ask[bool](ctx, s, "Remove", paths)
	return err
}

// Remove replies once none of the files exists.
func (e *Executor) Remove(paths []string, _ *bool) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Whole is a file that is wanted only if it has at most Limit bytes.
type Whole struct {
	Path  string
	Limit int
}

// ReadWhole returns all of a regular file, or an error.
func (s *Sandbox) ReadWhole(ctx context.Context, file Whole) ([]byte, error) {
	return ask[[]byte](ctx, s, "ReadWhole", file)
}

// ReadWhole replies with all of a file.
func (e *Executor) ReadWhole(file Whole, data *[]byte) error {
	f, err := os.OpenFile(file.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("the command did not write it")
	}
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Size() > int64(file.Limit):
		return fmt.Errorf("it has %d bytes, and there is room for %d", info.Size(), file.Limit)
	}
	*data = make([]byte, info.Size())
	_, err = io.ReadFull(f, *data)
	return err
}
