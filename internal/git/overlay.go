package git

import (
	"cmp"
	"context"
	"fmt"
	"strings"
)

// Overlay returns the tree of base with only the given changes made. A file
// replaces whatever is in its way, be it a directory or a file above it.
func (r *Repo) Overlay(ctx context.Context, base string, changes []Change) (string, error) {
	r, _, cleanup, err := r.withScratchIndex()
	if err != nil {
		return "", err
	}
	defer cleanup()
	if _, err := r.output(ctx, "read-tree", base); err != nil {
		return "", err
	}
	var entries strings.Builder
	for _, c := range changes {
		// The mode 0 removes a path.
		fmt.Fprintf(&entries, "%s %s\t%s\x00", cmp.Or(c.New.Mode, "0"), cmp.Or(c.New.ID, c.Old.ID), c.Path)
	}
	if err := r.run(ctx, strings.NewReader(entries.String()), nil, "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	return r.output(ctx, "write-tree")
}
