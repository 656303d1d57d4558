package tests

import (
	"maps"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// atoms are the names and values in a unit and in the constants, tables and helpers that it uses.
// A value starts with a quote. A name that is called is there twice, once with a bracket after it.
func (c *comparison) atoms(u *unit) map[string]bool {
	if c.atomsOf[u] != nil {
		return c.atomsOf[u]
	}
	all, s := map[string]bool{}, c.tree
	if u.old {
		s = c.base
	}
	add := func(f *file, words []int) {
		for _, i := range words {
			c.collect(all, f, i)
		}
	}
	add(u.file, u.words)
	seen, named := map[*unit]bool{}, map[string]bool{}
	for _, i := range u.words {
		if name := u.file.At(i); !u.old && !named[name] && len(named) < maxDepth && u.file.constant(name) != nil {
			named[name] = true
			add(u.file, u.file.constant(name))
		}
		// A helper of the base that stays says nothing of where its callers went.
		if h := s.callee(u, i); h != nil && c.became[h] == nil && !seen[h] && len(seen) < maxDepth {
			seen[h] = true
			add(h.file, h.words[:min(len(h.words), maxSpan)])
			if u.old {
				delete(all, h.name+"(")
			}
		}
	}
	if f := u.file; !u.old && f.Language == source.Ruby && u.role == test {
		for _, i := range u.parent.words[:min(len(u.parent.words), maxSpan)] { // what let and subject give it
			if f.match(i, "^ let|let! ( :") && all[f.At(i+3)] || f.match(i, "^ subject") && (all["subject"] || all["is_expected"]) {
				maps.Copy(all, c.claimed(claim{file: f, span: f.statements[i].span}))
			}
		}
	}
	if u.looped() {
		for _, row := range u.parent.claims[:min(len(u.parent.claims), maxDepth)] {
			maps.Copy(all, c.claimed(row))
		}
	}
	c.atomsOf[u] = all
	return all
}

// looped reports whether a loop declares a test.
func (u *unit) looped() bool {
	if u.role != test || u.parent == nil || u.start >= len(u.file.statements) {
		return false
	}
	s := u.file.statements[u.start].outer
	for n := 0; s != nil && n < 2; s, n = s.outer, n+1 { // it may stand in a callback
		if u.file.matchAny(s.start, "for", "~"+iterators) || u.file.match(u.file.Tokens[s.start].Pair+1, ". "+iterators) {
			return true
		}
	}
	return false
}

// claimed are the atoms of a claim.
func (c *comparison) claimed(m claim) map[string]bool {
	all := map[string]bool{}
	for i := m.start; i <= min(m.end, m.start+maxSpan); i++ {
		c.collect(all, m.file, i)
	}
	return all
}

func (c *comparison) collect(all map[string]bool, f *file, i int) {
	switch atom := c.atom(f, i); {
	case atom == "":
	case atom[0] == '"' && f.match(f.Tokens[i].Parent-2, "CsvSource ( {"):
		for cell := range strings.SplitSeq(atom[1:], ",") {
			all[`"`+strings.Trim(cell, " '")] = true
		}
	case f.kind(i) == source.String && is(f.At(i), "%w*|%i*"):
		for word := range strings.FieldsSeq(strings.Trim(f.At(i)[2:], "[](){}")) {
			all[`"`+word] = true
		}
	case atom[0] != '"' && (f.At(i+1) == "(" || f.Language == source.Ruby && f.At(i-1) == "."):
		all[atom], all[atom+"("] = true, true
	default:
		all[atom] = true
	}
}

// share counts the values, the calls and all the names among some atoms, and how many of each some units have.
func (c *comparison) share(atoms map[string]bool, others ...*unit) (values, calls, names portion) {
	for atom := range atoms {
		name, called := strings.CutSuffix(atom, "(")
		p := &names
		switch {
		case atom[0] == '"':
			p, name = &values, atom
		case phrasing(name):
			continue
		case called:
			p = &calls
		}
		if p.all++; slices.ContainsFunc(others, func(o *unit) bool { return c.atoms(o)[name] }) {
			p.found++
		}
	}
	return values, calls, names
}

type portion struct{ found, all int }

func (p portion) atLeast(parts, of int) bool { return p.found*of >= p.all*parts }

// whole reports whether there are some, and all are found.
func (p portion) whole() bool { return p.all > 0 && p.found == p.all }

// plumbing is what tables, subtests and assertions are made with.
const plumbing = "self|to|void|public|do|end|if|for|in|of|Test|ParameterizedTest|CsvSource|ValueSource|MethodSource|arguments|parametrize|subTest|" +
	"try|catch|except|else|pass|case|Fail*|Run|Helper|Diff|Ok|Err|unwrap|raises|isInstanceOf|is_expected|subject|aggregate_failures"

// phrasing reports whether a name says how a test is written, and not what it tries.
func phrasing(name string) bool {
	return vocabulary(name) || is(name, declarers+"|"+iterators+"|"+plumbing) || name != strings.ToUpper(name) && is(matcher(name), exactWords+"|"+truthWords+"|"+raisesWords)
}

func (c *comparison) atom(f *file, i int) string {
	switch s := f.statements[i]; {
	case f.kind(i) == source.Word:
		if name, ok := c.renames[f.At(i)]; ok {
			return name
		}
		return f.At(i)
	case !f.literal(i) || f.message(i) || f.Language == source.Python && s.start == s.end && f.Tokens[i].First && !is(f.At(f.Tokens[i].Parent), "(|["):
		return "" // a message, or a docstring
	}
	return `"` + f.Tokens[i].Value()
}

// message reports whether a literal only words a failure, or names a case or its parameters.
func (f *file) message(i int) bool {
	open := f.Tokens[i].Parent
	if f.Language == source.Go {
		label := f.match(i-2, "name|desc* :") || i == open+1 && f.match(f.Tokens[max(0, f.Tokens[max(0, open)].Parent-1)].Pair-1, "struct { name|desc*")
		return label || f.match(open-1, "Error*|Fatal*|Log*|Run") || f.match(i-2, `diff \!=`)
	}
	call := open - 1
	if f.At(call) == "!" {
		call--
	}
	switch {
	case f.kind(i) != source.String:
		return false
	case f.matchAny(i-2, "parametrize|MethodSource ("), f.match(open-2, "parametrize ( (|["):
		return true
	case f.match(call, "panic|unreachable|fail|flunk|AssertionError|withMessage|describedAs|println|eprintln"), f.Language == source.Rust && f.match(call, "expect|expect_err ("):
		return true
	case f.At(i-1) != "," || !strings.Contains(f.At(i), " "):
		return false
	case f.At(open) != "(":
		return f.Language == source.Python && f.At(f.statements[i].start) == "assert"
	case f.Tokens[open].Pair-open > maxSpan || !verb(f.At(call), "assert") && f.At(call-2) != "assert":
		return false
	}
	operands, all := 2, f.elements(open)
	if is(matcher(f.At(call)), truthWords) {
		operands = 1
	}
	return len(all) > operands && i >= all[operands].start
}

// constant gives the tokens of the value that a name is given outside any test.
func (f *file) constant(name string) []int {
	if f.constants == nil {
		f.constants = map[string][]int{}
		for i, s := range f.statements {
			if f.owners[i].role != suite || f.kind(i) != source.Word || !is(f.At(i+1), "=|:") || f.At(i+1) == ":" && !is(f.At(i-1), "const|static") || f.constants[f.At(i)] != nil || i > s.start+maxDepth {
				continue
			}
			for j := i + 2; j <= min(s.end, i+maxSpan); j++ {
				f.constants[f.At(i)] = append(f.constants[f.At(i)], j)
			}
		}
	}
	return f.constants[name]
}
