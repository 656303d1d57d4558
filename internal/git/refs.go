package git

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const (
	branchPrefix = "refs/heads/"
	tagPrefix    = "refs/tags/"
	// peeled follows the name of an annotated tag, for what it points to.
	peeled = "^{}"
)

// Refs is what a remote had at one moment.
type Refs struct {
	ids           map[string]string
	defaultBranch string
}

// List asks for HEAD, all branches and tags, and any other refs that are named.
// An answer also proves that the credentials open the repository.
func (m Remote) List(ctx context.Context, others ...string) (Refs, error) {
	patterns := []string{"HEAD", branchPrefix + "*", tagPrefix + "*"}
	for _, ref := range others {
		if ref != "" {
			patterns = append(patterns, ref, ref+peeled)
		}
	}
	out, err := m.send(ctx, Open(Layout{}), "", append([]string{"ls-remote", "--symref", "--", m.url}, patterns...)...)
	refs := Refs{ids: map[string]string{}}
	for line := range strings.SplitSeq(out, "\n") {
		value, name, _ := strings.Cut(line, "\t")
		if branch, symbolic := strings.CutPrefix(value, "ref: "+branchPrefix); symbolic && name == "HEAD" {
			refs.defaultBranch = branch
		} else if commitID.MatchString(value) {
			refs.ids[name] = value
		}
	}
	return refs, err
}

// Resolve pins a branch, tag or commit ID, or HEAD if ref is empty.
func (r Refs) Resolve(ref string) (string, error) {
	if commitID.MatchString(ref) {
		return ref, nil
	}
	// A branch comes first, so that nobody can shadow one by pushing a tag.
	names := []string{branchPrefix + ref, tagPrefix + ref + peeled, tagPrefix + ref, ref + peeled, ref}
	if ref == "" || ref == "HEAD" {
		names = []string{"HEAD"}
	}
	for _, name := range names {
		if id := r.ids[name]; id != "" {
			return id, nil
		}
	}
	return "", ErrNoSuchRef
}

// Target is the branch that a change is to merge into.
type Target struct {
	Name, Tip string
	// Default is set for the branch that the remote's HEAD names.
	Default bool
}

// Target finds the branch named ref or, if there is none such, the default branch.
func (r Refs) Target(ref string) (Target, error) {
	name := strings.TrimPrefix(ref, branchPrefix)
	switch tip := r.ids[branchPrefix+name]; {
	case tip != "" && name != "HEAD":
		return Target{Name: name, Tip: tip, Default: name == r.defaultBranch}, nil
	case r.defaultBranch == "" || r.ids["HEAD"] == "":
		return Target{}, fmt.Errorf("%w: the repository has no default branch", ErrNoSuchRef)
	}
	return Target{Name: r.defaultBranch, Tip: r.ids["HEAD"], Default: true}, nil
}

// InTheWay returns a branch that keeps a new one from being made, or "". Git
// stores names as paths, so a branch a/b rules out both a and a/b/c.
func (r Refs) InTheWay(branch string) string {
	for _, ref := range slices.Sorted(maps.Keys(r.ids)) {
		if name, ok := strings.CutPrefix(ref, branchPrefix); ok && (strings.HasPrefix(branch+"/", name+"/") || strings.HasPrefix(name, branch+"/")) {
			return name
		}
	}
	return ""
}

// Tags maps the full name of each tag to its object.
func (r Refs) Tags() map[string]string {
	tags := maps.Clone(r.ids)
	maps.DeleteFunc(tags, func(name, _ string) bool {
		return !strings.HasPrefix(name, tagPrefix) || malformedRef.MatchString(name)
	})
	return tags
}

// malformedRef matches what git check-ref-format refuses.
var malformedRef = regexp.MustCompile(`[\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|/[./]|\.lock(/|$)|[./]$`)

// Resolve is Refs.Resolve on a new listing.
func (m Remote) Resolve(ctx context.Context, ref string) (string, error) {
	refs, err := m.List(ctx, ref)
	if err != nil {
		return "", err
	}
	return refs.Resolve(ref)
}

// Target is Refs.Target on a new listing.
func (m Remote) Target(ctx context.Context, ref string) (Target, error) {
	refs, err := m.List(ctx)
	if err != nil {
		return Target{}, err
	}
	return refs.Target(ref)
}
