package tests

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// compare says which of the base's tests are lost or weakened, and which live on under another name.
func (c *comparison) compare() (moved []bar.Moved, kept []string) {
	for _, u := range slices.Concat(c.base.units(test), c.base.units(helper), c.base.units(suite)) {
		u.old = true
	}
	c.pair(test)
	c.pair(helper)
	c.pair(suite)
	c.findGains()
	duplicate := c.duplicates()
	for _, u := range c.base.units(test) {
		if c.base.off(u) || !c.places.looksAt(u.file.path) {
			continue
		}
		var found []bar.Moved
		if !duplicate[u] {
			found = c.test(u)
		}
		if moved = append(moved, found...); len(found) == 0 {
			kept = append(kept, c.keptNames(u)...)
		}
	}
	// Tests in files that did not change may use these.
	for _, u := range slices.Concat(c.base.units(suite), c.base.units(helper)) {
		if now := c.became[u]; now != nil && !c.base.reached[u] {
			what := c.weaker(u, now)
			if m := newMarks(c.base.facts(u).marks, c.tree.facts(now).marks); len(m) > 0 && u.role == helper {
				what = m[0].what
			}
			if what != "" {
				moved = append(moved, about(bar.WeakenedTests, now, what))
			}
		}
	}
	var before, after []mark
	for _, f := range c.base.order {
		before = append(before, f.hooks...)
	}
	for _, f := range c.tree.order {
		after = append(after, f.hooks...)
	}
	for _, m := range newMarks(before, after) {
		moved = append(moved, about(bar.WeakenedTests, m.on, m.what))
	}
	return moved, kept
}

// about words a finding so that it follows the name of a test, or else that of the file.
func about(safeguard string, u *unit, what string) bar.Moved {
	m := bar.Moved{Safeguard: safeguard, File: u.file.path, What: what}
	switch {
	case u.role == test:
		m.Test = u.label()
	case u.name != "":
		m.What = "has " + text.Name(u.name, 80) + ", which " + what
	}
	return m
}

func (u *unit) label() string {
	if u.name == "" {
		return fmt.Sprintf("%s (line %d)", u.title(), u.file.Tokens[u.start].Line)
	}
	return u.name
}

func (c *comparison) test(u *unit) (moved []bar.Moved) {
	now := c.became[u]
	if now == nil {
		heirs := c.heirs(u)
		if n := slices.IndexFunc(heirs, func(h *unit) bool { return c.was[h] == nil && h.role == test && c.livesOn(u, h) }); n >= 0 {
			now = heirs[n]
		} else if !c.livesOn(u, heirs...) {
			return []bar.Moved{c.gone(u)}
		}
		if c.weaker(u, now) != "" {
			return []bar.Moved{c.gone(u)}
		}
		now = cmp.Or(now, heirs[0])
	} else if what := c.weaker(u, now); what != "" {
		moved = append(moved, about(bar.WeakenedTests, now, what))
	}
	if marks := newMarks(c.base.marks(u), c.tree.marks(now)); len(marks) > 0 {
		m, safeguard := marks[0], bar.WeakenedTests
		if m.what == excluded {
			safeguard = bar.DeletedTests
		}
		return []bar.Moved{about(safeguard, m.on, m.what)}
	}
	return moved
}

func (c *comparison) gone(u *unit) bar.Moved {
	if c.tree.files[u.file.path] == nil {
		return about(bar.DeletedTests, u, "is deleted with its file, or moved to where the runner may not look")
	}
	return about(bar.DeletedTests, u, "is deleted, or no longer declared as a test")
}

func newMarks(before, after []mark) (added []mark) {
	had := map[string]int{}
	for _, m := range before {
		had[m.what+m.key]++
	}
	for _, m := range after {
		if had[m.what+m.key]--; had[m.what+m.key] < 0 {
			added = append(added, m)
		}
	}
	return added
}
