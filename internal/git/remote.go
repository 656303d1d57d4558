package git

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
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
	// These repeat, for LFS, what git is told.
	ssh, ca, proxy string
	login          *url.Userinfo
	// lacks says what the credentials lack, in case the host refuses them.
	lacks string
}

// Explaining returns a remote that adds why to its error if the host refuses access.
func (m Remote) Explaining(why string) Remote {
	m.lacks = why
	return m
}

func (m Remote) refused(err error) error {
	if m.lacks != "" {
		return fmt.Errorf("%w, and %s: %w", ErrAccess, m.lacks, err)
	}
	return fmt.Errorf("%w: %w", ErrAccess, err)
}

var (
	commitID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	// refusal is what git, curl and ssh print when the fault is not the network's.
	refusal = regexp.MustCompile(`Authentication failed|could not read (Username|Password)|returned error: 40[134]|` +
		`Permission denied|Host key verification failed|repository '.*' not found|does not appear to be a git repository|` +
		`certificate verification failed|SSL certificate problem`)
)

// send runs a command that talks to the remote.
func (m Remote) send(ctx context.Context, r *Repo, input string, args ...string) (string, error) {
	out, err := r.with(m.env, m.config).pipe(ctx, strings.NewReader(input), args...)
	var failed *Error
	switch {
	case !errors.As(err, &failed):
		return out, err
	case strings.Contains(failed.Stderr, "not our ref"):
		return out, fmt.Errorf("%w: %w", ErrNoSuchRef, err)
	case strings.Contains(failed.Stderr, "shallow update not allowed"): // the host lacks the base's parents
		return out, fmt.Errorf("%w: %w", ErrBaseRewritten, err)
	case strings.Contains(failed.Stderr, "rejected]"):
		return out, fmt.Errorf("%w: %w", ErrRejected, err)
	case refusal.MatchString(failed.Stderr):
		return out, m.refused(err)
	}
	return out, err
}

// Fetch brings one commit, without its history.
func (m Remote) Fetch(ctx context.Context, r *Repo, commit string) error {
	return m.fetch(ctx, r, "--depth=1", commit)
}

func (m Remote) fetch(ctx context.Context, r *Repo, option string, refspecs ...string) error {
	// A pack that is kept can be bundled again without compressing it anew.
	_, err := m.send(ctx, r.with(nil, []string{"fetch.unpackLimit=1"}), strings.Join(refspecs, "\n")+"\n",
		"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-maintenance", option, "--stdin", "--", m.url)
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
	ref := branchPrefix + branch
	var refs Refs
	look := func() (_ string, err error) {
		refs, err = m.List(ctx)
		return refs.ids[ref], err
	}
	head, err := look()
	if err == nil && head == from {
		// By itself, git leaves out only what lies under a ref of the host that is here too.
		if !slices.Contains(slices.Collect(maps.Values(refs.ids)), parents[0]) {
			r = r.with(nil, []string{"push.negotiate=true"})
		}
		// The lease makes this compare and swap. A plain push would fast-forward a branch
		// that was made just now, and bring back one that was deleted.
		_, pushErr := m.send(ctx, r, "", "push", "--quiet", "--force-with-lease="+ref+":"+from, "--", m.url, commit+":"+ref)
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
