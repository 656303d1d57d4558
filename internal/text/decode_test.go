package text

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, tc := range map[string]struct{ got, want string }{
		"empty":                    {Decode(nil), ""},
		"only a mark":              {Decode([]byte("\xff\xfe")), ""},
		"UTF-8 with a mark":        {Decode([]byte("\ufeffé\r\n")), "é\r\n"},
		"UTF-16, little-endian":    {Decode([]byte("\xff\xfea\x00\xe9\x00")), "aé"},
		"UTF-16, big-endian":       {Decode([]byte("\xfe\xff\x00a\x00\xe9")), "aé"},
		"UTF-16 that grows":        {Decode([]byte("\xff\xfe" + strings.Repeat("\x9e\x8a", 5000))), strings.Repeat("語", 5000)},
		"UTF-16 that is cut":       {Decode([]byte("\xff\xfea\x00b")), "a\ufffd"},
		"half a pair ends nothing": {Decode([]byte("\xff\xfe\x00\xd8a\x00b\x00")), "\ufffdab"},
		"nothing is guessed":       {Decode([]byte("a\x00\xe9\x00")), "a\x00\xe9\x00"},

		"Latin-1":       {Valid("caf\xe9!"), "caf\ufffd!"},
		"line ends":     {LF("a\r\nb\rc\n"), "a\nb\nc\n"},
		"a value":       {Trim("\ufeff a b\r\n"), "a b"},
		"a first mark":  {TrimBOM("\ufeffa\ufeff"), "a\ufeff"},
		"no UTF-8 mark": {string(TrimBOM([]byte("\xff\xfe"))), "\xff\xfe"},
		"joined files":  {DropBOMs("\ufeffa\n\ufeffb\n"), "a\nb\n"},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %q, want %q", name, tc.got, tc.want)
		}
	}
}
