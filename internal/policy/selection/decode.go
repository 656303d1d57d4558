package selection

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns a file as UTF-8, with LF line ends and no byte order mark.
func decode(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return lineEnds.Replace(string(data))
}

func unreadable(path string, err error) string {
	return show(path) + " cannot be read (" + text.Line(err.Error(), 160) + ")"
}
