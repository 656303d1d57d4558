package tests

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// atoms are the names and values in a unit and in the constants, tables and helpers that it uses. A value starts with a quote.
func (c *comparison) atoms(u *unit) map[string]bool {
	if c.atomsOf[u] == nil {
		all, s := map[string]bool{}, c.tree
		if u.old {
			s = c.base
		}
		add := func(of *unit, words []int) {
			for _, i := range words {
				if atom := c.atom(of.file, i); atom != "" {
					all[atom] = true
				}
			}
		}
		add(u, u.words)
		seen, named := map[*unit]bool{}, map[string]bool{}
		for _, i := range u.words {
			if name := u.file.At(i); s == c.tree && !named[name] && len(named) < maxDepth && u.file.constant(name) != nil {
				named[name] = true
				add(u, u.file.constant(name))
			}
			if h := s.callee(u, i); h != nil && s == c.tree && !seen[h] && len(seen) < maxDepth {
				seen[h] = true
				add(h, h.words[:min(len(h.words), maxSpan)])
			}
		}
		c.atomsOf[u] = all
	}
	return c.atomsOf[u]
}

func (c *comparison) atom(f *file, i int) string {
	switch s := f.statements[i]; {
	case f.kind(i) == source.Word:
		if name, ok := c.renames[f.At(i)]; ok {
			return name
		}
		return f.At(i)
	case !f.literal(i) || f.message(i) || f.Language == source.Python && s.start == s.end:
		return "" // a message, or a docstring
	}
	return `"` + f.Tokens[i].Value()
}

// message reports whether a literal only words a failure.
func (f *file) message(i int) bool {
	open := f.Tokens[i].Parent
	if f.Language == source.Go {
		return f.match(open-1, "Error*|Fatal*|Log*|Run")
	}
	call := open - 1
	if f.At(call) == "!" {
		call--
	}
	switch {
	case f.kind(i) != source.String:
		return false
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

// values are the distinct values in a claim.
func (c *comparison) values(m claim) map[string]bool {
	all := map[string]bool{}
	for i := m.start; i <= min(m.end, m.start+maxSpan); i++ {
		if atom := c.atom(m.file, i); strings.HasPrefix(atom, `"`) {
			all[atom] = true
		}
	}
	return all
}
