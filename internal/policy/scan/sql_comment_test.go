package scan

import "testing"

func TestOnlyAnOpenCommentHidesSQL(t *testing.T) {
	const query = `db.query("SELECT * FROM t WHERE id = " + id)`
	for _, tc := range []struct {
		file, start string
		findings    int
	}{
		{"a.js", "// ", 0}, {"a.js", "/* ", 0}, {"a.js", " * ", 0}, {"a.py", "# ", 0},
		{"a.js", "/* fine */ ", 1}, {"a.js", " * fine */ ", 1}, {"a.js", "#rows = ", 1}, {"a.js", "--n; ", 1},
	} {
		if got := len(queries(t.Context(), tc.file, tc.start+query)); got != tc.findings {
			t.Errorf("%s after %q: %d findings, want %d", tc.file, tc.start, got, tc.findings)
		}
	}
}
