package fuzz

import (
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/testreport/roster"
)

func FuzzRoster(f *testing.F) {
	seed(f, "TAP version 13\n# Subtest: a\n    ok 1 - b # SKIP\nok 1 - a\nok 2 - /workspace/a.js\n1..2\n# pass 1\n# duration_ms 1\n", "1..2\nok 1\nnot ok 2\n",
		"▶ a\n  ✔ b (1ms)\n✔ a (1ms)\nℹ tests 1\nℹ pass 1\n", "PASS a.js\n  a\n    ✓ b %s[c] (1 ms)\nTests: 1 passed, 1 total\n", "  a\n    ✔ b\n  1 passing (1ms)\n",
		"=== RUN   TestA\n--- PASS: TestA/b (0.00s)\nPASS\nok  \ta\t1s\n", `{"Action":"output","Package":"a","Output":"ok  \ta\t1s\n"}`+"\n"+`{"Action":"pass","Package":"a"}`,
		"a.py::test_a[1] PASSED\n1 passed in 1s\n", "test_a (a.B) ... ok\nRan 1 test in 1s\n\nOK\n", "running 1 test\ntest a.rs - b (line 1) ... ok\ntest result: ok. 1 passed;\n",
		"└─ A ✔\n   └─ b() ✔\nTest run finished after 1 ms\n[ 1 tests successful ]\n", "a\n  b\nFinished in 1\n1 example, 0 failures\n",
		`<testsuite><testcase classname="a" name="b"/></testsuite>`)
	f.Fuzz(func(t *testing.T, out string) {
		got := roster.Read([]byte(out), [][]byte{[]byte(out)})
		if !slices.IsSorted(got.Passed) || min(got.Count.Passed, got.Count.Failed, got.Count.Skipped) < 0 {
			t.Errorf("%+v is malformed", got)
		}
		if lost := roster.Lost(got, got, nil); lost != nil {
			t.Errorf("a run loses %v to itself", lost)
		}
		if got.Finished && got.Count.Passed > 0 && roster.Lost(got, roster.Roster{}, nil) == nil {
			t.Errorf("silence loses nothing of %+v", got)
		}
		lines := strings.Split(out, "\n")
		for _, loss := range roster.Lost(roster.Roster{Passed: lines}, got, lines[:len(lines)/2]) {
			if loss.Test != "" && !slices.Contains(lines, loss.Test) {
				t.Errorf("%q is lost, and never passed", loss.Test)
			}
		}
	})
}
