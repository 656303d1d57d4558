package roster

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func said(losses []Loss) string {
	var all []string
	for _, l := range losses {
		all = append(all, strings.TrimSpace(l.Test+" "+l.What))
	}
	return strings.Join(all, ", ")
}

func TestLostByName(t *testing.T) {
	for name, tt := range map[string]struct{ runner, before, now, skipped, kept, want string }{
		"more tests":                 {before: "a", now: "a, b"},
		"one is gone":                {before: "a, b", now: "a", want: "b is missing"},
		"another takes its place":    {before: "s > adds up, s > b", now: "s > b, s > rejects null", want: "s > adds up is missing"},
		"one with a digit does":      {before: "p > TestSHA256", now: "p > TestUTF8", want: "p > TestSHA256 is missing"},
		"one of two namesakes":       {before: "s > a, t > a", now: "s > a", want: "t > a is missing"},
		"skipped":                    {before: "s > a, b", now: "b, t > a", skipped: "s > a", kept: "a", want: "s > a is skipped"},
		"moved and skipped":          {before: "s > a, b", now: "b", skipped: "t > a", want: "s > a is skipped"},
		"its suite is skipped":       {before: "s > a, b", now: "b", skipped: "s", want: "s > a is skipped"},
		"a new test is skipped":      {before: "a", now: "a", skipped: "b"},
		"its suite is renamed":       {before: "f > s > a, f > s > b", now: "g > t > a, g > b"},
		"it gains subtests or cases": {before: "a, test_b", now: "a > one, test_b[1], test_b[2]"},
		"kept":                       {before: "s > adds up, p > TestA, p > TestA/x, f > test_b[1], C > c(int)[1], C > test_d_e, C > f(int) > [1] 2", now: "z", kept: "adds up, TestA, test_b, c, d e, f"},
		"kept, in a joined name":     {before: "cart adds up", now: "z", kept: "adds up"},
		"kept, with placeholders":    {before: "s > parses foo well, s > bar is odd", now: "z", kept: "parses %s well, ${n} is odd"},
		"kept is another":            {before: "s > adds up, cart > b", now: "z", kept: "adds, cart, %s", want: "cart > b is missing, s > adds up is missing"},
		"a case is renamed":          {before: "p > TestA, p > TestA/x, f > test_b[1 > 0]", now: "p > TestA, p > TestA/y, f > test_b[z]"},
		"a case is dropped":          {before: "p > TestA/x, p > TestA/y", now: "p > TestA/y, p > TestB/z", want: "p > TestA/x is missing"},
		"a loop's name is changed":   {before: "s > parses foo", now: "s > parses bar"},
		"names vary":                 {before: "s > port 4312, s > /tmp/abc/x, s > 0x7fa3c2e1", now: "s > port 80, s > /tmp/q/x, s > 0x7fbbbb10, s > new"},
		"a package is renamed":       {runner: "go", before: "m/a, m/b", now: "m/a, m/c"},
		"packages are merged":        {runner: "go", before: "m/a, m/b", now: "m/a", kept: "TestB"},
		"a package is gone":          {runner: "go", before: "m/a, m/b", now: "m/a", want: "m/b is missing"},
		"a package exits early":      {runner: "go", before: "m/a > TestA", now: "m/a", want: "m/a > TestA is missing"},
	} {
		of := func(passed, skipped []string) Roster {
			return Roster{Runner: tt.runner, Finished: true, Passed: passed, Skipped: skipped, Count: Count{len(passed), 0, len(skipped)}}
		}
		expect.Equal(t, name, said(Lost(of(list(tt.before), nil), of(list(tt.now), list(tt.skipped)), list(tt.kept))), tt.want)
	}
}

func TestLostByCount(t *testing.T) {
	of := func(passed, skipped int) Roster {
		return Roster{Runner: "go", Finished: true, Partial: true, Count: Count{passed, 0, skipped}}
	}
	cut := func(r Roster) Roster { r.Cut = true; return r }
	for name, tt := range map[string]struct {
		before, now Roster
		kept, want  string
	}{
		"as many":                  {before: of(3, 1), now: of(3, 2)},
		"fewer":                    {before: of(3, 0), now: of(1, 0), want: "2 tests are missing: 3 passed before, and 1 now"},
		"fewer, but kept":          {before: of(3, 0), now: of(1, 0), kept: "a, b"},
		"skipped":                  {before: of(3, 0), now: of(2, 1), kept: "a", want: "1 test is skipped: 3 passed before, and 2 now"},
		"names on one side":        {before: Roster{Finished: true, Passed: list("a"), Count: Count{Passed: 1}}, now: of(1, 0)},
		"no summary":               {before: of(3, 0), kept: "a, b, c", want: "the run ends without a summary, so every test that passed before (3) is missing"},
		"one summary fewer":        {before: of(3, 0), now: Roster{Count: Count{Passed: 3}}, want: "the summary of a run that finished before is missing"},
		"never a summary":          {},
		"both are cut":             {before: cut(of(3, 0)), now: cut(of(2, 0))},
		"only the change's is cut": {before: of(3, 0), now: cut(of(2, 0)), want: "1 test is missing: 3 passed before, and 2 now"},
	} {
		expect.Equal(t, name, said(Lost(tt.before, tt.now, list(tt.kept))), tt.want)
	}
}

func TestNaming(t *testing.T) {
	// The flag that is added stands in brackets.
	for _, command := range []string{
		"go test [-v] ./... -args x", "/usr/bin/go test -C sub [-v]", "go -C sub test [-v]", "env A=1 go test [-v]", "pytest -q [--verbosity=1] -- a",
		"uv run --with x --frozen python3.12 -W error -m pytest [--verbosity=1]", "coverage run -m unittest [-v] a", "python -m unittest discover [-v] -s t",
		"go test -json", "go test -v=false", "go vet", "go", "pytest -vv", "python a.py -m pytest", "python -m", "sh -c pytest", "npm test", "uv run", "",
	} {
		before, after, _ := strings.Cut(command, "[")
		flag, after, _ := strings.Cut(after, "]")
		expect.Equal(t, command, Naming(strings.Fields(before+after)), strings.Fields(before+flag+after))
	}
}
