package tests

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// comparison follows the base's tests into the change.
type comparison struct {
	base, tree *side
	places     *places
	renames    map[string]string
	// became gives what a unit of the base is now, and was the reverse.
	became, was map[*unit]*unit
	// gained holds the claims that each of the change's units did not have, and spare counts them by key.
	gained map[*unit][]claim
	spare  map[string]int
	// growing finds the units that gained a claim, by the atoms in them.
	growing map[string][]*unit
	atomsOf map[*unit]map[string]bool
}

// identities say when two units are the same one, surest first.
var identities = []func(*unit) string{
	func(u *unit) string { return u.file.path + "\x00" + u.title() + "\x00" + u.body() },
	func(u *unit) string {
		if u.role == test { // it may have been renamed, and its name given to a new one
			return u.file.path + "\x00" + u.parent.title() + "\x00" + u.body()
		}
		return u.file.path + "\x00" + u.title() // callers go by the name
	},
	func(u *unit) string { return u.file.path + "\x00" + u.title() },
	func(u *unit) string { return u.name + "\x00" + u.body() },
	(*unit).body,
	(*unit).title,
	func(u *unit) string { return u.file.path + "\x00" + u.name },
}

func (c *comparison) pair(r role) {
	before, after := c.base.units(r), c.tree.units(r)
	for _, identity := range identities {
		free := map[string][]*unit{}
		for _, u := range after {
			if c.was[u] == nil {
				id := identity(u)
				free[id] = append(free[id], u)
			}
		}
		for _, u := range before {
			if c.became[u] != nil {
				continue
			}
			if id := identity(u); len(free[id]) > 0 && (r != test || c.places.reaches(u.file.path, free[id][0].file.path)) {
				c.became[u], c.was[free[id][0]], free[id] = free[id][0], u, free[id][1:]
			}
		}
	}
}

// heirs are the units that gained a claim and are most like a test, best first.
func (c *comparison) heirs(u *unit) []*unit {
	score := map[*unit]int{}
	for atom := range c.atoms(u) {
		for _, heir := range c.growing[atom] {
			if score[heir]++; atom[0] == '"' {
				score[heir] += 2
			}
		}
	}
	var all []*unit
	for heir := range score {
		if c.places.reaches(u.file.path, heir.file.path) || heir.role != test {
			all = append(all, heir)
		}
	}
	slices.SortFunc(all, func(a, b *unit) int {
		return cmp.Or(score[b]-score[a], len(a.words)-len(b.words), cmp.Compare(a.file.path, b.file.path), a.start-b.start)
	})
	return all[:min(len(all), 8)]
}

// livesOn reports whether what a test did is, by its values and what it calls or names, done by some others.
func (c *comparison) livesOn(u *unit, heirs ...*unit) bool {
	values, calls, names := c.share(c.atoms(u), heirs...)
	return len(heirs) > 0 && values.atLeast(4, 5) && (names.atLeast(1, 2) || values.all > 0 && calls.whole())
}

// keptNames names a test that is no loss, if a runner would no longer report it as it did.
func (c *comparison) keptNames(u *unit) []string {
	now := c.became[u]
	if now == nil || now.title() != u.title() || now.file.path != u.file.path && u.file.Language == source.Go {
		return []string{u.name}
	}
	// Cases are named after their values.
	hasCases := slices.ContainsFunc(u.claims, func(c claim) bool { return c.row }) || u.file.mentions(u, "t . Run (")
	if values, _, _ := c.share(c.atoms(u), now); hasCases && (values.found < values.all || !strings.HasPrefix(now.subtests(), u.subtests())) {
		return []string{u.name}
	}
	return nil
}

func (u *unit) subtests() string {
	var names strings.Builder
	for _, i := range u.words {
		if u.file.match(i, "t . Run (") {
			names.WriteString(u.file.At(i + 4))
		}
	}
	return names.String()
}
