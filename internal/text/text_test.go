package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestText(t *testing.T) {
	for name, tc := range map[string]struct{ got, want string }{
		"ordinary text stays":     {Printable("é 語\t👩\u200d💻\nשלום"), "é 語\t👩\u200d💻\nשלום"},
		"CRLF is a newline":       {Printable("a\r\nb"), "a\nb"},
		"a lone CR hides nothing": {Printable("failed\rpassed"), "failed\ufffdpassed"},
		"escapes":                 {Printable("\x1b[2J\u009b2J\x07\x00\x7f"), "\ufffd[2J\ufffd2J\ufffd\ufffd\ufffd"},
		"reordering":              {Printable("a\u202eb\u2066c"), "a\ufffdb\ufffdc"},
		"not UTF-8":               {Printable("a\xff\x9b"), "a\ufffd\ufffd"},

		"a line has single spaces":   {Line(" a\r\n\tb\u2028c ", 20), "a b c"},
		"a line is cut when cleaned": {Line("\x00\x00\x00", 8), "\ufffd…"},
		"an empty line":              {Line(" \n", 8), ""},

		"what fits is whole":     {Head("abcdef", 6), "abcdef"},
		"the mark counts":        {Head("abcdefg", 6), "abc…"},
		"characters stay intact": {Head("ééééé", 6), "é…"},

		"the first line is not blank": {FirstLine("\n a\nb"), "a"},
		"no first line":               {FirstLine(" \n"), ""},

		"a plain name":              {Name("src/é.go", 20), "src/é.go"},
		"a name with a space":       {Name("a is fine", 20), `"a is fine"`},
		"a name with a newline":     {Name("a\nb", 20), `"a\nb"`},
		"a name is cut when quoted": {Name("a b c", 6), `"a …`},

		"none":    {Count(0, "file"), "0 files"},
		"one":     {Count(1, "file"), "1 file"},
		"several": {Count(2, "file"), "2 files"},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %q, want %q", name, tc.got, tc.want)
		}
	}
}

func TestLineKeepsEveryLimit(t *testing.T) {
	s := strings.Repeat("aé語👩\xff\n\x1b", 3)
	for limit := len(ellipsis); limit < 2*len(s); limit++ {
		if got := Line(s, limit); len(got) > limit || !utf8.ValidString(got) || strings.ContainsAny(got, "\n\x1b") {
			t.Errorf("Line(%q, %d) = %q", s, limit, got)
		}
	}
}
