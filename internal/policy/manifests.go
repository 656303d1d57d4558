package policy

import (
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
	now, old, err := j.sides(c)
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
	var before []Change
	if old == nil {
		before = append(before, c)
	} else {
		now.excuse(*old)
	}
	if moved {
		before = append(before, origin)
	}
	if IsLockfile(c.Path) {
		before = append(before, j.declared[path.Dir(c.Path)]...)
	}
	for _, earlier := range before {
		if len(now.forbidden) == 0 {
			break
		}
		had, err := j.contents(earlier.Path, earlier.Old)
		if err != nil {
			return nil, err
		}
		now.excuse(had)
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
