// Package tests finds what a change does to the tests that the base had.
//
// It reads each changed test file into tests, helpers and their assertions, on both sides,
// and follows every test and assertion of the base to where the change has it.
package tests

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// Result is what a change does to the base's tests, as far as their source tells.
type Result struct {
	// Moved holds the tests that are lost or weakened.
	Moved []bar.Moved
	// Restore turns the change's tree into that of the trial: its program with the base's tests.
	// It is empty if the change touches no existing test, and then there is no trial.
	Restore []bar.Restored
	// Kept names the base's tests that no longer run under that name, and are no loss.
	Kept []string
}

// maxCode bounds the test code that is read in one change, on both sides together.
const maxCode = 16 << 20

// edit is a changed file that may hold tests, or serve them.
type edit struct {
	git.Change
	before, after string
	// unread is set if either side is no text that could be read.
	unread bool
}

// Examine reads the changed tests.
func Examine(change bar.Change) (r Result) {
	c := &comparison{
		base: newSide(), tree: newSide(), places: newPlaces(change.Base),
		became: map[*unit]*unit{}, was: map[*unit]*unit{}, gained: map[*unit][]claim{},
		spare: map[string]int{}, growing: map[string][]*unit{}, atomsOf: map[*unit]map[string]bool{},
	}
	var edits []edit
	size := 0
	for _, file := range change.Files {
		language := source.LanguageOf(file.Path)
		if !testfile.Supports(file.Path) && language != source.Rust || file.Old.ID == file.New.ID && file.Old.Link() == file.New.Link() {
			continue
		}
		e, err := open(change, file)
		code := testfile.Is(file.Path) || language != source.Unknown && !testfile.Data(file.Path)
		if size += len(e.before) + len(e.after); size > maxCode {
			size -= len(e.before) + len(e.after)
			e, err = edit{Change: file, unread: true}, errors.New("the change has more than 16 MiB of tests and their data")
		}
		switch edits = append(edits, e); {
		case !code:
		case err != nil:
			r.Moved = append(r.Moved, bar.Moved{Safeguard: bar.DeletedTests, File: file.Path, What: "cannot be read: " + err.Error()})
		case language != source.Unknown:
			if !file.Old.Absent() {
				c.base.add(read(file.Path, e.before))
			}
			if !file.New.Absent() {
				c.tree.add(read(file.Path, e.after))
			}
		}
	}
	if len(edits) == 0 {
		return r
	}
	var refactor refactoring
	touches := c.touches(edits)
	if touches {
		refactor = refactored(change, c.base, c.tree)
	}
	c.renames = refactor.renames
	moved, kept := c.compare()
	r.Moved, r.Kept = slices.Compact(slices.Concat(r.Moved, moved, c.general(edits), c.unlinked(change.Tree))), kept
	if touches {
		r.Restore = c.restore(edits, refactor)
	}
	return r
}

func open(change bar.Change, file git.Change) (e edit, err error) {
	e.Change = file
	for _, side := range []struct {
		tree bar.Tree
		text *string
	}{{change.Base, &e.before}, {change.Tree, &e.after}} {
		if *side.text, err = side.tree.Read(file.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return edit{Change: file, unread: true}, err
		}
	}
	return e, nil
}

// Declared counts the tests in a file's source.
func Declared(path, text string) int {
	if source.LanguageOf(path) == source.Unknown {
		return countTests(text).functions
	}
	return outline(path, text).declares()
}

func (f *file) declares() (n int) {
	for _, u := range f.units {
		if u.role == test {
			n++
		}
	}
	return n
}
