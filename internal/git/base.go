package git

import (
	"context"
	"errors"
	"slices"
)

// ErrBaseRewritten means that the branch which a change is for has dropped the change's base.
var ErrBaseRewritten = errors.New("the base is no longer in the branch's history, as after a force-push")

// Holds fetches as much of tip's history as it takes to tell whether base, which is here, is in it.
// A later push then knows that the host has base, and does not send its files again.
func (m Remote) Holds(ctx context.Context, r *Repo, tip, base string) (bool, error) {
	if tip == base {
		return true, nil
	}
	if err := r.mark(ctx, base); err != nil {
		return false, err
	}
	var before []string
	for depth := 16; ; depth *= 8 {
		if err := m.FetchDepth(ctx, r, depth, tip); err != nil {
			return false, err
		}
		if has, err := r.Contains(ctx, tip, base); err != nil || has {
			return has, err
		}
		cuts, err := r.Cuts()
		if err != nil || len(cuts) == 0 || slices.Equal(cuts, before) {
			return false, err // there is no more
		}
		before = cuts
	}
}
