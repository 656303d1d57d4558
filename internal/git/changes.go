package git

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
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

// Lines counts what a change does to one file. Both counts are 0 for a binary file.
type Lines struct{ Added, Deleted int }

// ChangedLines counts lines for each path that Changes returns.
func (r *Repo) ChangedLines(ctx context.Context, from, to string) (map[string]Lines, error) {
	records, err := r.fields(ctx, "diff-tree", "-r", "-z", "--numstat", "--no-renames", "--ignore-submodules=none", from, to)
	counts := make(map[string]Lines, len(records))
	for _, record := range records {
		parts := strings.SplitN(record, "\t", 3)
		// A binary file has a dash for each number.
		added, _ := strconv.Atoi(parts[0])
		deleted, _ := strconv.Atoi(parts[1])
		counts[parts[2]] = Lines{Added: added, Deleted: deleted}
	}
	return counts, err
}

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
