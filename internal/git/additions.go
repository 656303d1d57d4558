package git

import (
	"context"
)

// Addition is a file that a change creates, alters or moves.
type Addition struct {
	Path string
	// NewName is set if there was nothing at Path before.
	NewName bool
	// Before and After are blobs. Each is empty where there is none, as for a submodule.
	Before, After string
}

// Additions lists the files in which a change can have added something. A file
// that moved is compared with what it was. The blobs are left to the caller,
// because a patch has no lines for what git takes to be binary.
func (r *Repo) Additions(ctx context.Context, from, to string) (additions []Addition, err error) {
	blob := func(e Entry) string {
		if e.Mode == ModeSubmodule {
			return ""
		}
		return e.ID
	}
	err = r.eachChange(ctx, func(c Change, renamed bool) {
		additions = append(additions, Addition{Path: c.Path, NewName: renamed || c.Old == Entry{}, Before: blob(c.Old), After: blob(c.New)})
	}, "--find-renames", "--diff-filter=d", from, to)
	return additions, err
}
