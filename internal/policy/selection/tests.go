package selection

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

const maxTestFile = 8 << 20

var (
	// testFunction starts a line, so a test that is commented out, or is it.skip, is not counted.
	testFunction = regexp.MustCompile(`^(` + strings.Join([]string{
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
)

// lostTests says how a change leaves fewer tests.
func lostTests(r *reader, changes []git.Change) string {
	var (
		before, after int
		shrunk        string
	)
	for _, c := range changes {
		test := testfile.Is(c.Path)
		// Rust keeps unit tests in the file that they test.
		if !rewritten(c) || !test && path.Ext(c.Path) != ".rs" {
			continue
		}
		had, err := readTests(r, c.Old)
		if err != nil {
			return "the base's " + unreadable(c.Path, err)
		}
		has, err := readTests(r, c.New)
		switch {
		case err != nil && had.code:
			return unreadable(c.Path, err)
		case !test || !had.code || has.code:
		case !c.New.Absent():
			return show(c.Path) + " is emptied"
		default: // only the test runner knows where it looks
			return show(c.Path) + " is deleted, or moved"
		}
		before, after = before+had.functions, after+has.functions
		if has.functions < had.functions && (shrunk == "" || !c.New.Absent()) {
			shrunk = c.Path
		}
	}
	if after < before {
		return fmt.Sprintf("the changed files' tests fall from %d to %d, with fewer in %s", before, after, show(shrunk))
	}
	return ""
}

type testFile struct {
	// code is set if there is more than blank lines and comments.
	code      bool
	functions int
}

func readTests(r *reader, e git.Entry) (testFile, error) {
	if e.Link() {
		return testFile{}, nil
	}
	data, err := r.read(e, maxTestFile)
	return countTests(decode(data)), err
}

func countTests(content string) (f testFile) {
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
		if testFunction.MatchString(line) {
			f.functions++
		}
	}
	return f
}
