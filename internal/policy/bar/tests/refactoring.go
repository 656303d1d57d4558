package tests

import (
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// refactoring is what the program's change forces on its tests. It is read from the
// program, so the change's tests can accept it but cannot say what it is.
type refactoring struct {
	// renames maps a name that the program gave up to the one that took its place.
	renames map[string]string
	// moves says between which files a name has moved.
	moves map[string]move
	// modules are the names by which those files are imported.
	modules map[string]bool
	// versions maps the old version to the new one.
	versions map[string]string
}

type move struct{ from, to string }

var version = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)version_{0,2}["']?(?:\s*:\s*&?str(?:ing)?)?\s*[:=>]\s*["']?v?(\d+\.\d+\.\d+[\w.+-]*)`)
})

func refactored(change bar.Change, base, tree *side) refactoring {
	r := refactoring{renames: map[string]string{}, moves: map[string]move{}, modules: map[string]bool{}, versions: map[string]string{}}
	var before, after []module
	size := 0
	for _, file := range change.Files {
		if testfile.Supports(file.Path) || size > maxCode {
			continue
		}
		name, code := path.Base(file.Path), source.LanguageOf(file.Path) != source.Unknown
		if !code && !is(name, "package.json|Cargo.toml|pyproject.toml|setup.cfg|pom.xml|build.gradle*|gradle.properties|VERSION*|version*") {
			continue
		}
		e, _ := open(change, file) // what cannot be read explains nothing
		size += len(e.before) + len(e.after)
		if was, now := version().FindStringSubmatch(name+"="+e.before), version().FindStringSubmatch(name+"="+e.after); was != nil && now != nil && was[1] != now[1] && len(r.versions) < 8 {
			r.versions[was[1]] = now[1]
		}
		if code {
			before, after = append(before, readModule(file.Path, e.before)), append(after, readModule(file.Path, e.after))
		}
	}
	r.findMoves(before, after)
	origins := r.findRenames(before, after, words(base), words(tree))
	if len(r.renames) > 0 {
		r.dropSurvivors(change, after, origins)
	}
	for _, m := range r.moves {
		r.modules[stem(m.from)], r.modules[stem(m.to)] = true, true
		if source.LanguageOf(m.to) == source.Java && path.Dir(m.from) != path.Dir(m.to) {
			r.modules[path.Base(path.Dir(m.from))], r.modules[path.Base(path.Dir(m.to))] = true, true
		}
	}
	return r
}

func words(s *side) map[string]bool {
	all := map[string]bool{}
	for _, f := range s.order {
		for _, u := range slices.Concat(f.units, f.docs) {
			for _, i := range u.words {
				all[u.file.At(i)] = true
			}
		}
	}
	return all
}

// findMoves finds the names that one file stops declaring, and just one other starts to.
func (r refactoring) findMoves(before, after []module) {
	from, to := map[string][]string{}, map[string][]string{}
	for n, was := range before {
		for _, name := range was.names {
			if after[n].declared[name] == 0 {
				from[name] = append(from[name], was.path)
			}
		}
		for _, name := range after[n].names {
			if was.declared[name] == 0 {
				to[name] = append(to[name], was.path)
			}
		}
	}
	for name, files := range from {
		if len(files) == 1 && len(to[name]) == 1 {
			r.moves[name] = move{files[0], to[name][0]}
		}
	}
	// If its users have dropped it, what moved is a copy for the tests.
	for n, was := range before {
		for name := range was.uses {
			if m, ok := r.moves[name]; ok && m.from != was.path && len(after[n].Tokens) > 0 && after[n].uses[name] == 0 {
				delete(r.moves, name)
			}
		}
	}
}
