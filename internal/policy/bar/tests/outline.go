package tests

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// file is test code, read.
type file struct {
	*source.File
	path string
	// statements and owners hold the innermost of each, by token.
	statements []*statement
	owners     []*unit
	// units starts with the file itself.
	units []*unit
	// docs are the tests in Rust's doc comments.
	docs []*unit
	// hooks are the marks that act on tests elsewhere.
	hooks []mark
	// iterated holds the names that something loops over.
	iterated map[string]bool
	// candidates holds the markers that may start at each word.
	candidates map[string][]marker
	// constants is what constant has worked out.
	constants map[string][]int
	// qualified is what qualifies has worked out.
	qualified map[[2]string]bool
}

type role int

const (
	none role = iota
	suite
	helper
	test
)

// unit is a test, a function that tests may call, or a group of both.
type unit struct {
	span
	file   *file
	parent *unit
	role   role
	name   string
	// named is the token that gives the name.
	named, depth int
	// words are its own tokens, without its name and the units in it.
	words []int
	// old is set if it is the base's.
	old bool
	facts
}

// facts are what some code proves, and what keeps it from doing so.
type facts struct {
	claims []claim
	marks  []mark
}

const maxDepth = 24

// outline finds the units of a file.
func outline(path, text string) *file {
	f := &file{File: source.Lex(path, text), path: path}
	f.split()
	in := &unit{span: span{0, len(f.Tokens) - 1}, file: f, role: suite, named: -1}
	f.units, f.owners = []*unit{in}, make([]*unit, len(f.Tokens))
	for i := range f.Tokens {
		for i > in.end {
			in = in.parent
		}
		if u := f.declared(i, in); u.role != none && u.named <= u.end && u.end <= in.end && i > in.named && in.depth < maxDepth {
			u.file, u.parent, u.depth = f, in, in.depth+1
			for j := i - 1; j >= u.start && f.owners[j] == in; j-- {
				f.owners[j] = &u
			}
			in, f.units = &u, append(f.units, &u)
		}
		f.owners[i] = in
	}
	for i, u := range f.owners {
		if i != u.named && !f.layout(i) {
			u.words = append(u.words, i)
		}
	}
	return f
}

// title is a unit's name after those of its suites.
func (u *unit) title() string {
	if u.parent == nil {
		return u.name
	}
	return strings.TrimSpace(u.parent.title() + " " + u.name[:min(len(u.name), 256)])
}

// body spells a unit without its name.
func (u *unit) body() string {
	var b strings.Builder
	for _, i := range u.words {
		b.WriteString(u.file.plain(i) + " ")
	}
	return b.String()
}
