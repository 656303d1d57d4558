package scan

import (
	"context"
	"errors"
	"fmt"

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
	for _, a := range additions {
		found, err := s.addition(ctx, blobs, a)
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

func (s *Scanner) addition(ctx context.Context, blobs *git.Blobs, a git.Addition) (findings []Finding, err error) {
	if a.NewName {
		if findings, err = s.Name(ctx, a.Path); err != nil {
			return nil, err
		}
	}
	if a.After == "" || a.After == a.Before {
		return findings, nil
	}
	var before []byte
	if a.Before != "" {
		// If it is too large, every line counts as added.
		if before, err = blobs.Read(a.Before, git.MaxFileSize); err != nil && !errors.Is(err, git.ErrTooLarge) {
			return nil, err
		}
	}
	after, err := blobs.Read(a.After, git.MaxFileSize)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, fmt.Errorf("%w: it is the blob %s", ErrTooLarge, a.After)
	} else if err != nil {
		return nil, err
	}
	found, err := s.Added(ctx, a.Path, before, after)
	return append(findings, found...), err
}
