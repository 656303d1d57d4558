package text

import (
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the byte order mark, with which some editors start a file. Other packages use it only in tests.
const BOM = "\ufeff"

// Decode returns a file's text without its byte order mark. The file is UTF-16 if
// that mark says so. Otherwise its bytes stay as they are, valid UTF-8 or not.
func Decode(data []byte) string {
	decoded, _, _ := transform.Bytes(encoding.BOMOverride(transform.Nop), data) // it replaces bad UTF-16, and never fails
	return string(decoded)
}

// Valid replaces the bytes that are not UTF-8, for a parser that would refuse them.
func Valid(s string) string { return strings.ToValidUTF8(s, "\ufffd") }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// LF ends every line with a line feed alone.
func LF(s string) string { return lineEnds.Replace(s) }

// Trim drops what an editor or a shell puts around a value, such as a token.
func Trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || string(r) == BOM })
}

// TrimBOM is for text that is not a file of its own, or that must not be taken for UTF-16.
func TrimBOM[T string | []byte](s T) T {
	if len(s) >= len(BOM) && string(s[:len(BOM)]) == BOM {
		return s[len(BOM):]
	}
	return s
}

// DropBOMs is for files that were joined, such as certificates, and may each have brought one.
func DropBOMs(s string) string { return strings.ReplaceAll(s, BOM, "") }
