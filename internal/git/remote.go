package git

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// What a git host can answer that trying again will not change.
var (
	ErrAccess       = errors.New("the git host refused access")
	ErrNoSuchRef    = errors.New("no such branch, tag or commit")
	ErrBranchExists = errors.New("the branch already exists with other content")
	ErrRejected     = errors.New("the git host rejected the push")
)

// Remote is a repository on a git host.
type Remote struct {
	url    string
	env    []string
	config []string
}

var (
	commitID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	// refusal is what git, curl and ssh print when the fault is not the network's.
	refusal = regexp.MustCompile(`Authentication failed|could not read (Username|Password)|returned error: 40[134]|` +
		`Permission denied|Host key verification failed|repository '.*' not found|does not appear to be a git repository|` +
		`certificate verification failed|SSL certificate problem`)
)

// call runs a command that talks to the remote.
func (m Remote) call(ctx context.Context, r *Repo, args ...string) (string, error) {
	out, err := r.with(m.env, m.config).output(ctx, args...)
	var failed *Error
	switch {
	case !errors.As(err, &failed):
		return out, err
	case strings.Contains(failed.Stderr, "not our ref"):
		return out, fmt.Errorf("%w: %w", ErrNoSuchRef, err)
	case strings.Contains(failed.Stderr, "rejected]"):
		return out, fmt.Errorf("%w: %w", ErrRejected, err)
	case refusal.MatchString(failed.Stderr):
		return out, fmt.Errorf("%w: %w", ErrAccess, err)
	}
	return out, err
}

// first returns the object of the first of refs that the remote has.
func (m Remote) first(ctx context.Context, refs ...string) (string, error) {
	out, err := m.call(ctx, Open(Layout{}), append([]string{"ls-remote", "--", m.url}, refs...)...)
	if err != nil {
		return "", err
	}
	for _, ref := range refs {
		for line := range strings.SplitSeq(out, "\n") {
			if id, name, _ := strings.Cut(line, "\t"); name == ref && commitID.MatchString(id) {
				return id, nil
			}
		}
	}
	return "", ErrNoSuchRef
}

// Resolve pins a branch, tag or commit ID, or HEAD if ref is empty. It always
// asks the remote, so an answer also proves that the credentials open it.
func (m Remote) Resolve(ctx context.Context, ref string) (string, error) {
	if ref == "" || ref == "HEAD" {
		return m.first(ctx, "HEAD")
	}
	// A branch comes first, so that nobody can shadow one by pushing a tag.
	id, err := m.first(ctx, "refs/heads/"+ref, "refs/tags/"+ref+"^{}", "refs/tags/"+ref, ref+"^{}", ref)
	if commitID.MatchString(ref) && (err == nil || errors.Is(err, ErrNoSuchRef)) {
		return ref, nil
	}
	return id, err
}

// Fetch brings one commit, without its history.
func (m Remote) Fetch(ctx context.Context, r *Repo, commit string) error {
	_, err := m.call(ctx, r, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", m.url, commit)
	return err
}

// Publish creates a branch at commit, which is tree on parent, and returns the
// branch's head. It never moves a branch, and accepts one that already holds
// the same tree on the same parent, as it does after a publisher died.
func (m Remote) Publish(ctx context.Context, r *Repo, branch, commit, tree, parent string) (string, error) {
	return m.advance(ctx, r, branch, "", commit, tree, []string{parent}, ErrBranchExists)
}

// advance sets a branch to commit only while it is at from, or is absent if from is empty.
// One that is elsewhere must hold tree on parents, or the error is conflict.
func (m Remote) advance(ctx context.Context, r *Repo, branch, from, commit, tree string, parents []string, conflict error) (string, error) {
	ref := "refs/heads/" + branch
	look := func() (string, error) {
		head, err := m.first(ctx, ref)
		if errors.Is(err, ErrNoSuchRef) {
			return "", nil
		}
		return head, err
	}
	head, err := look()
	if err == nil && head == from {
		// The lease makes this compare and swap. A plain push would fast-forward a branch
		// that was made just now, and bring back one that was deleted.
		_, pushErr := m.call(ctx, r, "push", "--quiet", "--force-with-lease="+ref+":"+from, "--", m.url, commit+":"+ref)
		if !errors.Is(pushErr, ErrRejected) {
			return commit, pushErr
		}
		if head, err = look(); err == nil && head == from {
			return "", pushErr
		}
	}
	if err != nil || head == commit {
		return head, err
	}
	if head == "" {
		return "", conflict
	}
	if err := m.Fetch(ctx, r, head); err != nil {
		return "", err
	}
	if same, err := r.Holds(ctx, head, tree, parents...); err != nil || same {
		return head, err
	}
	return "", conflict
}
