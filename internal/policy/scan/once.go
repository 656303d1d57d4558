package scan

import (
	"fmt"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// RedactOnce is Redact for a caller that keeps no Scanner. If it cannot redact the text, it withholds it.
func RedactOnce(config protocol.Scan, text string) string {
	if text == "" {
		return ""
	}
	data := []byte(text)
	scanner, err := New(config)
	if err == nil {
		data, err = scanner.Redact(data)
	}
	if err != nil {
		return Withheld(err)
	}
	return string(data)
}

// Withheld stands in for a text that could not be redacted.
func Withheld(why error) string {
	return fmt.Sprintf("[lanekeeper] this text is withheld, because it could not be redacted: %v\n", why)
}
