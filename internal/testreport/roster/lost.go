package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Loss is a test that passed before, and did not run now. Test is empty where only counts are known.
type Loss struct{ Test, What string }

const (
	isMissing = "is missing"
	isSkipped = "is skipped"
)

// Lost compares two runs. kept names the tests that are known to live on under another name.
func Lost(before, now Roster, kept []string) (losses []Loss) {
	had := max(before.Count.Passed, len(before.Passed))
	if had == 0 {
		return nil
	}
	stopped := before.Finished && !now.Finished
	if stopped && now.Count.Passed == 0 && len(now.Passed) == 0 {
		return []Loss{{What: fmt.Sprintf("the run ends without a summary, so every test that passed before (%d) %s", had, isMissing)}}
	}
	gone, fresh := unpaired(before.Passed, slices.Concat(now.Passed, now.Failed), whole)
	_, newlySkipped := unpaired(before.Skipped, now.Skipped, whole)
	if named(before) && named(now) {
		losses = lostByName(gone, fresh, newlySkipped, now, kept)
	} else {
		losses = lostByCount(before, now, gone, newlySkipped, len(kept))
	}
	if stopped && len(losses) == 0 {
		return []Loss{{What: "the summary of a run that finished before " + isMissing}}
	}
	return losses
}

func named(r Roster) bool { return !r.Partial && (len(r.Passed) > 0 || r.Count.Passed == 0) }

func lostByName(gone, fresh, newlySkipped []string, now Roster, kept []string) (losses []Loss) {
	// A test that is skipped under its own name is lost, whatever else has appeared.
	left, newlySkipped := unpaired(gone, newlySkipped, whole)
	sameName, _ := unpaired(gone, left, whole)
	for _, name := range sameName {
		losses = append(losses, Loss{name, isSkipped})
	}
	left, fresh = unpaired(left, fresh, title)
	// A skipped group may hide its members, and one that ran takes the place of a test of its name.
	skips, groups := map[string]bool{}, map[string]bool{}
	for _, name := range newlySkipped {
		skips[name], skips[title(name)] = true, true
	}
	for _, name := range fresh {
		groups[parent(name)], groups[withoutCase(name)] = true, true
	}
	skippedNow := func(name string) bool {
		return skips[title(name)] || skips[withoutCase(name)] || slices.ContainsFunc(ancestors(name), func(group string) bool { return skips[group] })
	}
	isKept := keeper(kept)
	left = slices.DeleteFunc(left, func(name string) bool { return groups[name] || isKept(name) })
	for _, name := range left {
		if skippedNow(name) {
			losses = append(losses, Loss{name, isSkipped})
		}
	}
	left = withoutLookalikes(slices.DeleteFunc(left, skippedNow), fresh, now.Runner)
	if now.Runner == "go" && len(left) <= len(kept) {
		left = slices.DeleteFunc(left, func(name string) bool { return parent(name) == "" }) // its tests may have moved to another package
	}
	for _, name := range left {
		losses = append(losses, Loss{name, isMissing})
	}
	slices.SortFunc(losses, func(a, b Loss) int { return cmp.Or(cmp.Compare(a.Test, b.Test), cmp.Compare(a.What, b.What)) })
	return slices.Compact(losses)
}

func lostByCount(before, now Roster, gone, newlySkipped []string, kept int) (losses []Loss) {
	left, _ := unpaired(gone, newlySkipped, whole)
	known, _ := unpaired(gone, left, whole)
	for _, name := range known {
		losses = append(losses, Loss{name, isSkipped})
	}
	if before.Cut && now.Cut && (now.Runner == "go" || now.Runner == "cargo") {
		return losses // they count a package at a time, and the two cuts took different ones
	}
	fall := before.Count.Passed - now.Count.Passed - max(0, now.Count.Failed-before.Count.Failed) - len(known)
	// A test that lives on runs, so it explains no skip.
	skips := max(0, min(fall, now.Count.Skipped-before.Count.Skipped-len(known)))
	say := func(n int, what string) {
		if n > 1 {
			what = strings.Replace(what, "is", "are", 1)
		}
		if n > 0 {
			losses = append(losses, Loss{What: fmt.Sprintf("%s %s: %d passed before, and %d now", text.Count(n, "test"), what, before.Count.Passed, now.Count.Passed)})
		}
	}
	say(skips, isSkipped)
	say(fall-skips-kept, isMissing)
	return losses
}

// unpaired pairs names of the two lists that have the same key, and returns the rest of each. An empty key pairs with none.
func unpaired(a, b []string, key func(string) string) (restOfA, restOfB []string) {
	without := func(names, others []string) (rest []string) {
		free := map[string]int{}
		for _, name := range others {
			free[key(name)]++
		}
		for _, name := range names {
			if k := key(name); k != "" && free[k] > 0 {
				free[k]--
			} else {
				rest = append(rest, name)
			}
		}
		return rest
	}
	return without(a, b), without(b, a)
}
