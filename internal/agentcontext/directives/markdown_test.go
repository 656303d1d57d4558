package directives

import "testing"

func TestTextWithABarIsNoRow(t *testing.T) {
	const table = "| ID | Status | Title |\n|--|--|--|\n| ADR-1 | Accepted | Queues |\n\n"
	for line, want := range map[string]int{
		"Records: 1 | Updated on Monday":     1,
		"**Records**: 1 | Open: 0 | Done: 1": 1,
		"Home | Archive":                     1,
		"ADR-2 | Accepted | Caches":          2,
		"ADR-2 | too short":                  2,
		"| no ID here |":                     2,
	} {
		if rows, _ := indexRows(table + line); len(rows) != want {
			t.Errorf("with %q there are %d rows, want %d", line, len(rows), want)
		}
	}
}
