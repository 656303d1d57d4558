package agentcontext

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

// maxFileSize is the size past which GitHub ignores a CODEOWNERS file, the largest of the sources.
const maxFileSize = 3 << 20

// GitSource is the regular files of a commit. It follows no symbolic link and enters
// no submodule. It is not safe for concurrent use.
type GitSource struct {
	paths []string
	ids   map[string]string
	blobs *git.Blobs
}

// OpenSource reads a commit or a tree, as if dir were its root. The caller must close it.
func OpenSource(ctx context.Context, repo *git.Repo, commit, dir string) (*GitSource, error) {
	files, err := repo.Files(ctx, commit)
	if err != nil {
		return nil, err
	}
	prefix := strings.TrimPrefix(fromRoot("/"+dir)+"/", "/")
	s := &GitSource{ids: map[string]string{}}
	for _, f := range files {
		if name, ok := strings.CutPrefix(f.Path, prefix); ok && f.Mode != git.ModeSymlink && f.Mode != git.ModeSubmodule {
			s.paths, s.ids[name] = append(s.paths, name), f.ID
		}
	}
	if prefix != "" && len(s.paths) == 0 {
		return nil, fmt.Errorf("commit %s has no files in the directory %q", commit, dir)
	}
	slices.Sort(s.paths)
	if s.blobs, err = repo.Blobs(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// Paths lists the files, sorted.
func (s *GitSource) Paths() []string { return s.paths }

// Read returns a file of at most 3 MiB.
func (s *GitSource) Read(path string) ([]byte, error) {
	id, ok := s.ids[path]
	if !ok {
		return nil, fmt.Errorf("%w in the commit, or is a link", fs.ErrNotExist)
	}
	data, err := s.blobs.Read(id, maxFileSize)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, fmt.Errorf("%w: the limit is %d MiB", err, maxFileSize>>20)
	}
	return data, err
}

// Close ends the git process.
func (s *GitSource) Close() error { return s.blobs.Close() }
