package selection

import "github.com/lanekeeper/lanekeeper/internal/text"

// decode returns a file as UTF-8, with LF line ends and no byte order mark.
func decode(data []byte) string { return text.LF(text.Decode(data)) }

func unreadable(path string, err error) string {
	return show(path) + " cannot be read (" + text.Line(err.Error(), 160) + ")"
}
