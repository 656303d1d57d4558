package selection

import (
	"context"
	"errors"
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Tree gathers the facts about the changes from base to tree, and selects by them.
// A file that makes no sense is such a fact. An error means that git gave no answer.
func Tree(ctx context.Context, repo *git.Repo, s protocol.Selection, base, tree string, changes []git.Change) (Needs, error) {
	if _, ok := unverified[s.Mode]; ok {
		return Select(s, Change{}), nil
	}
	change, err := gather(ctx, repo, s, base, tree, changes)
	if err != nil {
		return Needs{}, fmt.Errorf("choosing the checks: %w", err)
	}
	return Select(s, change), nil
}

// gather reads only what some rule will ask about.
func gather(ctx context.Context, repo *git.Repo, s protocol.Selection, base, tree string, changes []git.Change) (change Change, err error) {
	var expressions, owners, dependencies bool
	for _, e := range s.Escalations {
		expressions = expressions || e.Expression != ""
		owners = owners || e.Ownership != ""
		dependencies = dependencies || e.DependenciesChanged
	}
	var lines map[string]git.Lines
	if expressions {
		if lines, err = repo.ChangedLines(ctx, base, tree); err != nil {
			return Change{}, err
		}
	}
	for _, c := range changes {
		change.Files = append(change.Files, File{
			Path: c.Path, Status: status(c), Link: c.Old.Link() || c.New.Link(),
			Additions: lines[c.Path].Added, Deletions: lines[c.Path].Deleted,
		})
	}

	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return Change{}, err
	}
	defer blobs.Close()
	r := &reader{blobs: blobs}
	if owners || expressions {
		if change.Ownership, err = ownership(ctx, repo, r, base, changes); err != nil {
			return Change{}, err
		}
	}
	if dependencies || expressions {
		change.Dependencies = dependenciesOf(r, changes)
	}
	return change, r.err
}

func status(c git.Change) string {
	switch {
	case c.Old.Absent():
		return Added
	case c.New.Absent():
		return Deleted
	}
	return Modified
}

// rewritten reports whether more than a file's executable bit changes.
func rewritten(c git.Change) bool { return c.Old.ID != c.New.ID || c.Old.Link() != c.New.Link() }

// reader reads files, and keeps git's first failure apart from what is wrong with a file.
type reader struct {
	blobs *git.Blobs
	err   error
}

// read returns nothing for a file that is absent.
func (r *reader) read(e git.Entry, limit int) ([]byte, error) {
	switch {
	case r.err != nil || e.Absent():
		return nil, r.err
	case e.Link():
		return nil, errors.New("it is a link, not a plain file")
	}
	data, err := r.blobs.Read(e.ID, limit)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
	r.err = err
	return data, err
}

// decode returns a file as UTF-8, with LF line ends and no byte order mark.
func decode(data []byte) string { return text.LF(text.Decode(data)) }

func unreadable(path string, err error) string {
	return show(path) + " cannot be read (" + text.Line(err.Error(), 160) + ")"
}
