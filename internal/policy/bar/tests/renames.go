package tests

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// refactoring is what the program's change forces on its tests. It is read from the
// program, so the change's tests can accept it but cannot say what it is.
type refactoring struct {
	// renames maps a name that is gone from the program to the one that took its place everywhere.
	renames map[string]string
	// moves says between which files a name has moved.
	moves map[string]move
	// modules are the names by which those files are imported.
	modules map[string]bool
	// versions maps the old version to the new one.
	versions map[string]string
}

type move struct{ from, to string }

// module is a file of the program.
type module struct {
	*file
	// declared holds where each name is first declared, in the order of names. uses counts every word.
	declared, uses map[string]int
	names          []string
}

const declarers = "func|function|def|class|fn|const|let|var|type|struct|enum|trait|interface|module|mod|record"

func readModule(path, text string) module {
	m := module{file: &file{File: source.Lex(path, text), path: path}, declared: map[string]int{}, uses: map[string]int{}}
	m.split()
	skipped := m.testItems()
	for i := 0; i < len(m.Tokens); i++ {
		if len(skipped) > 0 && i >= skipped[0].start {
			i, skipped = skipped[0].end, skipped[1:]
			continue
		}
		t := m.Tokens[i]
		if t.Kind != source.Word {
			continue
		}
		if m.uses[t.Text]++; m.declared[t.Text] == 0 && m.declaresName(i) {
			m.declared[t.Text], m.names = i+1, append(m.names, t.Text)
		}
	}
	return m
}

func (m module) declaresName(i int) bool {
	t, s := m.Tokens[i], m.statements[i]
	switch {
	case m.Language == source.JavaScript && m.holds(i, s.end, "= require (") && is(m.At(s.start), "const|let|var"):
		return false
	case is(m.At(i-1), declarers), m.match(i-2, "exports . _ ="), m.match(i-3, "def self ."):
		return true
	case m.At(i+1) == "(" && m.At(i-1) != "." && m.At(i-1) != "new": // a method
		return is(m.At(m.Tokens[i+1].Pair+1), "{|throws") && s.outer != nil && m.Language != source.Go && m.Language != source.Ruby || m.match(s.start, "func (") && t.Parent < 0
	case m.Language == source.Go: // a field, or one of a group
		return t.First && is(m.At(t.Parent-1), "struct|const|var|interface")
	case m.Language == source.Rust:
		return s.outer != nil && m.holds(s.outer.start, t.Parent, "struct|enum") && is(m.At(i-1), "{|,|pub|]") && m.At(t.Parent) == "{"
	}
	return m.At(i+1) == "=" && t.Text == strings.ToUpper(t.Text) && m.At(i-1) != "."
}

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
	r.findRenames(before, after, words(base), words(tree))
	if len(r.renames) > 0 {
		r.dropSurvivors(change)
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
