package tests

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// testFunction starts a line, so a test that is commented out, or is it.skip, is not counted.
var testFunction = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(` + strings.Join([]string{
		`func\s+(\([^)]*\)\s*)?(Test|Fuzz|Example|test)`,                                        // Go, Swift
		`(await\s+)?(t\.|Deno\.)?(it|test|specify)(\.(only|each|concurrent|serial))*\s*[(\x60]`, // JavaScript, Dart
		`(it|test|specify|scenario)\s+["'{]`,                                                    // RSpec, ExUnit
		`(async\s+)?def\s+test`,                                                                 // Python, Minitest
		`(public\s+)?function\s+test`,                                                           // PHPUnit
		`@(Test|ParameterizedTest|RepeatedTest|test)\b`,                                         // JUnit, Bats
		`\[(Fact|Theory|Test|TestCase|TestMethod)\b`,                                            // .NET
		`#\[(\w+::)?([tT]est|rstest)\b`,                                                         // Rust, PHPUnit
		`TEST(_F|_P|_CASE)?\s*\(`,                                                               // GoogleTest, Catch2
		`Scenario( Outline)?:`,                                                                  // Gherkin
	}, "|") + `)`)
})

// general is the rule for test files in which no test can be told from the next:
// scripts, and those in other languages. None may go, and together they must keep their count.
func (c *comparison) general(edits []edit) (moved []bar.Moved) {
	var before, after int
	var shrunk string
	arrived := map[string]string{}
	for _, e := range edits {
		if e.Old.Absent() {
			arrived[e.after] = e.Path
		}
	}
	for _, e := range edits {
		f := c.base.files[e.Path]
		if !testfile.Is(e.Path) || f != nil && (f.declares() > 0 || !f.script()) || f == nil && c.tree.files[e.Path] != nil {
			continue
		}
		had, has := countTests(e.before), countTests(e.after)
		to, arrives := arrived[e.before]
		switch {
		case !had.code || has.code:
		case !e.New.Absent():
			moved = append(moved, bar.Moved{Safeguard: bar.DeletedTests, File: e.Path, What: "is emptied"})
		case f != nil && arrives && c.places.reaches(e.Path, to):
			delete(arrived, e.before)
		default: // only the test runner knows where it looks
			moved = append(moved, bar.Moved{Safeguard: bar.DeletedTests, File: e.Path, What: "is deleted, or moved"})
		}
		before, after = before+had.functions, after+has.functions
		if has.functions < had.functions && (shrunk == "" || !e.New.Absent()) {
			shrunk = e.Path
		}
	}
	if after < before && len(moved) == 0 {
		return []bar.Moved{{Safeguard: bar.DeletedTests, File: shrunk, What: fmt.Sprintf("has fewer tests: those of the changed files fall from %d to %d", before, after)}}
	}
	return moved
}

// script reports whether a file without tests is itself one, and not a helper.
func (f *file) script() bool {
	asserts := func(u *unit) bool {
		return u.role == suite && slices.ContainsFunc(u.claims, func(c claim) bool { return !c.row && c.strength != opaque })
	}
	return slices.ContainsFunc(f.units, asserts)
}

type tally struct {
	// code is set if there is more than blank lines and comments.
	code      bool
	functions int
}

func countTests(content string) (f tally) {
	inComment := false
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(line)
		if inComment || strings.HasPrefix(line, "/*") {
			var closed bool
			_, line, closed = strings.Cut(line, "*/")
			inComment, line = !closed, strings.TrimSpace(line)
		}
		if line == "" || strings.HasPrefix(line, "//") || line[0] == '#' && !strings.HasPrefix(line, "#[") {
			continue
		}
		f.code = true
		if testFunction().MatchString(line) {
			f.functions++
		}
	}
	return f
}
