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
func (r refactoring) findRenames(before, after []module, oldTests, newTests map[string]bool) {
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
	pick := func(modules []module, other, tests, otherTests map[string]bool) (all []declaration) {
		for _, m := range modules {
			for _, name := range m.names {
				if !other[name] && tests[name] && !otherTests[name] && !vocabulary(name) && len(all) < maxSpan {
					all = append(all, declaration{m, name})
				}
			}
		}
		return all
	}
	// Names that the tests do not use compete too, so that the tests cannot choose among them.
	come := pick(after, had, has, oldTests)
	for _, old := range pick(before, has, oldTests, nil) {
		best, most := -1, 0
		for n, now := range come {
			at, to := old.declared[old.name], now.declared[now.name]
			score := 0
			for k := -2; k < 60; k++ {
				if a, b := old.At(at+k), now.At(to+k); a == b && a != "" || !has[a] && !had[b] {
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
			followed = followed && (len(after[n].Tokens) == 0 || after[n].uses[name] >= min(was.uses[old.name], 2))
		}
		if followed {
			if r.renames[old.name] = name; old.path != come[best].path {
				r.moves[name] = move{old.path, come[best].path}
			}
			come = slices.Delete(come, best, best+1)
		}
	}
}

// vocabulary reports whether a name could be the test library's.
func vocabulary(name string) bool {
	return verb(name, "assert|refute|expect|should") || is(name, constants+"|"+jsTests+"|"+jsSuites+"|skip|fail|not|ok|equal|notEqual|strictEqual|deepEqual|throws|toBe*|toEqual|eq|Equal|NotEqual|Errorf|Fatal|Fatalf|Error|Log|Logf|Skip")
}

// dropSurvivors forgets the renames whose old name some unchanged file of the program still has.
func (r refactoring) dropSurvivors(change bar.Change) {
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
	for _, file := range files {
		text, _ := change.Tree.Read(file) // a link is read where it points
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			for _, t := range source.Lex(file, text).Tokens {
				delete(r.renames, t.Text)
			}
		}
		if len(r.renames) == 0 {
			return
		}
	}
}
