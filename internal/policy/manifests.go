package policy

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/manifest"
)

const unreadableReason = "A manifest that cannot be read could hide a forbidden package."

// Context returns a test for the unchanged files that Judge should be given
// with these changes: the manifests beside a changed lockfile. It returns nil
// if there can be none, so that the caller need not list the tree.
func Context(changes []Change) func(file string) bool {
	dirs, changed := map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		changed[c.Path] = true
		if c.New.regular() && IsLockfile(c.Path) {
			dirs[path.Dir(c.Path)] = true
		}
	}
	if len(dirs) == 0 {
		return nil
	}
	return func(file string) bool {
		return dirs[path.Dir(file)] && !changed[file] && manifest.Recognized(file) && !IsLockfile(file)
	}
}

// IsLockfile reports whether a file records what a package manager resolved, not what people asked for.
func IsLockfile(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch name {
	case "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum", "go.work.sum", "gems.locked":
		return manifest.Recognized(file)
	}
	locks := strings.HasSuffix(name, ".lock") || strings.HasSuffix(name, ".lockfile") ||
		strings.HasSuffix(name, ".lock.json") || strings.HasPrefix(name, "pylock.")
	return locks && manifest.Recognized(file)
}

// manifestJudge finds the forbidden packages that changes add.
type manifestJudge struct {
	*Policy
	read func(id string) ([]byte, error)
	// deleted holds the deleted manifests that no addition has claimed as its origin, by blob.
	deleted map[string][]Change
	// declared holds the base's manifests, lockfiles aside, by directory.
	declared map[string][]Change
}

// contents is what a manifest holds, as far as the rules care.
type contents struct {
	forbidden  map[manifest.Dependency][]int
	unreadable error
}

func (p *Policy) judgeManifests(changes []Change, read func(id string) ([]byte, error)) ([]Violation, error) {
	j := manifestJudge{Policy: p, read: read, deleted: map[string][]Change{}, declared: map[string][]Change{}}
	var written []Change
	for _, c := range changes {
		if !manifest.Recognized(c.Path) {
			continue
		}
		if dir := path.Dir(c.Path); c.Old.regular() && !IsLockfile(c.Path) {
			j.declared[dir] = append(j.declared[dir], c)
		}
		if c.New.absent() && c.Old.regular() {
			j.deleted[c.Old.ID] = append(j.deleted[c.Old.ID], c)
		}
		if sameContent := c.Old.ID == c.New.ID && c.Old.kind() == c.New.kind(); !c.New.absent() && !sameContent {
			written = append(written, c)
		}
	}
	var violations []Violation
	for _, c := range written {
		found, err := j.judge(c)
		if err != nil {
			return nil, err
		}
		violations = append(violations, found...)
	}
	return violations, nil
}

func (j manifestJudge) judge(c Change) ([]Violation, error) {
	origin, moved := j.claimOrigin(c)
	now, err := j.contents(c.Path, c.New)
	if err != nil {
		return nil, err
	}
	if now.unreadable != nil {
		// A move alone can break a file, by changing what its includes refer to.
		if moved && path.Base(origin.Path) == path.Base(c.Path) {
			if had, err := j.contents(origin.Path, origin.Old); err != nil || had.unreadable != nil {
				return nil, err
			}
		}
		return []Violation{{Rule: RuleReadableManifests, Reason: unreadableReason, File: c.Path, Detail: "cannot be read: " + now.unreadable.Error()}}, nil
	}
	before := []Change{c}
	if moved {
		before = append(before, origin)
	}
	if IsLockfile(c.Path) {
		before = append(before, j.declared[path.Dir(c.Path)]...)
	}
	for _, old := range before {
		if len(now.forbidden) == 0 {
			break
		}
		had, err := j.contents(old.Path, old.Old)
		if err != nil {
			return nil, err
		}
		for dep := range had.forbidden {
			delete(now.forbidden, dep)
		}
	}
	var violations []Violation
	for dep, ids := range now.forbidden {
		violations = append(violations, j.violations(ids, c.Path, "adds "+describePackage(dep.Ecosystem, dep.Name))...)
	}
	return violations, nil
}

// claimOrigin finds the deleted manifest that a file is an unchanged copy of.
// One deletion explains one addition: a second copy is a new dependent.
func (j manifestJudge) claimOrigin(c Change) (Change, bool) {
	origins := j.deleted[c.New.ID]
	if len(origins) == 0 || !c.New.regular() {
		return Change{}, false
	}
	j.deleted[c.New.ID] = origins[1:]
	return origins[0], true
}

func (j manifestJudge) contents(file string, e Entry) (contents, error) {
	if e.absent() {
		return contents{}, nil
	}
	if e.link() {
		return contents{unreadable: fmt.Errorf("it is a %s; make it a plain file", e.kind())}, nil
	}
	data, err := j.read(e.ID)
	if errors.Is(err, ErrTooLarge) {
		return contents{unreadable: err}, nil
	}
	if err != nil {
		return contents{}, fmt.Errorf("reading %s: %w", displayFile(file), err)
	}
	deps, unreadable := manifest.Parse(file, data)
	found := contents{forbidden: map[manifest.Dependency][]int{}, unreadable: unreadable}
	for _, dep := range deps {
		if ids := j.packages.match(dep); len(ids) > 0 {
			found.forbidden[dep] = ids
		}
	}
	return found, nil
}
