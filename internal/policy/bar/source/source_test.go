package source_test

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

func TestLex(t *testing.T) {
	// In want, a string is S, and the ends of a block are < and >.
	for _, tt := range []struct{ file, text, want string }{
		{"a.ts", "a(/[/)]/g, b / c / d) // (\n/* { */ `${f(`}`, '}')}`", "a < S , b / c / d > S"},
		{"a.go", "f(`\\`, '\"') >= 1.5", "f < S , S > >= 1.5"},
		{"A.java", "f(\"\"\"\n\")\n\"\"\")", "f < S >"},
		{"a.rs", "f(&'a r#\"\")\"#, '(', b'\\'') /* /* */ ( */", "f < & ' a S , S , S >"},
		{"a.py", "def f(a,\n  b):\n  if a: # (\n    rb'''\n'''\n\n  c\nd", "def f < a , b > : < if a : < S > c > d"},
		{"a.rb", "it 'a' do\n  b if c.end\n  x = if d then %w[e [f]] end\nend", "it S < b if c . end x = < d then S > >"},
		{"a.rb", "def a = 1\nwhile b do\n f(<<~A, if: /\"/)\n end\n A\nend\n=begin\n(\n=end", "def a = 1 < b do f < S , if : S > >"},
	} {
		var got []string
		f := source.Lex(tt.file, tt.text)
		for i, token := range f.Tokens {
			text, ok := map[source.Kind]string{source.String: "S", source.Open: "<", source.Close: ">"}[token.Kind]
			if !ok {
				text = token.Text
			}
			if got = append(got, text); f.Tokens[token.Pair].Pair != i {
				t.Errorf("%q: token %d is not paired", tt.text, i)
			}
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%q is read as %s, want %s", tt.text, got, tt.want)
		}
	}
}
