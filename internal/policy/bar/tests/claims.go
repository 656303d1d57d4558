package tests

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// without returns the claims that have no match among some others that is as sure to run.
func without(claims, others []claim, matches func(mine, other doubt) bool) (rest []claim) {
	free := map[string]*[vacuous + 1]int{}
	for _, o := range others {
		if free[o.key] == nil {
			free[o.key] = new([vacuous + 1]int)
		}
		free[o.key][o.doubt]++
	}
next:
	for _, c := range claims {
		for d := vacuous; free[c.key] != nil && d >= sure; d-- {
			if free[c.key][d] > 0 && matches(c.doubt, d) {
				free[c.key][d]--
				continue next
			}
		}
		rest = append(rest, c)
	}
	return rest
}

func (c *comparison) findGains() {
	for _, u := range slices.Concat(c.tree.units(test), c.tree.units(suite), c.tree.units(helper)) {
		if u.role == test && c.tree.off(u) || u.role == helper && (c.tree.reached[u] || c.was[u] == nil) {
			continue
		}
		var had []claim
		if was := c.was[u]; was != nil {
			had = c.base.facts(was).claims
		}
		c.gained[u] = without(c.tree.facts(u).claims, had, func(now, was doubt) bool { return was <= now })
		if u.role == suite { // nothing says that what lies between its tests is run
			c.gained[u] = slices.DeleteFunc(c.gained[u], func(c claim) bool { return !c.row })
		}
		for _, claim := range c.gained[u] {
			if claim.doubt < unawaited {
				c.spare[claim.key]++
			}
		}
		if len(c.gained[u]) == 0 && (c.was[u] != nil || u.role != test) {
			continue
		}
		for atom := range c.atoms(u) {
			if len(c.growing[atom]) < 64 {
				c.growing[atom] = append(c.growing[atom], u)
			}
		}
	}
}

// weaker says how a unit proves less than it did. now is nil if it is no longer one unit.
func (c *comparison) weaker(was, now *unit) string {
	had := c.base.facts(was).claims
	var has []claim
	if now != nil {
		has = c.tree.facts(now).claims
	}
	missing := without(had, has, func(was, now doubt) bool { return now <= was })
	doubted, old := map[string]doubt{}, map[string]bool{}
	for _, claim := range had {
		old[claim.key] = true
	}
	// A copy of an old assertion replaces no other, unless there are new steps for it to check.
	rewritten := false
	if now != nil && len(missing) > 0 {
		for atom := range c.atoms(now) {
			rewritten = rewritten || !c.atoms(was)[atom]
		}
	}
	var fresh []claim
	for _, claim := range without(has, had, func(now, was doubt) bool { return was >= now }) {
		if doubted[claim.key] = claim.doubt; !old[claim.key] || rewritten {
			fresh = append(fresh, claim)
		}
	}
	slices.SortStableFunc(missing, func(a, b claim) int { return b.needs() - a.needs() })
	spread := map[string]int{} // how many of the missing claims have each atom
	for _, m := range missing {
		for atom := range c.claimed(m) {
			spread[atom]++
		}
	}
	var heirs []*unit
	var cases portion
	merged := map[*statement]claim{} // by choice of platform, the assertion that now stands outside it
	tabled := slices.ContainsFunc(has, func(c claim) bool { return c.row })
	used := make([]bool, min(len(fresh), 4*maxSpan))
	for _, m := range missing {
		if d := doubted[m.key]; d > m.doubt && m.doubt < unreachable {
			return doubts[d]
		}
		if m.doubt >= caught || m.strength == incidental && (now == nil || ignores(now) <= ignores(was)) {
			continue
		}
		if c.spare[m.key] > 0 {
			c.spare[m.key]--
			continue
		}
		best, tried := -1, 0
		for n, f := range fresh[:len(used)] {
			if used[n] || f.row != m.row {
				continue
			}
			if tried++; tried < maxDepth && widened(m, f) {
				return "has a looser assertion"
			}
			if f.replaces(m) && (best < 0 || f.strength < fresh[best].strength) {
				best = n
			}
		}
		if best >= 0 {
			used[best] = true
			if choice := m.platformChoice(); choice != nil && fresh[best].platformChoice() == nil {
				merged[choice] = m
			}
			continue
		}
		if other, ok := merged[m.platformChoice()]; ok && m.mirrors(other) {
			delete(merged, m.platformChoice())
			continue
		}
		if now != nil && implied(m, was, now, has) {
			continue
		}
		if m.row && now != nil && !tabled && c.keeps(now, m) { // the values are used in some other way
			continue
		}
		if heirs == nil {
			if heirs = c.heirs(was); now != nil {
				heirs = append(heirs, now)
			}
			cases, _, _ = c.share(c.atoms(was), heirs...)
		}
		// A helper's assertion counts once for each call, and only the values tell the calls apart.
		if m.file.owners[m.start].role == helper && !m.row && !cases.atLeast(4, 5) || !slices.ContainsFunc(heirs, func(h *unit) bool { return c.absorbs(h, m, h == now, spread) }) {
			return lack(m, fresh, used, had, has)
		}
	}
	return ""
}

func (c claim) needs() int { return int(c.strength % opaque) }

func (c claim) replaces(old claim) bool {
	return int(c.strength) >= old.needs() && c.doubt <= old.doubt
}

// ignores counts the places where Go code drops an error, or only logs it.
func ignores(u *unit) (n int) {
	for _, i := range u.words {
		if u.file.At(i) == "_" && is(u.file.At(i+1), "=|:=") || u.file.match(i, "t . Log*") {
			n++
		}
	}
	return n
}

// lack words the loss of a claim.
func lack(m claim, fresh []claim, used []bool, had, has []claim) string {
	for n, f := range fresh[:len(used)] {
		if !used[n] && !f.row && !m.row {
			if f.doubt > m.doubt {
				return doubts[f.doubt]
			}
			return "has a looser assertion"
		}
	}
	count := func(claims []claim) int {
		return len(slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.row != m.row }))
	}
	noun := map[bool]string{false: "assertion", true: "row"}[m.row]
	if count(has) >= count(had) {
		return "has lost one " + noun + ", and repeats another"
	}
	return fmt.Sprintf("has %s where it had %d", text.Count(count(has), noun), count(had))
}
