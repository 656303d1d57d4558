package git

import (
	"context"
	"fmt"
	"os"
	"strings"
)

// CommitObject is what a commit says of its content and its ancestry.
type CommitObject struct {
	ID, Tree string
	Parents  []string
	Message  string
}

// ReadCommit reads a commit from the clone that dir is in. It reads the object
// itself, so replacements, grafts and a shallow history do not alter the answer.
func ReadCommit(ctx context.Context, dir, ref string) (CommitObject, error) {
	repo := &Repo{workTree: dir, env: append(os.Environ(), "GIT_NO_REPLACE_OBJECTS=1", "GIT_NO_LAZY_FETCH=1")}
	id, err := repo.output(ctx, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return CommitObject{}, fmt.Errorf("%s is not a git clone with the commit %q: fetch it, or name another clone: %w", dir, ref, err)
	}
	return repo.ReadCommit(ctx, id)
}

// ReadCommit reads the commit of this full ID.
func (r *Repo) ReadCommit(ctx context.Context, id string) (CommitObject, error) {
	object, err := r.output(ctx, "cat-file", "commit", id)
	if err != nil {
		return CommitObject{}, err
	}
	// git reads the tree from the first line, and the parents from those that follow it directly.
	header, message, _ := strings.Cut(object, "\n\n")
	lines := strings.Split(header, "\n")
	c := CommitObject{ID: id, Tree: strings.TrimPrefix(lines[0], "tree "), Message: message}
	for _, line := range lines[1:] {
		parent, ok := strings.CutPrefix(line, "parent ")
		if !ok {
			break
		}
		c.Parents = append(c.Parents, parent)
	}
	return c, nil
}
