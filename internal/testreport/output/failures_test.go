package output

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
)

func TestFailing(t *testing.T) {
	for want, failures := range map[string][]junit.Failure{
		"2 failing tests:\n  a: got 2 �\n  b":                               {{Name: "a", Message: "got\n2 \x1b"}, {Name: "b"}},
		"11 failing tests:\n" + strings.Repeat("  a\n", 8) + "  and 3 more": slices.Repeat([]junit.Failure{{Name: "a"}}, 11),
	} {
		if diff := cmp.Diff(want, failing(failures)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestASummaryKeepsTheFailingTestsAndTheLastLine(t *testing.T) {
	long := strings.Repeat("x", 300)
	detail := Detail(slices.Repeat([]junit.Failure{{Name: long}}, 20), long, []byte(strings.Repeat("error "+long+"\n", 100)+"the end"))
	got := Summary{Name: "test", Story: "died", Detail: detail, FullLog: long}.String()
	if !strings.HasPrefix(got, "Failed: test died.\n\n20 failing tests:\n") || !strings.HasSuffix(got, "the end\n\nFull log: "+long) {
		t.Errorf("summary:\n%s", got)
	}
}
