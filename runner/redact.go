package runner

import (
	"fmt"
)

// redact replaces secrets and the contract's patterns and terms. If it cannot, it withholds everything.
func (w *warden) redact(data []byte) []byte {
	if len(data) == 0 {
		return data
	}
	scanner, err := w.scanner()
	if err == nil {
		data, err = scanner.Redact(data)
	}
	if err != nil {
		return fmt.Appendf(nil, "[lanekeeper] this text is withheld, because it could not be redacted: %v\n", err)
	}
	return data
}

func (w *warden) redactString(s string) string { return string(w.redact([]byte(s))) }
