package git

import (
	"context"
	"strconv"
	"strings"
)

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
