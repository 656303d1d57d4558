package agentcontext

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// slice is the part of the repository that a scope covers.
type slice struct {
	files []string
	// places are the files and, for each pattern that matches none yet, a path at which one could be added.
	places []string
	// dirs holds every directory above a place. The root is ".".
	dirs map[string]bool
}

func (x *builder) slice() slice {
	patterns := x.Task.Scope
	if len(patterns) == 0 {
		patterns = []string{"**"}
	}
	set, settled := glob.NewSet(), make([]bool, len(patterns))
	for i, pattern := range patterns {
		if err := set.Add(pattern, i); err != nil {
			x.notef("the scope's pattern %q was skipped: %v", pattern, err)
			settled[i] = true
		}
	}
	s := slice{dirs: map[string]bool{".": true}}
	for _, file := range x.paths {
		matches := set.Match(file)
		for _, i := range matches {
			settled[i] = true
		}
		if len(matches) > 0 {
			s.files = append(s.files, file)
		}
	}
	s.places = slices.Clone(s.files)
	for i, pattern := range patterns {
		if !settled[i] {
			dir, rest := doublestar.SplitPattern(pattern)
			s.places = append(s.places, path.Join(dir, path.Base(rest)))
		}
	}
	for _, place := range s.places {
		for dir := path.Dir(place); !s.dirs[dir]; dir = path.Dir(dir) {
			s.dirs[dir] = true
		}
	}
	return s
}

// around lists the wanted files in and above the slice's directories, shallowest first.
func (x *builder) around(s slice, wanted func(file string) bool) (files []string) {
	for _, file := range x.paths {
		if s.dirs[path.Dir(file)] && !vendored(file) && wanted(file) {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")) })
	return files
}

// vendored files speak for someone else's project.
func vendored(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool { return name == "node_modules" || name == "vendor" || name == "testdata" })
}
