package coverage

import (
	"errors"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// parseLCOV reads a tracefile. A file's own totals, LF and LH, count only if it
// lists no lines, because totals cannot be merged.
func parseLCOV(report string) (protocol.Coverage, error) {
	var (
		lines, totals = tally{}, map[string]protocol.Coverage{}
		file          string
		read          numbers
		position      int
		found         bool
	)
	for line := range strings.Lines(report) {
		position++
		kind, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		total := totals[file]
		switch kind {
		case "SF":
			file = value
			found = true
		case "end_of_record":
			file = ""
		case "DA":
			number, rest, _ := strings.Cut(value, ",")
			count, _, _ := strings.Cut(rest, ",") // a checksum may follow
			read.size(number)
			lines.add(file, number, 1, read.hit(count))
		case "LF":
			total.Total = max(total.Total, int64(read.size(value)))
			totals[file] = total
		case "LH":
			total.Covered = max(total.Covered, int64(read.size(value)))
			totals[file] = total
		default:
			continue
		}
		if read.bad || file == "" && kind != "end_of_record" {
			return protocol.Coverage{}, malformed("LCOV", position)
		}
	}
	if !found {
		return protocol.Coverage{}, errFormat
	}
	if file != "" {
		return protocol.Coverage{}, errors.New("it is cut short: its last file has no end_of_record")
	}
	sum := lines.sum()
	for name, total := range totals {
		if lines[name] == nil {
			sum.Covered, sum.Total = sum.Covered+total.Covered, sum.Total+total.Total
		}
	}
	return sum, nil
}
