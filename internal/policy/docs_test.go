package policy

import (
	"regexp"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

// codeSpans returns, for each row of a table, the code spans in each cell.
func codeSpans(table string) [][][]string {
	span := regexp.MustCompile("`([^`]+)`")
	var rows [][][]string
	for _, line := range strings.Split(strings.TrimSpace(table), "\n")[2:] {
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
	bothWays := func(table string, holds func(subject []string, example string) bool) {
		for _, row := range codeSpans(table) {
			for i, examples := range row[len(row)-2:] {
				for _, example := range examples {
					if got := holds(row[0], example); got != (i == 0) {
						t.Errorf("%q with %q gives %v", row[0], example, got)
					}
				}
			}
		}
	}
	bothWays(manual.Block(t, "path-patterns"), glob.Match)
	bothWays(manual.Block(t, "pattern-mistakes"), func(_ []string, pattern string) bool {
		return glob.Validate(pattern) != nil
	})
	bothWays(manual.Block(t, "package-rules"), func(rule []string, dependency string) bool {
		denied, _ := compile(t, Rules{Forbid: []Forbid{{Dependencies: rule}}}).Admit(Request{Dependencies: []string{dependency}})
		return denied != nil
	})
	bothWays(manual.Block(t, "brief-orders"), func(_ []string, brief string) bool {
		denied, _ := briefPolicy(t).Admit(Request{Brief: brief})
		return denied != nil
	})
}
