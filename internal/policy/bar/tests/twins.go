package tests

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// duplicates finds the tests that are gone, and of which one that stays did everything, after the same set-up.
func (c *comparison) duplicates() map[*unit]bool {
	furnished := map[*unit]bool{}
	for _, u := range slices.Concat(c.base.units(suite), c.base.units(helper)) {
		if u.role == helper {
			furnished[u.parent] = true
		} else if u.parent == nil || u.file.kind(u.named) != source.String || slices.ContainsFunc(u.words, func(i int) bool {
			return !is(u.file.At(i), "describe|context|function|do|end|=>|(|)|{|}|,")
		}) {
			furnished[u] = true
		}
	}
	type identity struct{ file, suite, steps string }
	identify := func(u *unit) identity {
		in := u.parent
		for in != nil && in.parent != nil && !furnished[in] {
			in = in.parent
		}
		return identity{u.file.path, in.title(), u.steps()}
	}
	staying, found := map[identity][]*unit{}, map[*unit]bool{}
	for _, u := range c.base.units(test) {
		if c.became[u] != nil && !c.base.off(u) {
			id := identify(u)
			staying[id] = append(staying[id], u)
		}
	}
	for _, u := range c.base.units(test) {
		if c.became[u] == nil {
			others := staying[identify(u)]
			found[u] = slices.ContainsFunc(others[:min(len(others), maxDepth)], func(o *unit) bool {
				return len(without(u.links(), o.links(), func(mine, other doubt) bool { return other <= mine })) == 0
			})
		}
	}
	return found
}

// link reports whether an assertion is one of a chain, such as request().expect(a).expect(b). Those only look at one result.
func (c claim) link() bool {
	return !c.row && c.file.match(c.start-2, ") . expect|andExpect (") && c.end == c.file.Tokens[c.start+1].Pair
}

// links are those of a unit. Two arguments, of which the first is a text, name an HTTP header, which has no letter case.
func (u *unit) links() (all []claim) {
	for _, c := range u.claims {
		if c.link() {
			if c.file.match(c.start+2, `"* ,`) {
				c.key = strings.ToLower(c.file.key(c.start, c.start+2)) + c.file.key(c.start+3, c.end)
			}
			all = append(all, c)
		}
	}
	return all
}

// steps spells a unit without its name and its links.
func (u *unit) steps() string {
	ends := map[int]int{}
	for _, c := range u.links() {
		if c.end-c.start < maxSpan { // or its key does not spell all of it
			ends[c.start-1] = c.end
		}
	}
	var b strings.Builder
	skip := -1
	for _, i := range u.words {
		if end, ok := ends[i]; ok {
			skip = max(skip, end)
		}
		if i > skip {
			b.WriteString(u.file.plain(i) + " ")
		}
	}
	return b.String()
}
