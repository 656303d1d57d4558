package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/checks"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/program"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Bar is what a change does to its tests and to what its checks run, as far as the files tell.
type Bar struct {
	// Moved is what the safeguards' reviewer must see.
	Moved []bar.Moved
	// Redefined is set if a check would run something else, whichever safeguards are on.
	Redefined bool

	selection  protocol.Selection
	source     *source
	base, tree string
	change     bar.Change
	tests      tests.Result
	checks     map[string]checks.Result
	// decidesSkips reports whether the program's change could make a test skip itself. It reads many tests.
	decidesSkips func() bool
}

// OpenBar examines the change from base to tree. The caller must close what it returns.
func OpenBar(ctx context.Context, repo *git.Repo, s protocol.Selection, base, tree string) (*Bar, error) {
	changes, err := repo.Changes(ctx, base, tree)
	if err != nil {
		return nil, err
	}
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	b := &Bar{selection: s, source: &source{repo: repo, blobs: blobs}, base: base, tree: tree, checks: map[string]checks.Result{}}
	if b.change = b.source.change(ctx, base, tree, changes); s.Publishes() {
		b.examine()
		err = b.restoreFixtures(ctx)
	}
	if err = cmp.Or(err, b.source.err); err != nil {
		b.Close()
		return nil, fmt.Errorf("reading the tests: %w", err)
	}
	return b, nil
}

// Close ends the git process that reads the files.
func (b *Bar) Close() { b.source.blobs.Close() }

func (b *Bar) examine() {
	var moved []bar.Moved
	for _, check := range b.selection.Checks {
		b.checks[check.Name] = checks.Examine(b.change, check, b.selection.Setup)
		moved = append(moved, b.checks[check.Name].Moved...)
	}
	b.Redefined = len(moved) > 0
	b.tests = tests.Examine(b.change)
	b.Moved = b.guarded(slices.Concat(moved, program.Examine(b.change), b.tests.Moved))
	b.decidesSkips = sync.OnceValue(func() bool {
		// If git fails meanwhile, the trial tells.
		return b.selection.Guards(bar.DeletedTests) && (program.DecidesSkips(b.change) || b.source.err != nil)
	})
}

// guarded keeps, once each, what a safeguard that is on has found.
func (b *Bar) guarded(found []bar.Moved) (kept []bar.Moved) {
	seen := map[bar.Moved]bool{}
	for _, m := range found {
		if !seen[m] && b.selection.Guards(m.Safeguard) {
			seen[m], kept = true, append(kept, m)
		}
	}
	return kept
}

// Runner names a check's test runner. It is empty if none is known.
func (b *Bar) Runner(check string) string { return b.checks[check].Runner }

// testing lists the checks that run in the change's own checkout, and may run its tests.
func (b *Bar) testing() (names []string) {
	for _, c := range b.selection.Checks {
		if len(c.Command) > 0 && !c.HeldOut && b.checks[c.Name].MayRunTests {
			names = append(names, c.Name)
		}
	}
	return names
}

// Warnings say for which checks only the general rules apply, and which parts in definedBy protect nothing.
func (b *Bar) Warnings() (warnings []string) {
	for _, name := range b.testing() {
		if b.Runner(name) == "" && b.selection.Guards(bar.DeletedTests) {
			warnings = append(warnings, fmt.Sprintf("the test runner of check %s is unknown, so only the general rules guard its tests; "+
				"list its configuration in definedBy, and give it reports.junit", name))
		}
	}
	for _, c := range b.selection.Checks {
		for _, entry := range b.checks[c.Name].Unmatched {
			warnings = append(warnings, fmt.Sprintf("check %s's definedBy: %s matches no part of a file", c.Name, entry))
		}
	}
	return warnings
}

// Fit cuts a list of what moved to the API's bounds. Each safeguard keeps its share.
func Fit(moved []bar.Moved) (kept []bar.Moved) {
	type ranked struct {
		bar.Moved
		rank int
	}
	var all []ranked
	heard := map[string]int{}
	for _, m := range moved {
		all = append(all, ranked{m, heard[m.Safeguard]})
		heard[m.Safeguard]++
	}
	if len(all) > shared.MaxMoved {
		slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })
	}
	for _, m := range all[:min(len(all), shared.MaxMoved)] {
		const size = 256
		kept = append(kept, bar.Moved{Safeguard: text.Line(m.Safeguard, 32), File: text.Line(m.File, size), Test: text.Line(m.Test, size), What: text.Line(m.What, size)})
	}
	return kept
}
