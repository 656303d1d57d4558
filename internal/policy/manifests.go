package policy

import (
	"errors"
	"path"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

const unreadableReason = "A manifest that cannot be read could hide a forbidden package."

// Context returns a test for the unchanged files that Judge should be given
// with these changes: the manifests beside a changed lockfile. It returns nil
// if there can be none, so that the caller need not list the tree.
func Context(changes []git.Change) func(file string) bool {
	dirs, changed := map[string]bool{}, map[string]bool{}
	for _, c := range changes {
		changed[c.Path] = true
		if regular(c.New) && dependencies.IsLockfile(c.Path) {
			dirs[path.Dir(c.Path)] = true
		}
	}
	if len(dirs) == 0 {
		return nil
	}
	return func(file string) bool {
		return dirs[path.Dir(file)] && !changed[file] && dependencies.Recognized(file) && !dependencies.IsLockfile(file)
	}
}

// manifestJudge finds the forbidden packages that changes add.
type manifestJudge struct {
	*Policy
	read func(id string) ([]byte, error)
	// deleted holds the deleted manifests that no addition has claimed as its origin, by blob.
	deleted map[string][]git.Change
	// declared holds the base's manifests, lockfiles aside, by directory.
	declared map[string][]git.Change
	// found holds the violations.
	found, doubts []Violation
	// err is the first failure to read a blob. It voids all that was found.
	err error
}

func (p *Policy) judgeManifests(changes []git.Change, read func(id string) ([]byte, error)) (violations, doubts []Violation, err error) {
	j := &manifestJudge{Policy: p, read: read, deleted: map[string][]git.Change{}, declared: map[string][]git.Change{}}
	var written []git.Change
	for _, c := range changes {
		if !dependencies.Recognized(c.Path) {
			continue
		}
		if dir := path.Dir(c.Path); regular(c.Old) && !dependencies.IsLockfile(c.Path) {
			j.declared[dir] = append(j.declared[dir], c)
		}
		if c.New.Absent() && regular(c.Old) {
			j.deleted[c.Old.ID] = append(j.deleted[c.Old.ID], c)
		}
		if writes(c) {
			written = append(written, c)
		}
	}
	for _, c := range written {
		j.judge(c)
	}
	if p.ForbidsPackages() {
		j.judgeInputs(changes)
		j.judgeVariables(changes)
	}
	return j.found, j.doubts, j.err
}

func (j *manifestJudge) judge(c git.Change) {
	origin, moved := j.claimOrigin(c)
	now, old := j.sides(c)
	if now.harmless() {
		return
	}
	if old == nil {
		old = new(j.contents(c.Path, c.Old))
	}
	guarded := j.packages.guarded[dependencies.EcosystemOf(c.Path)]
	// A project's template parses only until it needs a placeholder.
	broken := now.Err != nil && old.Err == nil && !c.Old.Absent() && !strings.Contains(c.Path, "{{")
	if broken || guarded && !moved && errors.Is(now.Err, ErrTooLarge) {
		j.found = append(j.found,
			Violation{Rule: RuleReadableManifests, Reason: unreadableReason, File: c.Path, Detail: "cannot be read: " + now.Err.Error()})
		return
	}

	before := []contents{*old}
	if moved {
		before = append(before, j.contents(origin.Path, origin.Old))
	}
	if dependencies.IsLockfile(c.Path) {
		for _, manifest := range j.declared[path.Dir(c.Path)] {
			before = append(before, j.contents(manifest.Path, manifest.Old))
		}
	}
	violations, doubts := j.added(c.Path, now, before)
	if j.found = append(j.found, violations...); guarded {
		j.doubts = append(j.doubts, doubts...)
	}
}

// claimOrigin finds the deleted manifest that a file is an unchanged copy of.
// One deletion explains one addition: a second copy is a new dependent.
func (j *manifestJudge) claimOrigin(c git.Change) (git.Change, bool) {
	origins := j.deleted[c.New.ID]
	if len(origins) == 0 || !regular(c.New) {
		return git.Change{}, false
	}
	j.deleted[c.New.ID] = origins[1:]
	return origins[0], true
}
