package tests_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/tests"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

func TestExplain(t *testing.T) {
	edits := bartest.Files{js: strings.NewReplacer("11", "13", "7, 5", "8, 5").Replace(project[js]), "test/fixtures/a.js": "b\n"}
	maps.Copy(edits, edited(t, py, "11", "14"))
	change := bartest.Change(project, edits)
	for _, tt := range []struct{ failed, out, moved, has, lacks string }{
		{"cart > adds", "", `"adds" in ` + js, "@@ -3,5 +3,5 @@\n   it('adds', async () => {\n-    assert.equal(total([1]), 11);\n+    assert.equal(total([1]), 13);\n", "round"},
		{py + "::TestCart::test_adds", "", `"test_adds" in ` + py, "+        assert total(1) == 14", "parametrize"},
		{"test_refuses[3]", "", `"test_refuses" in ` + py, "+++ b/test/fixtures/a.js", "total"},
		{"elsewhere", "", `"elsewhere" no longer`, "+b\n", "total"},
		{"", "SyntaxError in cart.test.js:1", js + " must be", "8, 5", "14"},
		{"", "", "test/fixtures/a.js must be", "14", "\x00"},
	} {
		var failed []string
		if tt.failed != "" {
			failed = []string{tt.failed}
		}
		moved, diff := tests.Explain(change, tests.Examine(change), failed, tt.out)
		if !strings.Contains(fmt.Sprint(moved), tt.moved) || !strings.Contains(diff, tt.has) || strings.Contains(diff, tt.lacks) {
			t.Errorf("%q %q: %v\n%s", tt.failed, tt.out, moved, diff)
		}
	}
}

func TestTheDiffIsBounded(t *testing.T) {
	change := bartest.Change(project, bartest.Files{js: strings.Repeat(strings.Repeat("a", 900)+"\n", 2000)})
	if _, diff := tests.Explain(change, tests.Examine(change), nil, ""); len(diff) > 40<<10 || !strings.HasSuffix(diff, "left out)\n") {
		t.Errorf("the diff has %d bytes", len(diff))
	}
}
