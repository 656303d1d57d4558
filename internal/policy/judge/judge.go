// Package judge applies a policy to a real git tree.
package judge

import (
	"context"
	"errors"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// Result is a verdict and what it was about.
type Result struct {
	policy.Verdict
	Changes []git.Change
	// Warnings name the rules that match no file, in order. They stop nothing.
	Warnings []string
}

// Tree judges everything in which a tree differs from the base.
func Tree(ctx context.Context, repo *git.Repo, p *policy.Policy, base, tree string, scope []string) (Result, error) {
	changes, err := repo.Changes(ctx, base, tree)
	if err != nil {
		return Result{}, err
	}
	result := Result{Changes: changes}
	unchanged, err := result.survey(ctx, repo, p, base)
	if err != nil {
		return Result{}, err
	}
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return Result{}, err
	}
	defer blobs.Close()
	result.Verdict, err = p.Judge(slices.Concat(result.Changes, unchanged), scope, func(id string) ([]byte, error) {
		data, err := blobs.Read(id, dependencies.MaxSize)
		if errors.Is(err, git.ErrTooLarge) {
			return nil, policy.ErrTooLarge
		}
		return data, err
	})
	return result, err
}

// survey goes through the base once. It sets the warnings, and returns the
// unchanged files if the policy needs to see them beside the changes.
func (r *Result) survey(ctx context.Context, repo *git.Repo, p *policy.Policy, base string) (unchanged []git.Change, err error) {
	watch := p.Watch()
	if watch.Idle() && !p.ForbidsPackages() {
		return nil, nil
	}
	changed := map[string]bool{}
	for _, c := range r.Changes {
		changed[c.Path] = true
		watch.See(c.Path)
	}
	err = repo.EachFile(ctx, base, func(f git.File) {
		if watch.See(f.Path); p.ForbidsPackages() && !changed[f.Path] {
			unchanged = append(unchanged, git.Change{Path: f.Path, Old: f.Entry, New: f.Entry})
		}
	})
	r.Warnings = watch.Warnings()
	return unchanged, err
}
