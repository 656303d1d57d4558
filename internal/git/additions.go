package git

import (
	"context"
	"strings"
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
func (r *Repo) Additions(ctx context.Context, from, to string) ([]Addition, error) {
	fields, err := r.fields(ctx, "diff-tree", "-r", "-z", "--find-renames", "--diff-filter=d", "--ignore-submodules=none", from, to)
	blob := func(mode, id string) string {
		if mode == "000000" || mode == ModeSubmodule {
			return ""
		}
		return id
	}
	var additions []Addition
	for i := 0; i+1 < len(fields); i += 2 {
		meta := strings.Fields(strings.TrimPrefix(fields[i], ":")) // two modes, two objects, a letter
		renamed := meta[4][0] == 'R'
		if renamed { // the old path comes first
			i++
		}
		additions = append(additions, Addition{
			Path: fields[i+1], NewName: renamed || meta[4] == "A",
			Before: blob(meta[0], meta[2]), After: blob(meta[1], meta[3]),
		})
	}
	return additions, err
}
