package tests

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

var platform = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|arm|arm64|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)_test\.go$`)
})

// readExclusions marks the units that the runner passes over for the way they are declared.
func (f *file) readExclusions() {
	exclude := func(u *unit, key string) { u.marks = append(u.marks, mark{what: excluded, key: key, on: u}) }
	if f.Language == source.Go {
		for _, c := range f.Comments {
			tag := strings.Fields(strings.TrimPrefix(c.Text, "//"))
			if len(tag) > 1 && tag[0] == "go:build" && len(f.Tokens) > 0 && c.Offset < f.Tokens[0].Offset && !is(strings.Join(tag[1:], ""), "!windows|linux|unix") {
				exclude(f.units[0], strings.Join(tag, ""))
			}
		}
		if suffix := platform().FindString(f.path); suffix != "" {
			exclude(f.units[0], suffix)
		}
	}
	type scoped struct {
		in   int
		name string
	}
	seen := map[scoped]*unit{}
	for _, u := range f.units[1:] {
		switch has := func(words string) bool { return f.holds(u.start, u.named, words) }; {
		case f.Language == source.Python && u.role == suite && !strings.HasPrefix(u.name, "Test") && !f.match(u.named+1, "( !object|)"),
			f.Language == source.Python && u.name == "__init__" && strings.HasPrefix(u.parent.name, "Test") && !f.match(u.parent.named+1, "("),
			f.Language == source.Java && u.role == test && has("private|static"),
			f.Language == source.Java && u.role == suite && (has("abstract") || u.depth > 1 && !has("Nested|static")),
			f.Language == source.Ruby && u.role == suite && f.At(u.start) == "class" && !f.match(u.start, "class ~<"):
			if u.role == helper {
				u = u.parent
			}
			exclude(u, "declared")
		case f.Language == source.Go && u.name == "TestMain" && !f.mentions(u, ". Run|VerifyTestMain|RunMain|Main (", "( m ,|)", ", m ,|)"):
			f.hooks = append(f.hooks, mark{what: "does not run the tests", on: u})
		}
		if f.Language == source.Python || f.Language == source.Ruby && f.At(u.start) == "def" {
			at := scoped{f.Tokens[u.start].Parent, u.name}
			if first := seen[at]; first != nil && first.role != helper {
				first.marks = append(first.marks, mark{what: shadowed, on: first, always: true})
			}
			seen[at] = u
		}
	}
	// Whatever skips in pytest's own hooks or an automatic fixture skips the tests of other files.
	for _, u := range f.units {
		shared := u.parent == nil || is(u.name, "pytest_*") || f.holds(u.start, u.named, "autouse")
		for _, m := range u.marks {
			if shared && m.what == skipped && is(path.Base(f.path), "conftest.py|__init__.py|spec_helper.rb|test_helper.rb") {
				f.hooks = append(f.hooks, mark{what: filters, key: m.key, on: u})
			}
		}
	}
}

func (f *file) mentions(u *unit, patterns ...string) bool {
	for _, i := range u.words {
		if f.matchAny(i, patterns...) {
			return true
		}
	}
	return false
}
