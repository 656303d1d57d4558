package output

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ShownFailures is how many failing tests a summary names.
const ShownFailures = ScreenLines/3 - 2

// Detail is Excerpt, with the failing tests first if they are known.
func Detail(failures []junit.Failure, command string, out []byte) string {
	if len(failures) == 0 {
		return Excerpt(command, out)
	}
	names := failing(failures)
	return names + "\n" + excerpt(command, out, room{ScreenLines - 1 - strings.Count(names, "\n"), detailSize - len(names) - 1})
}

func failing(failures []junit.Failure) string {
	lines := []string{text.Count(len(failures), "failing test") + ":"}
	for _, f := range failures[:min(ShownFailures, len(failures))] {
		lines = append(lines, "  "+text.Line(strings.TrimSuffix(f.Name+": "+f.Message, ": "), width))
	}
	if len(failures) > ShownFailures {
		lines = append(lines, fmt.Sprintf("  and %d more", len(failures)-ShownFailures))
	}
	return strings.Join(lines, "\n")
}
