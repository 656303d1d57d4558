// Package checks works out from a check's command what it runs, and whether a change alters that.
//
// A walker follows the command through the base's files, and leaves watches. Each has a view of some
// files, which keeps what decides the check. A changed file has moved if a view of it differs.
package checks

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/checks/part"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Result is what one check runs on the base, and what a change does to that.
type Result struct {
	// Runner names the test runner. It is empty if none is known.
	Runner string
	// MayRunTests is false only for a check that is known to lint, format, build or the like.
	MayRunTests bool
	// Moved holds the changes to what it runs.
	Moved []bar.Moved
	// Restore puts its changed configuration back, for the trial with the base's tests.
	Restore []bar.Restored
	// Unmatched holds the entries of definedBy that name a part which the base does not have, as after a slip.
	Unmatched []string
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	noTestName = lazy(`(?i)(^|[-_:. ])(\w*lint\w*|format\w*|fmt|style|vet|build|compile|types?|typecheck|typing)($|[-_:. ])`)
	testName   = lazy(`(?i)test|spec|e2e|unit|integration`)
	// fixtures hold projects that tests read, and that configure no check.
	fixtures = lazy(`(^|/)(testdata|fixtures|__fixtures__|test/resources)/.*/`)
)

// Examine follows a check's command, and that of setup, through the base's files.
func Examine(change bar.Change, check protocol.Candidate, setup []string) Result {
	w := newWalker(change.Base, check.Env)
	if len(check.Command) > 0 {
		w.run(".", check.Command)
	}
	names := check.Name + " " + w.entry
	lints := noTestName().MatchString(names) && !testName().MatchString(names)
	r := Result{Runner: w.runner, MayRunTests: w.runner != "" || (w.unknown || len(check.Command) == 0) && !lints}
	if len(check.Command) > 0 {
		w.run(".", setup)
	}
	if w.steps > maxSteps && len(change.Files) > 0 {
		r.Moved = append(r.Moved, bar.Moved{Safeguard: bar.CheckDefinition, What: "check " + check.Name + " runs too many commands to follow"})
	}
	w.compare(change, func(file git.Change, labels []string, err error) {
		r.Moved = append(r.Moved, moved(bar.CheckDefinition, check.Name, file, labels, err))
		if r.MayRunTests {
			r.Restore = append(r.Restore, restore(change, file, labels)...)
		}
	})

	named := newWalker(change.Base, nil)
	named.exact = true
	for _, entry := range check.Parts {
		files, keys, _ := part.Split(entry)
		if !w.hasPart(files, keys) {
			r.Unmatched = append(r.Unmatched, entry)
		}
		// A file may have that very name.
		named.watches = append(named.watches, watch{pattern: files, view: parts(keys)}, watch{pattern: entry, view: verbatim})
	}
	named.compare(change, func(file git.Change, labels []string, err error) {
		r.Moved = append(r.Moved, moved(bar.DefinedBy, check.Name, file, labels, err))
	})
	return r
}

func (w *walker) hasPart(files, keys string) bool {
	set := glob.Restricting(files)
	for dir, names := range w.listing() {
		for _, name := range names {
			if file, f := path.Join(dir, name), (facts{}); set.Has(file) && (parts(keys)(w.read(file), f) != nil || len(f) > 0) {
				return true
			}
		}
	}
	return false
}

func moved(safeguard, check string, file git.Change, labels []string, err error) bar.Moved {
	what := "changes"
	switch {
	case err != nil:
		what = "cannot be read (" + err.Error() + ")"
	case file.New.Absent():
		what = "is deleted"
	case file.Old.Absent():
		what = "is new"
	case labels[0] != wholeFile && len(labels) > 3:
		what += " in " + strings.Join(labels[:3], ", ") + " and more"
	case labels[0] != wholeFile:
		what += " in " + strings.Join(labels, ", ")
	}
	return bar.Moved{Safeguard: safeguard, File: file.Path, What: what + ", and decides what check " + check + " runs"}
}

// watch is a view of the files that match a pattern.
type watch struct {
	pattern string
	view    view
	// nested is set for a file that governs only the directory that it is in.
	nested bool
}

// compare reports each changed file of which a view differs, or cannot be had.
func (w *walker) compare(change bar.Change, report func(file git.Change, labels []string, err error)) {
	set := glob.NewFoldSet()
	for i, watch := range w.watches {
		_ = set.Add(watch.pattern, i) // a name that is no pattern, such as one outside the repository, matches no file
	}
	// A new package may have settings of its own, unless tests could have been moved below them.
	deletes := slices.ContainsFunc(change.Files, func(f git.Change) bool { return f.New.Absent() })
	for _, file := range change.Files {
		watches := slices.DeleteFunc(slices.Clone(set.Match(file.Path)), func(i int) bool {
			return w.watches[i].nested && (fixtures().MatchString(file.Path) || !deletes && file.Old.Absent() && !w.isDir(path.Dir(file.Path)))
		})
		if len(watches) == 0 {
			continue
		}
		before, baseErr := readSide(change.Base, file.Path)
		after, err := readSide(change.Tree, file.Path)
		if err == nil {
			err = baseErr
		}
		labels := map[string]bool{}
		for _, i := range watches {
			if err == nil && before != after {
				err = differences(w.watches[i].view, before, after, w.exact, labels)
			}
		}
		if err != nil || len(labels) > 0 {
			report(file, slices.Sorted(maps.Keys(labels)), err)
		}
	}
}

func readSide(tree bar.Tree, file string) (source, error) {
	text, err := tree.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return source{path: file}, nil
	}
	return source{file, text, true}, err
}
