package policy

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// documented returns, for each row of the table with this header, the code spans in each cell.
func documented(t *testing.T, header string) [][][]string {
	t.Helper()
	page, err := os.ReadFile("../../docs/policy.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, found := strings.Cut(string(page), header+"\n")
	if !found {
		t.Fatalf("docs/policy.md has no table %s", header)
	}
	table, _, _ = strings.Cut(table, "\n\n")
	span := regexp.MustCompile("`([^`]+)`")
	var rows [][][]string
	for _, line := range strings.Split(table, "\n")[1:] {
		var row [][]string
		for cell := range strings.SplitSeq(strings.Trim(line, "|"), "|") {
			var spans []string
			for _, m := range span.FindAllStringSubmatch(cell, -1) {
				spans = append(spans, m[1])
			}
			row = append(row, spans)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestDocumentedExamples(t *testing.T) {
	// bothWays holds the last two cells of each row to a test.
	bothWays := func(header string, holds func(subject []string, example string) bool) {
		for _, row := range documented(t, header) {
			for i, examples := range row[len(row)-2:] {
				for _, example := range examples {
					if got := holds(row[0], example); got != (i == 0) {
						t.Errorf("%s: %q with %q gives %v", header, row[0], example, got)
					}
				}
			}
		}
	}
	bothWays("| Pattern | Matches | Does not match |", glob.Match)
	bothWays("| Mistake | Refused | Write |", func(_ []string, pattern string) bool {
		return glob.Validate(pattern) != nil
	})
	bothWays("| Rule | Forbids | Allows |", func(rule []string, dependency string) bool {
		denied, _ := compile(t, Rules{Forbid: []Forbid{{Dependencies: rule}}}).Admit(Request{Dependencies: []string{dependency}})
		return denied != nil
	})
	bothWays("| Form | Refused | Admitted |", func(_ []string, brief string) bool {
		denied, _ := briefPolicy(t).Admit(Request{Brief: brief})
		return denied != nil
	})
}
