package git

import "context"

// WithTrailer finds the newest commit after one commit, and up to another, whose message
// has a line. The line must hold nothing that a regular expression reads. It is empty if there is none.
func (r *Repo) WithTrailer(ctx context.Context, after, tip, line string) (string, error) {
	return r.output(ctx, "rev-list", "--max-count=1", "--first-parent", "--ignore-missing", "--grep=^"+line+"$", tip, "^"+after)
}
