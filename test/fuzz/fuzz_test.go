package fuzz

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func seed(f *testing.F, inputs ...string) {
	for _, input := range inputs {
		mutate.Add(f, input)
	}
}

// printable reports whether s can steer no terminal.
func printable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
}

// asUTF16 is a text as Windows saves it. It is nil for one that would not come back the same.
func asUTF16(s string) []byte {
	if !utf8.ValidString(s) || strings.HasPrefix(s, "\ufeff") {
		return nil
	}
	data, _ := encoding.UTF16(encoding.LittleEndian, encoding.UseBOM).NewEncoder().Bytes([]byte(s))
	return data
}
