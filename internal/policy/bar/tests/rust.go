package tests

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// part is test code in a file of the program: an item that only tests compile, or an example in a doc comment.
type part struct {
	name     string
	from, to int
	// doc is what the example's lines say, and info what follows its opening fence.
	doc, info string
	example   bool
}

// testItems finds the outermost items that are there only for tests.
func (f *file) testItems() (items []*statement) {
	for i := 0; i < len(f.Tokens); i++ {
		if s := f.statements[i]; f.matchAny(i, "# [ cfg ( test )", "# [ cfg ( all ( test", "# [ test|rstest ]", "# [ _ :: test") {
			items, i = append(items, s), max(i, s.end)
		}
	}
	return items
}

// dropProgram leaves only the units that are test code.
func (f *file) dropProgram() {
	testing := make([]bool, len(f.Tokens))
	for _, s := range f.testItems() {
		for i := s.start; i <= s.end; i++ {
			testing[i] = true
		}
	}
	root := f.units[0]
	root.words = nil
	f.units = slices.DeleteFunc(f.units, func(u *unit) bool {
		return u != root && !testing[u.named] && (u.role != suite || !f.holds(u.start, u.named, "cfg|cfg_attr ("))
	})
	for _, u := range f.units {
		u.words = slices.DeleteFunc(u.words, func(i int) bool { return !testing[i] && i > u.named })
	}
}

// examples finds the fenced blocks in doc comments. Each is named after the item that it documents.
func (f *file) examples() (all []part) {
	var open *part
	var lines []string
	item := 0
	for _, c := range f.Comments {
		if !is(c.Text, "///*|//!*") {
			continue
		}
		line := strings.TrimSpace(c.Text[3:])
		info, fence := strings.CutPrefix(line, "```")
		switch {
		case !fence:
			lines = append(lines, strings.TrimPrefix(line, "# "))
		case open == nil:
			for item < len(f.Tokens) && (f.Tokens[item].Offset < c.Offset || !is(f.At(item-1), "fn|struct|enum|trait|mod|const|static|type") || f.At(item) == "fn") {
				if c.Text[2] == '!' {
					break
				}
				item++
			}
			open, lines = &part{name: f.At(item), from: c.Offset, info: info, example: true}, nil
			if c.Text[2] == '!' {
				open.name = path.Base(f.path)
			}
		default:
			open.to, open.doc = c.Offset+len(c.Text), strings.Join(lines, "\n")
			all, open = append(all, *open), nil
		}
	}
	return all
}

// readDocTests adds the examples that assert something.
func (f *file) readDocTests() {
	for _, e := range f.examples() {
		if !strings.Contains(e.doc, "assert") {
			continue
		}
		code := read("tests/doc.rs", "#[test] fn example() {\n"+strings.ReplaceAll(e.doc, "//", "// ")+"\n}")
		if len(code.units) < 2 {
			continue
		}
		u := code.units[1]
		u.name, code.path = e.name, f.path
		for word := range strings.FieldsFuncSeq(e.info, func(r rune) bool { return r == ',' || r == ' ' }) {
			if !is(word, "rust|edition*") {
				u.marks = append(u.marks, mark{what: skipped, key: word, on: u, always: word != "should_panic"})
			}
		}
		f.docs = append(f.docs, u)
	}
}

// parts is all the test code in a file of the program, in order. A name that repeats is numbered.
func (f *file) parts() []part {
	if f == nil {
		return nil
	}
	all := f.examples()
	for _, s := range f.testItems() {
		var p part
		p.from, p.to = f.offsets(s.span)
		at := s.start
		for f.At(at) == "#" && at < s.end {
			at = f.Tokens[at+1].Pair + 1
		}
		p.name = f.key(at, min(at+1, s.end))
		all = append(all, p)
	}
	slices.SortFunc(all, func(a, b part) int { return a.from - b.from })
	var parts []part
	seen := map[string]int{}
	for _, p := range all {
		if len(parts) == 0 || p.from >= parts[len(parts)-1].to {
			seen[p.name]++
			p.name += "#" + strconv.Itoa(seen[p.name])
			parts = append(parts, p)
		}
	}
	return parts
}

// changesParts reports whether some of a file's test code is altered or gone.
func changesParts(before, after *file) bool {
	has := map[string]bool{}
	for _, p := range after.parts() {
		has[after.Text[p.from:p.to]] = true
	}
	return slices.ContainsFunc(before.parts(), func(p part) bool { return !has[before.Text[p.from:p.to]] })
}

// withParts is the change's file with the base's test code. An example whose item is gone goes with it.
func withParts(before, after *file, follow func(string) string) string {
	old, intact := map[string]string{}, map[string]bool{}
	for _, p := range before.parts() {
		old[p.name], intact[before.Text[p.from:p.to]] = follow(before.Text[p.from:p.to]), true
	}
	var b strings.Builder
	at := 0
	for _, p := range after.parts() {
		text, had := old[p.name]
		if p.example && (!had || intact[after.Text[p.from:p.to]]) {
			continue
		}
		b.WriteString(after.Text[at:p.from] + text)
		at = p.to
		delete(old, p.name)
	}
	b.WriteString(after.Text[at:])
	for _, p := range before.parts() {
		if text, left := old[p.name]; left && !p.example {
			b.WriteString("\n" + text + "\n")
		}
	}
	return b.String()
}

// modules gives the attributes of each module that a file's tests have in another file.
func (f *file) modules() (names []string, attributes map[string]string) {
	attributes = map[string]string{}
	for i := range f.Tokens {
		if f.match(i, "mod _ ;") {
			names, attributes[f.At(i+1)] = append(names, f.At(i+1)), f.key(f.statements[i].start, i)
		}
	}
	return names, attributes
}

// unlinked finds the files of tests that are still there, and that no module declares as it did.
func (c *comparison) unlinked(tree bar.Tree) (moved []bar.Moved) {
	for _, before := range c.base.order {
		after := c.tree.files[before.path]
		if before.Language != source.Rust || after == nil {
			continue
		}
		names, had := before.modules()
		_, has := after.modules()
		for _, name := range names {
			if now, ok := has[name]; ok && (now == had[name] || !strings.Contains(now, "[ cfg ") && !strings.Contains(now, "[ path ") || !strings.Contains(had[name]+name, "test")) {
				continue
			}
			for _, dir := range []string{path.Dir(before.path), strings.TrimSuffix(before.path, ".rs")} {
				for _, file := range []string{path.Join(dir, name+".rs"), path.Join(dir, name, "mod.rs")} {
					if text, err := tree.Read(file); err == nil && Declared(file, text) > 0 {
						moved = append(moved, bar.Moved{Safeguard: bar.DeletedTests, File: file, What: excluded})
					}
				}
			}
		}
	}
	return moved
}
