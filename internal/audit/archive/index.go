package archive

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

// Index files the record of a commit under all that a squash, a merge or a rebase may leave of it. It may be
// repeated, and then adds what a record lacks that was stored before there was such a key.
func (a Archive) Index(ctx context.Context, r *audit.Record) error {
	s := r.Source
	if s.Commit == "" {
		return nil
	}
	// A pod reported the commit, so its spelling is not taken on trust.
	if !audit.CommitID.MatchString(s.Commit) {
		return fmt.Errorf("%.80q is not a commit's ID", s.Commit)
	}
	entry := func(key string) store.Key {
		return store.CommitKey(r.Lane.Namespace, string(r.Lane.NamespaceUID), key).Join(r.Lane.Name, r.ID())
	}
	// The tree's entry is written last, so it stands for all.
	if audit.CommitID.MatchString(s.Tree) {
		if done, err := a.Blobs.Has(ctx, entry(s.Tree)); err != nil || done {
			return err
		}
	}
	keys, err := a.patchKeys(ctx, r)
	if err != nil {
		return fmt.Errorf("reading the lane's diff: %w", err)
	}
	for _, key := range append(keys, s.Commit, s.MergeCommit, s.Tree) {
		if !audit.CommitID.MatchString(key) {
			continue
		}
		if err := a.put(ctx, entry(key), nil); err != nil {
			return err
		}
	}
	return nil
}

// patchKeys gives none if the diff has expired.
func (a Archive) patchKeys(ctx context.Context, r *audit.Record) (keys []string, err error) {
	diff := r.Lane.Status.Diff
	if diff == nil {
		return nil, nil
	}
	err = a.Blobs.Scan(ctx, store.ArtifactKey(r.Lane.Namespace, string(r.Lane.UID), diff.Name), func(patch io.Reader) error {
		digests, err := git.DigestPatch(patch)
		keys = audit.PatchKeys(digests)
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return keys, err
}
