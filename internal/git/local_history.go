package git

import (
	"context"
	"strconv"
	"strings"
)

// PastCommit is a commit, and what it is a change to.
type PastCommit struct {
	ID, Subject string
	// Base is the first parent, or the empty tree for a root commit.
	// It is empty where a shallow clone lacks the parent.
	Base string
}

// Past lists at most n commits from tip back, by first parents, so that a merge stands for all that it brought.
func (c *LocalClone) Past(ctx context.Context, tip string, n int) ([]PastCommit, error) {
	var commits []PastCommit
	fields, err := c.fields(ctx, "rev-list", "--first-parent", "--max-count="+strconv.Itoa(n), "--encoding=UTF-8", "--format=%x00%H%x00%P%x00%s%x00", tip, "--")
	if err != nil {
		return nil, err
	}
	for i := 0; i+3 < len(fields); i += 4 { // the first of the four is a heading
		parent, _, _ := strings.Cut(fields[i+2], " ")
		if parent == "" {
			if parent, err = c.beforeRoot(ctx, fields[i+1]); err != nil {
				return nil, err
			}
		}
		commits = append(commits, PastCommit{ID: fields[i+1], Subject: fields[i+3], Base: parent})
	}
	return commits, nil
}

// beforeRoot reads the raw object, because the last commit of a shallow clone looks like a root to every other command.
func (c *LocalClone) beforeRoot(ctx context.Context, commit string) (string, error) {
	raw, err := c.output(ctx, "cat-file", "commit", commit)
	if _, rest, _ := strings.Cut(raw, "\n"); err != nil || strings.HasPrefix(rest, "parent ") {
		return "", err
	}
	return c.output(ctx, "hash-object", "-w", "-t", "tree", "--stdin")
}
