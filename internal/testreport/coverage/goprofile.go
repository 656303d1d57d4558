package coverage

import (
	"regexp"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// goBlock is FILE:LINE.COLUMN,LINE.COLUMN STATEMENTS COUNT.
var goBlock = regexp.MustCompile(`^(.+):(\d+\.\d+,\d+\.\d+) (\d+) (\d+)$`)

// parseGo reads one profile, or several that were joined. With -coverpkg, even
// one lists a block once for each test binary.
func parseGo(report string) (protocol.Coverage, error) {
	var (
		blocks   = tally{}
		read     numbers
		position int
	)
	for line := range strings.Lines(report) {
		position++
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "mode:") {
			continue
		}
		m := goBlock.FindStringSubmatch(line)
		if m != nil {
			blocks.add(m[1], m[2], read.size(m[3]), read.hit(m[4]))
		}
		if m == nil || read.bad {
			return protocol.Coverage{}, malformed("a Go profile", position)
		}
	}
	return blocks.sum(), nil
}
