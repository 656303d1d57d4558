package scan

import (
	"os"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

func TestSQLIsAFindingOnlyWhereAValueIsAdded(t *testing.T) {
	const (
		old    = "q = 'SELECT id FROM users '\n  + 'WHERE team = ' + team\n"
		format = "run('SELECT id FROM users WHERE team = %s' % team)\n"
	)
	edit := func(from, to string) string { return strings.Replace(old, from, to, 1) }
	filler := strings.Repeat("a line of filling\n", chunkSize/18)
	s := expect.Must(New(contract))
	for _, tc := range []struct{ name, before, after, want string }{
		{"a column", old, edit("id", "id, name"), ""},
		{"a parameter", old, old + "  + ' AND age = ?'\n", ""},
		{"another table", old, edit("users", "people"), ""},
		{"another column to compare", old, edit("team =", "squad ="), ""},
		{"another way to join", old, "q = `SELECT id FROM users WHERE team = ${team}`\n", ""},
		{"layout", format, "run(\r\n  \"SELECT id FROM users WHERE team = %s\"\r\n  % (team,)\r\n)\r\n", ""},
		{"one of two values goes", old + "  + ' AND age = ' + age\n", edit("id", "name"), ""},
		{"moved to another chunk", old, filler + filler + "  " + old, ""},

		{"the first value", "q = 'SELECT id FROM users '\n", old, "2"},
		{"a second value", old, old + "  + ' AND age = ' + age\n", "3"},
		{"the same value again", old, old + "  + ' OR owner = ' + team\n", "3"},
		{"another value", old, edit("+ team", "+ name"), "2"},
		{"a copy", old, old + old, "3"},
		{"another query in place of it", old, "q = 'DELETE FROM orders WHERE team = ' + team\n", "1"},
		{"a name becomes a value", "q = 'SELECT a FROM ' + b", "q = 'SELECT a FROM t WHERE c = ' + b", "1"},
		{"a constant becomes a value", "run('SELECT a FROM t WHERE b = %s' % (\n  KIND))", "run('SELECT a FROM t WHERE b = %s' % (\n  kind))", "1"},
		{"a conversion goes", "n = int(s)\nq = 'SELECT a FROM t WHERE b = ' + n", "n = s\nq = 'SELECT a FROM t WHERE b = ' + n", "2"},
		{"out of a comment", "// " + format, format, "1"},
		{"across chunks", "", filler[18:] + old, "14563"},
	} {
		findings := expect.Must(s.Added(t.Context(), "a.js", []byte(tc.before), []byte(tc.after)))
		if got := strings.ReplaceAll(places(findings), RuleSQL+":", ""); got != tc.want {
			t.Errorf("%s: findings on lines %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestAQueryMayMoveToAnotherFile(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	const base = `git init -q --template=; seq 50 > b.js; echo 'run("SELECT a FROM t WHERE b = " + b)' > a.js; git add .; git commit -qm base; `
	for script, want := range map[string]int{
		"cat a.js >> b.js; echo > a.js":       0,
		"cat a.js >> b.js; rm a.js":           0,
		"cat a.js >> b.js":                    1,
		"cat a.js a.js >> b.js; rm a.js":      1,
		"sed s/+.b/+c/ a.js >> b.js; rm a.js": 1,
	} {
		dir := t.TempDir()
		shell.Run(t, dir, base+script)
		repo, from, to, cleanup, err := git.Local(t.Context(), dir, "HEAD")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(cleanup)
		if findings, _, err := expect.Must(New(contract)).Change(t.Context(), repo, from, to); err != nil || len(findings) != want {
			t.Errorf("%s: got %v and %v, want %d findings", script, findings, err, want)
		}
	}
}
