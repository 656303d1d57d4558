package tests

import (
	"maps"
	"slices"
	"strconv"
)

// absorbs reports whether a unit has taken a claim in, as when assertions become a table or one comparison of the whole.
func (c *comparison) absorbs(heir *unit, m claim, same bool, spread map[string]int) bool {
	gained := c.gained[heir]
	gained = gained[:min(len(gained), maxSpan)]
	if heir.role == suite && !m.row || !slices.ContainsFunc(gained, func(g claim) bool { return g.replaces(m) || m.row && g.doubt == sure }) {
		return false
	}
	// What the cases of a new table had in common may be said in another way, if what told them apart is kept.
	atoms, table := c.claimed(m), heir.looped() || slices.ContainsFunc(gained, func(g claim) bool { return g.row })
	if table && !m.row && slices.ContainsFunc(slices.Collect(maps.Keys(atoms)), func(atom string) bool { return atom[0] == '"' && spread[atom] == 1 }) {
		maps.DeleteFunc(atoms, func(atom string, _ bool) bool { return atom[0] == '"' && spread[atom] > 1 })
	}
	for _, atom := range listed(m, gained) {
		delete(atoms, atom)
	}
	switch values, calls, names := c.share(atoms, heir); {
	case values.all > 0:
		return values.whole() && (same || table || m.row || calls.whole() || names.atLeast(2, 3))
	case c.parametric(m) && calls.whole():
		return true
	default:
		return table || names.whole() || same && names.all == 0
	}
}

// parametric reports whether an assertion gets its values from a table or from its callers.
func (c *comparison) parametric(m claim) bool {
	u := m.file.owners[m.start]
	claims := c.base.facts(u).claims
	return u.role == helper || u.looped() || slices.ContainsFunc(claims[:min(len(claims), maxSpan)], func(c claim) bool { return c.row })
}

// listed gives the numbers in an assertion that a comparison with a whole list makes needless: its length, and places in it.
func listed(m claim, gained []claim) (atoms []string) {
	length := 0
	for _, g := range gained[:min(len(gained), maxDepth)] {
		for i := g.start; g.strength == exact && !g.row && i < min(g.end, g.start+maxSpan); i++ {
			if g.file.At(i) == "[" && is(g.file.At(i-1), "==|(|,|!|eq") && g.file.Tokens[i].Pair-i < maxSpan {
				length = max(length, len(g.file.elements(i)))
			}
		}
	}
	for i := m.start; length > 0 && i <= min(m.end, m.start+maxSpan); i++ {
		if n, err := strconv.Atoi(m.file.At(i)); err == nil && (n < length && m.file.match(i-1, "[ _ ]") || n == length && m.file.holds(m.start, m.end, "len|length|size|toHaveLength")) {
			atoms = append(atoms, `"`+m.file.At(i), "len", "len(", "length", "length(", "size", "size(")
		}
	}
	return atoms
}

// keeps reports whether a unit has every name and value of a claim.
func (c *comparison) keeps(u *unit, m claim) bool {
	values, _, names := c.share(c.claimed(m), u)
	return values.atLeast(1, 1) && names.atLeast(1, 1)
}
