package scan

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/git"
)

// Change scans the names and the lines that one tree adds to another. It stops at MaxFindings.
func (s *Scanner) Change(ctx context.Context, repo *git.Repo, from, to string) (findings []Finding, files int, err error) {
	additions, err := repo.Additions(ctx, from, to)
	if err != nil {
		return nil, 0, err
	}
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return nil, 0, err
	}
	defer blobs.Close()
	removed := sync.OnceValues(func() (map[string]int, error) { return removedQueries(ctx, repo, blobs, from, to) })
	moved := func(q query) (bool, error) {
		left, err := removed()
		if err != nil {
			return false, err
		}
		left[q.String()]--
		return left[q.String()] >= 0, nil
	}
	for _, a := range additions {
		found, err := s.addition(ctx, blobs, a, moved)
		if err != nil {
			return nil, 0, err
		}
		if findings = append(findings, found...); len(findings) >= MaxFindings {
			return findings[:MaxFindings], len(additions), nil
		}
	}
	return findings, len(additions), ctx.Err()
}

// ErrTooLarge is returned for a file that cannot be scanned. Only a person's branch can hold one.
var ErrTooLarge = fmt.Errorf("a changed file is larger than the %d MiB that can be scanned", git.MaxFileSize>>20)

func (s *Scanner) addition(ctx context.Context, blobs *git.Blobs, a git.Addition, moved func(query) (bool, error)) (findings []Finding, err error) {
	if a.NewName {
		if findings, err = s.Name(ctx, a.Path); err != nil {
			return nil, err
		}
	}
	before, after, err := sides(blobs, a)
	if err != nil {
		return nil, err
	}
	found, err := s.added(ctx, a.Path, before, after, moved)
	return append(findings, found...), err
}

// sides reads a file before and after a change. Both are empty if its content stays.
func sides(blobs *git.Blobs, a git.Addition) (before, after []byte, err error) {
	if a.After == "" || a.After == a.Before {
		return nil, nil, nil
	}
	if a.Before != "" {
		// If it is too large, every line counts as added.
		if before, err = blobs.Read(a.Before, git.MaxFileSize); err != nil && !errors.Is(err, git.ErrTooLarge) {
			return nil, nil, err
		}
	}
	if after, err = blobs.Read(a.After, git.MaxFileSize); errors.Is(err, git.ErrTooLarge) {
		err = fmt.Errorf("%w: it is the blob %s", ErrTooLarge, a.After)
	}
	return before, after, err
}

// removedQueries counts the queries that a change takes out of files: those that undoing it would add.
func removedQueries(ctx context.Context, repo *git.Repo, blobs *git.Blobs, from, to string) (map[string]int, error) {
	undone, err := repo.Additions(ctx, to, from)
	if err != nil {
		return nil, err
	}
	removed := map[string]int{}
	for _, a := range undone {
		now, was, err := sides(blobs, a)
		if err != nil && !errors.Is(err, ErrTooLarge) {
			return nil, err
		}
		for _, q := range addedQueries(ctx, a.Path, readings(now)[0](), readings(was)[0]()) {
			removed[q.String()]++
		}
	}
	return removed, ctx.Err()
}
