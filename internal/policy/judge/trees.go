package judge

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// source reads both sides of a change, and keeps git's first failure apart from what is wrong with a file.
type source struct {
	repo  *git.Repo
	blobs *git.Blobs
	err   error
}

// side is a bar.Tree.
type side struct {
	*source
	// each lists the tree.
	each func(func(git.File)) error
	tree string
	// changed holds this side's entries for the changed paths.
	changed map[string]git.Entry
}

func (s *source) change(ctx context.Context, base, tree string, changes []git.Change) bar.Change {
	sideOf := func(tree string) side {
		return side{s, func(visit func(git.File)) error { return s.repo.EachFile(ctx, tree, visit) }, tree, map[string]git.Entry{}}
	}
	before, after := sideOf(base), sideOf(tree)
	for _, c := range changes {
		before.changed[c.Path], after.changed[c.Path] = c.Old, c.New
	}
	return bar.Change{Files: changes, Base: before, Tree: after}
}

func (s side) Read(path string) (string, error) {
	entry, changed := s.changed[path]
	switch {
	case s.err != nil:
		return "", s.err
	case changed && entry.Absent(), !changed && (!fs.ValidPath(path) || strings.ContainsAny(path, "\r\n\x00")):
		return "", fs.ErrNotExist
	case entry.Link():
		return "", bar.ErrUnreadable
	case !changed:
		entry.ID = s.tree + ":" + path
	}
	switch data, err := s.blobs.Read(entry.ID, bar.MaxFileSize); {
	case errors.Is(err, git.ErrTooLarge):
		return "", bar.ErrUnreadable
	case errors.Is(err, git.ErrNoBlob) && !changed:
		return "", fs.ErrNotExist
	default:
		s.err = err
		return text.LF(text.Decode(data)), err
	}
}

func (s side) Each(visit func(string)) {
	if s.err == nil {
		if err := s.each(func(f git.File) { visit(f.Path) }); err != nil {
			s.err = err
		}
	}
}
