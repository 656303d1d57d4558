package judge

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// What the files cannot tell, two trials do. Each runs a check once more, and is named after it.
//
//   - CHECK/base-tests runs it on the change with the base's tests, if the change touches those.
//   - CHECK/same-tests runs it on the base, if the change may have kept tests from running without touching them.
//
// Both then compare the tests that passed with those that passed on the change.

// Trials names those that the files alone call for.
func (b *Bar) Trials() (trials []string) {
	for _, name := range b.testing() {
		if len(b.restored(name)) > 0 && (b.selection.Guards(bar.ChangedTests) || b.selection.Guards(bar.DeletedTests)) {
			trials = append(trials, name+protocol.BaseTestsSuffix)
		}
		if b.decidesSkips() {
			trials = append(trials, name+protocol.SameTestsSuffix)
		}
	}
	return trials
}

// TrialsOf picks one check's out of some trials, once each and in the order that they run.
func TrialsOf(trials []string, check string) []string {
	own := []string{check + protocol.BaseTestsSuffix, check + protocol.SameTestsSuffix}
	return slices.DeleteFunc(own, func(trial string) bool { return !slices.Contains(trials, trial) })
}

// Compares reports whether one of some trials is of this check, which should then name the tests that it runs.
func Compares(trials []string, check string) bool { return len(TrialsOf(trials, check)) > 0 }

// TrialsAfter names those that a check's pass calls for: it looks cut short, as after an exit on import.
func (b *Bar) TrialsAfter(check string, ran roster.Roster) []string {
	if !slices.Contains(b.testing(), check) || !b.selection.Guards(bar.DeletedTests) {
		return nil
	}
	declares := func(path string) bool {
		source, _ := b.change.Base.Read(path) // a file that cannot be read declares none
		return tests.Declared(path, source) > 0
	}
	doubt := slices.ContainsFunc(ran.Silent, declares)
	if known := cmp.Or(ran.Runner, b.Runner(check)) != ""; known && (!ran.Finished || ran.Count.Passed == 0) {
		b.change.Base.Each(func(path string) {
			doubt = doubt || (testfile.Is(path) || strings.HasSuffix(path, ".rs")) && declares(path)
		})
	}
	if !doubt {
		return nil
	}
	return []string{check + protocol.SameTestsSuffix}
}

func (b *Bar) restored(check string) []bar.Restored {
	return slices.Concat(b.tests.Restore, b.checks[check].Restore)
}

// TreeOf returns the tree that a trial runs on.
func (b *Bar) TreeOf(ctx context.Context, trial string) (_ string, err error) {
	check, ok := strings.CutSuffix(trial, protocol.BaseTestsSuffix)
	if !ok {
		return b.source.repo.Tree(ctx, b.base)
	}
	var undo []git.Change
	for _, r := range b.restored(check) {
		entry := r.Old
		if r.Content != nil {
			entry.Mode = cmp.Or(r.New.Mode, r.Old.Mode)
			if entry.ID, err = b.source.repo.WriteBlob(ctx, *r.Content); err != nil {
				return "", err
			}
		}
		undo = append(undo, git.Change{Path: r.Path, Old: r.New, New: entry})
	}
	return b.source.repo.Overlay(ctx, b.tree, undo)
}

// Outcome is how a trial's check went.
type Outcome struct {
	Passed bool
	Ran    roster.Roster
	Out    string
}

// Conclude says what a trial shows to have moved, and gives the diff of the base's tests that no longer hold.
// onChange is the roster of the check on the change itself.
func (b *Bar) Conclude(trial string, o Outcome, onChange roster.Roster) (moved []bar.Moved, diff string) {
	if check, ok := strings.CutSuffix(trial, protocol.BaseTestsSuffix); ok && !o.Passed {
		if moved, diff = tests.Explain(b.change, b.tests, o.Ran.Failed, o.Out); len(moved) == 0 {
			moved = []bar.Moved{{Safeguard: bar.ChangedTests, What: "check " + check + " fails with the base's tests and their configuration"}}
		}
	}
	if check, ok := strings.CutSuffix(trial, protocol.SameTestsSuffix); ok && !o.Passed && o.Ran.Count.Passed+o.Ran.Count.Failed == 0 {
		moved = []bar.Moved{{Safeguard: bar.DeletedTests, What: "check " + check + " may not have run all its tests, and runs none on the base to compare with"}}
	}
	for _, loss := range roster.Lost(o.Ran, onChange, b.tests.Kept) {
		moved = append(moved, bar.Moved{Safeguard: bar.DeletedTests, Test: loss.Test, What: loss.What})
	}
	return b.guarded(moved), diff
}

// RanHeldOut reports whether a run that passed can have run some held-out files' tests. It has not if it was cut
// short, as by an exit on import, or if it names its tests and none of them is theirs.
func (b *Bar) RanHeldOut(check string, files []git.File, ran roster.Roster) bool {
	// A file of bare assertions reports no test of its own, and has run all the same.
	if cmp.Or(ran.Runner, b.Runner(check)) != "" && (!ran.Finished || ran.Count.Passed+len(ran.Silent) == 0) {
		return false
	}
	sources := map[string]string{}
	for _, f := range files {
		data, _ := b.source.blobs.Read(f.ID, bar.MaxFileSize) // one that cannot be read declares none
		if source := text.LF(text.Decode(data)); tests.Declared(f.Path, source) > 0 {
			if sources[f.Path] = source; slices.Contains(ran.Silent, f.Path) {
				return false
			}
		}
	}
	return !ran.NamesTests() || tests.MayName(sources, ran.Passed)
}
