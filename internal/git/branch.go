package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// ErrBranchMoved means that a branch is no longer where it was to be continued from.
var ErrBranchMoved = errors.New("the branch has moved or is gone")

// Target is the branch that a change is to merge into.
type Target struct {
	Name, Tip string
	// Default is set for the branch that the remote's HEAD names.
	Default bool
}

// Target finds the branch named ref or, if there is none such, the default branch.
func (m Remote) Target(ctx context.Context, ref string) (Target, error) {
	const heads = "refs/heads/"
	ref = strings.TrimPrefix(ref, heads)
	out, err := m.call(ctx, Open(Layout{}), "ls-remote", "--symref", "--", m.url, "HEAD", heads+ref)
	if err != nil {
		return Target{}, err
	}
	named, fallback := Target{Name: ref}, Target{Default: true}
	for line := range strings.SplitSeq(out, "\n") {
		value, name, _ := strings.Cut(line, "\t")
		switch branch, symbolic := strings.CutPrefix(value, "ref: "+heads); {
		case name == "HEAD" && symbolic:
			fallback.Name = branch
		case !commitID.MatchString(value):
		case name == "HEAD":
			fallback.Tip = value
		case name == heads+ref && ref != "HEAD":
			named.Tip = value
		}
	}
	switch {
	case named.Tip != "":
		named.Default = named.Name == fallback.Name
		return named, nil
	case fallback.Name == "" || fallback.Tip == "":
		return Target{}, fmt.Errorf("%w: the repository has no default branch", ErrNoSuchRef)
	}
	return fallback, nil
}

// Continue moves a branch from its commit from to commit, and returns the branch's head.
// That is a fast-forward: commit is tree on from and any more parents. Like Publish,
// it accepts a branch that already holds the same.
func (m Remote) Continue(ctx context.Context, r *Repo, branch, commit, tree, from string, moreParents ...string) (string, error) {
	return m.advance(ctx, r, branch, from, commit, tree, append([]string{from}, moreParents...), ErrBranchMoved)
}

// Contains reports whether ancestor is commit, or is in its history.
func (r *Repo) Contains(ctx context.Context, commit, ancestor string) (bool, error) {
	if commit == ancestor {
		return true, nil
	}
	_, err := r.output(ctx, "merge-base", "--is-ancestor", ancestor, commit)
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}

// MergeBases returns every commit that a merge of two histories would start from.
func (r *Repo) MergeBases(ctx context.Context, a, b string) ([]string, error) {
	out, err := r.output(ctx, "merge-base", "--all", a, b)
	if answeredNo(err) {
		return nil, nil
	}
	return strings.Fields(out), err
}
