package terminal

import (
	"io"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

func WritePatch(w io.Writer, patch []byte, terminal bool) error {
	if terminal {
		return WritePrintable(w, string(patch))
	}
	_, err := w.Write(patch)
	return err
}

func WritePrintable(w io.Writer, s string) error {
	_, err := io.WriteString(w, text.Printable(s))
	return err
}
