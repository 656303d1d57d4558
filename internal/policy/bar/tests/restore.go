package tests

import (
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// touches reports whether a change alters what the base's tests are, or adds something that acts on them.
func (c *comparison) touches(edits []edit) bool {
	return slices.ContainsFunc(edits, func(e edit) bool {
		switch {
		case !testfile.Supports(e.Path):
			return changesParts(c.base.files[e.Path], c.tree.files[e.Path])
		case !e.Old.Absent():
			return !is(path.Base(e.Path), "README*")
		}
		return e.unread && source.LanguageOf(e.Path) != source.Unknown || c.actsOnOthers(e.Path)
	})
}

// intruders are what a new file does, outside any test, that the tests of other files can feel.
var intruders = map[source.Language][]string{
	source.JavaScript: {"^ _ . _ =", "^ _ . _ . _ =", "^ _ [ _ ] =", "^ require ( _ ) . _ =", "require . cache", "Object . defineProperty|assign (", "^ sinon . stub|replace", "^ before|beforeEach|after|afterEach ("},
	source.Go:         {"func init|TestMain (", "^ var _ = func (", "^ var _ = _ ("},
	source.Python:     {"^ _ . _ =", "^ _ . _ . _ =", "^ _ . _ [ _ ] =", "^ setattr (", ") . start (", "^ pytest_plugins", "sys . path . insert"},
	source.Ruby:       {"^ RSpec . configure", ". class_eval|module_eval|prepend|define_method|define_singleton_method|const_set|send", "^ def", "^ ENV [ _ ] =", "^ $* ="},
}

// actsOnOthers reports whether a file that the change adds can alter how existing tests end.
func (c *comparison) actsOnOthers(added string) bool {
	dir, name := path.Split(added)
	stem, _, _ := strings.Cut(name, ".")
	if is(name, "conftest.py|junit-platform.properties") || strings.Contains("/"+added, "/__mocks__/") || strings.Contains(added, "/META-INF/services/") ||
		strings.Contains("/"+added, "/spec/support/") || is(path.Ext(name), ".snap|.snapshot|.ambr") && c.places.has("snapshot", name) {
		return true
	}
	f := c.tree.files[added]
	if f == nil || f.Language == source.Go && !c.places.known()[path.Clean(dir)] {
		return false
	}
	if f.Language == source.Java && c.places.has("class", stem) || f.Language == source.Python && f.declares() == 0 && stem != "__init__" && c.places.has("module", stem) {
		return true // it comes before the program's on the search path
	}
	return len(f.hooks) > 0 || slices.ContainsFunc(f.units, func(u *unit) bool {
		switch {
		case f.Language == source.Go && u.parent != nil:
			return is(u.name, "init|TestMain")
		case f.Language == source.Ruby && is(f.At(u.start), "class|module") && u.parent != nil:
			// It reopens a class of the program, of the language, or of another test file.
			defines := slices.ContainsFunc(u.words, func(i int) bool { return f.At(i) == "<" })
			return !defines && f.holdsOwnMethod(u) || defines && c.places.has("class", u.name)
		case f.Language == source.Ruby && u.role == helper:
			return u.depth == 1
		case u.role == test && f.Language == source.Python: // nothing undoes an assignment to a module
			return slices.ContainsFunc(u.words, func(i int) bool { return f.match(i, "^ _ . _ =") && c.places.has("module", f.At(i)) })
		}
		return u.parent == nil && f.mentions(u, intruders[f.Language]...)
	})
}

func (f *file) holdsOwnMethod(u *unit) bool {
	for i := u.start; i <= u.end; i++ {
		if o := f.owners[i]; o.parent == u && o.role != suite || o == u && f.At(i) == "=" {
			return true
		}
	}
	return false
}

// restore puts every changed file of the tests back, since one that is left may not compile with the rest.
func (c *comparison) restore(edits []edit, r refactoring) (restored []bar.Restored) {
	homes := r.homes(c)
	arrived := map[string]*string{}
	for from, to := range homes {
		arrived[to] = new(r.follow(c.base.files[from].Text, from, c.tree.files[to]))
		if !testfile.Supports(to) {
			arrived[to] = new(withParts(c.base.files[from], c.tree.files[to], func(text string) string { return r.follow(text, from, nil) }))
		}
	}
	left := map[*file]bool{} // Rust's files from which tests have moved unchanged, with the code that they test
	for was, now := range c.became {
		if was.role == test && was.file.path != now.file.path && !testfile.Supports(now.file.path) && !is(path.Base(now.file.path), "test*") && was.body() == now.body() {
			left[c.base.files[was.file.path]] = true
		}
	}
	for was, now := range c.became {
		if was.role == test && was.body() != now.body() {
			delete(left, c.base.files[was.file.path])
		}
	}
	for _, e := range edits {
		before, after := c.base.files[e.Path], c.tree.files[e.Path]
		one := bar.Restored{Change: e.Change, Content: arrived[e.Path]}
		switch {
		case one.Content != nil:
		case homes[e.Path] != "":
			continue
		case !testfile.Supports(e.Path):
			if after == nil || !changesParts(before, after) || left[before] {
				continue
			}
			one.Content = new(withParts(before, after, func(text string) string { return r.bump(r.follow(text, e.Path, nil), e.after) }))
		case !e.unread && !e.Old.Absent():
			text := e.before
			if before != nil {
				text = r.follow(text, e.Path, after)
			}
			if text = r.bump(text, e.after); text != e.before {
				one.Content = &text
			}
		}
		restored = append(restored, one)
	}
	return restored
}
