package answer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

var block = regexp.MustCompile("(?ms)^[ \t]*```(\\w*)[ \t\r]*\n(.*?)^[ \t]*```")

// lastBlock returns the last fenced block that names one of some languages, or none.
// Without such a block it returns the whole answer.
func lastBlock(answer string, languages ...string) string {
	answer = text.TrimBOM(answer)
	for _, found := range slices.Backward(block.FindAllStringSubmatch(answer, -1)) {
		if found[1] == "" || slices.Contains(languages, strings.ToLower(found[1])) {
			return found[2]
		}
	}
	return answer
}
