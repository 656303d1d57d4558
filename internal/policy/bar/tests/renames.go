package tests

import (
	"maps"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// findRenames pairs the declarations that go with those that come, by the code that follows them.
// It returns the file that declared each old name.
func (r refactoring) findRenames(before, after []module, oldTests, newTests map[string]bool) (origins map[string]module) {
	origins = map[string]module{}
	type declaration struct {
		module
		name string
	}
	had, has := map[string]bool{}, map[string]bool{}
	for n := range before {
		for name := range before[n].uses {
			had[name] = true
		}
		for name := range after[n].uses {
			has[name] = true
		}
	}
	pick := func(modules, others []module, wanted map[string]bool) (all []declaration) {
		for n, m := range modules {
			for _, name := range m.names {
				if _, moved := r.moves[name]; !moved && others[n].declared[name] == 0 && wanted[name] && !vocabulary(name) && len(all) < maxSpan {
					all = append(all, declaration{m, name})
				}
			}
		}
		return all
	}
	// Names that the tests do not use compete too, so that the tests cannot choose among them.
	come := pick(after, before, has)
	for _, old := range pick(before, after, oldTests) {
		best, most := -1, 0
		for n, now := range come {
			if now.name == old.name || old.path != now.path && (had[now.name] || oldTests[now.name]) {
				continue // a name that is in use can only take another's very place
			}
			at, to := old.declared[old.name], now.declared[now.name]
			score := 0
			for k := -2; k < 60; k++ {
				if a, b := old.At(at+k), now.At(to+k); a == b && a != "" || !has[a] && !had[b] || a == old.name && b == now.name {
					score++
				}
			}
			if score > most && old.At(at-2) == now.At(to-2) && old.Language == now.Language {
				best, most = n, score
			}
		}
		if best < 0 || !newTests[come[best].name] {
			continue
		}
		name, followed := come[best].name, true
		for n, was := range before {
			followed = followed && (len(after[n].Tokens) == 0 || after[n].uses[name]-was.uses[name] >= min(was.uses[old.name]-after[n].uses[old.name], 2) || was.uses[old.name] == 0)
			followed = followed && (was.declared[old.name] > 0 || after[n].declared[old.name] == 0)
		}
		if followed {
			origins[old.name] = old.module
			if r.renames[old.name] = name; old.path != come[best].path {
				r.moves[name] = move{old.path, come[best].path}
			}
			come = slices.Delete(come, best, best+1)
		}
	}
	return origins
}

// vocabulary reports whether a name could be the test library's.
func vocabulary(name string) bool {
	return verb(name, "assert|refute|expect|should") || is(name, constants+"|"+jsTests+"|"+jsSuites+"|skip|fail|not|ok|equal|notEqual|strictEqual|deepEqual|throws|toBe*|toEqual|eq|Equal|NotEqual|Errorf|Fatal|Fatalf|Error|Log|Logf|Skip")
}

// dropSurvivors forgets the renames whose old name the program still uses, unless something unrelated goes by that name too.
func (r refactoring) dropSurvivors(change bar.Change, after []module, origins map[string]module) {
	changed, languages := map[string]bool{}, map[source.Language]bool{}
	for _, file := range change.Files {
		changed[file.Path], languages[source.LanguageOf(file.Path)] = true, true
	}
	var files []string
	change.Tree.Each(func(file string) {
		if language := source.LanguageOf(file); language != source.Unknown && languages[language] && !changed[file] && !testfile.Supports(file) && !testfile.Data(file) && !strings.Contains("/"+file, "/vendor/") {
			files = append(files, file)
		}
	})
	names := slices.Collect(maps.Keys(r.renames))
	used, namesake, related := map[string]bool{}, map[string]bool{}, map[string]bool{}
	look := func(m module) {
		for _, name := range names {
			used[name] = used[name] || m.uses[name] > 0
			if m.declared[name] > 0 {
				namesake[name], related[name] = true, related[name] || origins[name].inherits(m)
			}
		}
	}
	for _, m := range after {
		look(m)
	}
	for _, file := range files {
		text, _ := change.Tree.Read(file) // a link is read where it points
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			look(readModule(file, text))
		}
	}
	maps.DeleteFunc(r.renames, func(name, _ string) bool { return used[name] && !namesake[name] || related[name] })
}

// inherits reports whether a file names a type of another, whose method callers could get in place of a renamed one.
func (m module) inherits(other module) bool {
	return slices.ContainsFunc(other.names, func(name string) bool {
		return m.uses[name] > 0 && is(other.At(other.declared[name]-2), "class|module|type|trait|interface")
	})
}
