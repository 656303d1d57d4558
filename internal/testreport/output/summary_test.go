package output

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func TestSummary(t *testing.T) {
	for want, s := range map[string]Summary{
		"Step 2 of 3 passed: test ran.":                            {Passed: true, Story: "ran", Detail: "noise", FullLog: "logs"},
		"Step 2 of 3 failed: test died.\n\na\nb\n\nFull log: logs": {Story: "died", Detail: "a\nb\n", FullLog: "logs"},
		"Step 2 of 3 failed: test died.\n\nFull log: logs":         {Story: "died", FullLog: "logs"},
		"Step 2 of 3 failed: test said a �[2Jb.":                   {Story: "said a\n\x1b[2Jb"},
	} {
		s.Step, s.Steps, s.Name = 2, 3, "test"
		if diff := cmp.Diff(want, s.String()); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func numbered(from int) (lines string) {
	for i := from; i <= 100; i++ {
		lines += fmt.Sprintf("ok %d\n", i)
	}
	return lines
}

func TestExcerpt(t *testing.T) {
	for _, tt := range []struct{ name, out, want string }{
		{"nothing", "", ""},
		{"short", "a\n\n  b  \nno newline", "a\n  b\nno newline"},
		{"CRLF", "a\r\n\r\nb\r\n", "a\nb"},
		{"colour", "\x1b[1;31mred\x1b[0m\n", "red"},
		{"other escapes", "\x1b]0;title\a\u202e\xff\n", "�]0;title���"},
		{"long", numbered(1), "…\n" + numbered(83)},
		{"an early failure", "start\nnot ok 0\n" + numbered(1), "not ok 0\n…\n" + numbered(83)},
		{"a passing test with a failure's name", "✔ no error\nerror: a\nerror: a\n" + numbered(1), "error: a\n…\n" + numbered(83)},
		{"a failure after a progress bar", strings.Repeat("50% done\r", 100) + "error: no space\n", "error: no space"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if diff := cmp.Diff(strings.TrimSpace("$ make\n"+tt.want), Excerpt("$ make", []byte(tt.out))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAFailureFitsOneScreen(t *testing.T) {
	const fullLog = "kubectl lane logs fix -n demo --attempt 1 --check test"
	for name, line := range map[string]string{
		"short failures": "FAIL",
		"wide failures":  "FAIL " + strings.Repeat("日", 500),
		"wide reports":   "--- FAIL: " + strings.Repeat("日", 500) + "\n    " + strings.Repeat("x", 500),
		"wide noise":     strings.Repeat("x", 5000),
		"binary":         strings.Repeat("\x00\xff\x1b", 200),
	} {
		t.Run(name, func(t *testing.T) {
			detail := Excerpt(strings.Repeat("arg\n", 500), []byte(strings.Repeat(line+"\n", 200)+"last words\n"))
			if lines := strings.Count(detail, "\n") + 1; lines > ScreenLines {
				t.Errorf("the excerpt has %d lines", lines)
			}
			got := Summary{Name: "test", Story: strings.Repeat("é", 1000), Detail: detail, FullLog: fullLog}.String()
			if len(got) > protocol.MaxSummarySize || got != text.Printable(got) || !strings.HasSuffix(got, "last words\n\nFull log: "+fullLog) {
				t.Errorf("the summary has %d bytes:\n%s", len(got), got)
			}
		})
	}
	got := Summary{Detail: strings.Repeat("日", 5000), FullLog: fullLog}.String()
	if len(got) > protocol.MaxSummarySize || !utf8.ValidString(got) || !strings.HasSuffix(got, "…\n\nFull log: "+fullLog) {
		t.Errorf("with too much detail, the summary has %d bytes:\n%s", len(got), got)
	}
}
