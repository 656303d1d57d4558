package tests

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// maxExplained bounds the failing tests that are looked up.
const maxExplained = 200

// Explain says which of the base's tests no longer hold, and gives the diff of just those.
// failed are the names that the runner gave, if it gave any, and out is what it printed.
func Explain(change bar.Change, r Result, failed []string, out string) (moved []bar.Moved, diff string) {
	c := &comparison{base: newSide(), tree: newSide(), places: newPlaces(change.Base), became: map[*unit]*unit{}, was: map[*unit]*unit{}}
	var edits []edit
	size := 0
	for _, file := range r.Restore {
		e := edit{Change: file.Change, unread: true}
		if size < maxCode {
			e, _ = open(change, file.Change) // its diff says that it is unread
		}
		size += len(e.before) + len(e.after)
		if edits = append(edits, e); source.LanguageOf(e.Path) != source.Unknown && !testfile.Data(e.Path) {
			c.base.add(read(e.Path, e.before))
			c.tree.add(read(e.Path, e.after))
		}
	}
	c.pair(test)

	const fails = "no longer holds as the base had it"
	var d differ
	var unexplained bool
	tests, shown := c.base.units(test), map[*unit]bool{}
	spellings := make([]spelling, len(tests))
	for n, u := range tests {
		spellings[n] = spell(u)
	}
	for _, name := range failed[:min(len(failed), maxExplained)] {
		n := lookUp(name, spellings)
		if n < 0 {
			moved, unexplained = append(moved, bar.Moved{Safeguard: bar.ChangedTests, Test: name, What: fails}), true
			continue
		}
		u := tests[n]
		if !shown[u] {
			shown[u], moved = true, append(moved, about(bar.ChangedTests, u, fails))
			unexplained = !d.test(u, c.became[u]) || unexplained
		}
	}
	if len(failed) > 0 && !unexplained {
		return moved, d.String()
	}
	// The cause lies around the tests: in data and helpers, or else in the rest of their files.
	around := func(e edit) bool {
		f := c.base.files[e.Path]
		return len(failed) > 0 && (f == nil || f.declares() == 0)
	}
	mentioned := func(e edit) bool { return strings.Contains(out, path.Base(e.Path)) }
	for _, chosen := range []func(edit) bool{
		func(e edit) bool { return around(e) && mentioned(e) }, around, mentioned, func(e edit) bool { return !e.Old.Absent() }, func(edit) bool { return true },
	} {
		some := slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return !chosen(e) })
		for _, e := range some {
			if d.file(e); len(failed) == 0 {
				moved = append(moved, bar.Moved{Safeguard: bar.ChangedTests, File: e.Path, What: "must be as the change has it for the check to pass"})
			}
		}
		if len(some) > 0 {
			break
		}
	}
	return moved, d.String()
}

// spelling is how a runner may name a test: as its words, in lower case, with a space at each end.
type spelling struct {
	name string
	// context are its suites and its file, which tell apart tests of one name.
	context []string
}

func spaced(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	return " " + strings.Join(words, " ") + " "
}

func spell(u *unit) spelling {
	name := u.name
	for _, placeholder := range []string{"%", "$", "#{"} { // what follows is filled in for each case
		if before, _, _ := strings.Cut(name, placeholder); strings.TrimSpace(before) != "" {
			name = before
		}
	}
	s := spelling{name: spaced(name), context: []string{spaced(strings.TrimSuffix(path.Base(u.file.path), path.Ext(u.file.path)))}}
	for in := u.parent; in != nil; in = in.parent {
		s.context = append(s.context, spaced(in.name))
	}
	return s
}

// lookUp finds the test that most of a runner's name speaks of, or gives -1.
func lookUp(name string, spellings []spelling) int {
	name = spaced(name)
	name += strings.ReplaceAll(name, "_", " ") // Minitest joins a title's words
	best, most := -1, 0
	for n, s := range spellings {
		if len(s.name) <= 2 || !strings.Contains(name, s.name) {
			continue
		}
		score := 2 * len(s.name)
		for _, around := range s.context {
			if strings.Contains(name, around) {
				score += len(around)
			}
		}
		if score > most {
			best, most = n, score
		}
	}
	return best
}

// MayName reports whether one of a runner's names may be that of a test in some sources, which go by their paths.
// That is also so if a test's name is computed, or if there is no test to name.
func MayName(sources map[string]string, names []string) bool {
	var spellings []spelling
	for path, text := range sources {
		f := outline(path, text)
		for _, u := range f.units {
			if u.role != test {
				continue
			}
			s, titled := spell(u), f.Language == source.JavaScript || f.Language == source.Ruby && f.At(u.named-1) != "def"
			if len(s.name) <= 2 || titled && (f.kind(u.named) != source.String || strings.ContainsAny(u.name[:1], "%$#")) {
				return true
			}
			spellings = append(spellings, s)
		}
	}
	return len(spellings) == 0 || slices.ContainsFunc(names, func(name string) bool { return lookUp(name, spellings) >= 0 })
}
