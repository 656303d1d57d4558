package scan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// String is the same for two queries that differ only in layout.
func (q query) String() string { return unspaced(q.shape) + hole + strings.Join(q.values, hole) }

var firstTable = regexp.MustCompile(`(?i)\b(?:from|into|update)\s+(\S+)`)

// likenesses tell that a query is one that was there before, the surest first:
// by its text, by its table, or by its text without the table.
var likenesses = []func(shape string) string{
	unspaced,
	func(shape string) string { return strings.ToLower(unspaced(firstTable.FindString(shape))) },
	func(shape string) string { return unspaced(firstTable.ReplaceAllString(shape, "")) },
}

// addedQueries returns the queries of a text that take in a value which they did
// not take in before. It returns early if ctx ends.
func addedQueries(ctx context.Context, path, before, after string) (added []query) {
	now := queries(ctx, path, after)
	if len(now) == 0 {
		return nil
	}
	was := queries(ctx, path, before)
	gained, lost := uses(now), uses(was)
	for _, likeness := range likenesses {
		gainedKeys, lostKeys := keys(now, likeness), keys(was, likeness)
		gained, lost = without(gained, gainedKeys, lost, lostKeys), without(lost, lostKeys, gained, gainedKeys)
	}
	for _, u := range slices.CompactFunc(gained, func(a, b use) bool { return a.query == b.query }) {
		added = append(added, now[u.query])
	}
	return added
}

func queries(ctx context.Context, path, text string) (all []query) {
	for _, chunk := range chunks(len(text)) {
		if ctx.Err() == nil {
			all = append(all, findSQL(path, text, chunk)...)
		}
	}
	return all
}

// use is one value in one of a list of queries.
type use struct {
	query int
	value string
}

func uses(queries []query) (all []use) {
	for i, q := range queries {
		for _, value := range q.values {
			all = append(all, use{i, value})
		}
	}
	return all
}

func keys(queries []query, likeness func(string) string) []string {
	all := make([]string, len(queries))
	for i, q := range queries {
		all[i] = digest.Hex(32, likeness(q.shape))
	}
	return all
}

// without drops one of some uses for each of the others that has the same key and value.
func without(some []use, keys []string, others []use, otherKeys []string) (left []use) {
	count := map[[2]string]int{}
	for _, u := range others {
		count[[2]string{otherKeys[u.query], u.value}]++
	}
	for _, u := range some {
		key := [2]string{keys[u.query], u.value}
		if count[key]--; count[key] < 0 {
			left = append(left, u)
		}
	}
	return left
}
