package feedback

import (
	"errors"
	"path"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// judgeManifests returns the forbidden packages that this call adds. Those that
// were added before are left out, so that they can be removed one at a time.
func (r *referee) judgeManifests(files []file, changes []git.Change, base listing, readBase reader) ([]policy.Violation, error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c git.Change) bool { return !dependencies.Recognized(c.Path) })
	changes = append(changes, contextOf(changes, base)...)

	// Only the base's own names reach git: those from the sandbox could be anything.
	inBase, sent := map[string]bool{}, map[string][]byte{}
	for _, c := range changes {
		inBase[c.Old.ID] = true
	}
	var earlier []git.Change
	for _, f := range files {
		if f.After != nil {
			id := "present content of " + f.Path
			sent[f.Blob.like(r.commit)], sent[id] = f.After, f.Before
			// A name in a half-written file is added by the edit that completes it.
			if dependencies.Read(f.Path, f.Before).Err == nil || dependencies.Read(f.Path, f.After).Err != nil {
				earlier = append(earlier, git.Change{Path: f.Path, New: git.Entry{Mode: modeFile, ID: id}})
			}
		}
	}
	read := func(id string) ([]byte, error) {
		if inBase[id] {
			return readBase(id)
		}
		return sent[id], nil
	}

	after, err := violationsOf(r.packages, changes, nil, read)
	if err != nil || len(after) == 0 {
		return nil, err
	}
	before, err := violationsOf(r.packages, earlier, nil, read)
	had := map[policy.Violation]bool{}
	for _, v := range before {
		had[v] = true
	}
	return slices.DeleteFunc(after, func(v policy.Violation) bool { return had[v] }), err
}

// contextOf returns the unchanged files that policy wants to see with the changes.
func contextOf(changes []git.Change, base listing) []git.Change {
	wanted := policy.Context(changes)
	if wanted == nil {
		return nil
	}
	dirs := map[string]bool{}
	for _, c := range changes {
		dirs[path.Dir(c.Path)] = true
	}
	var unchanged []git.Change
	for dir := range dirs {
		for _, f := range base.in(dir) {
			if wanted(f.Path) {
				unchanged = append(unchanged, git.Change{Path: f.Path, Old: f.Entry, New: f.Entry})
			}
		}
	}
	return unchanged
}

// judgeInstalls lets pass what the base already depends on in that directory.
func (r *referee) judgeInstalls(installs []install, base listing, read reader) ([]policy.Violation, error) {
	var violations []policy.Violation
	declared := map[string]map[dependencies.Dependency]bool{}
	for _, i := range installs {
		found := r.packages.Package(i.Ecosystem, i.Name)
		if len(found) == 0 {
			continue
		}
		if declared[i.Dir] == nil {
			var err error
			if declared[i.Dir], err = declaredIn(base.in(i.Dir), read); err != nil {
				return nil, err
			}
		}
		if !declared[i.Dir][normalised(i.Ecosystem, i.Name)] {
			violations = append(violations, found...)
		}
	}
	return violations, nil
}

func declaredIn(files listing, read reader) (map[dependencies.Dependency]bool, error) {
	found := map[dependencies.Dependency]bool{}
	for _, f := range files {
		if !dependencies.Recognized(f.Path) || dependencies.IsLockfile(f.Path) || f.Mode == git.ModeSubmodule {
			continue
		}
		data, err := read(f.ID)
		if err != nil && !errors.Is(err, policy.ErrTooLarge) {
			return nil, err
		}
		contents := dependencies.Read(f.Path, data)
		for _, dep := range contents.Dependencies {
			found[dep] = true
		}
		// What the base may depend on is for a person to judge.
		for _, doubt := range contents.Doubts {
			for dep := range dependencies.Mentions(dependencies.EcosystemOf(f.Path), doubt.Text) {
				found[dep] = true
			}
		}
	}
	return found, nil
}

func normalised(e dependencies.Ecosystem, name string) dependencies.Dependency {
	return dependencies.Dependency{Ecosystem: e, Name: dependencies.RuleKey(e, name)}
}
