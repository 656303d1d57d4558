package glob

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/go-cmp/cmp"
)

func TestValidate(t *testing.T) {
	for _, pattern := range []string{
		"**", "*", ".", "./", "/", "/src", "./src/", "src/**/*.{js,ts}", "{a,b/{c,d}}/*", "a{,b}", "My Docs/**",
		`app/\[id\]/page.tsx`, "app/[[...slug]]/page.tsx", "app/(shop)/**", "[]a]", "[{]", "a..b", "docs/!important.md", "$route.tsx",
		strings.Repeat("{a,b}", 8),
	} {
		if err := Validate(pattern); err != nil {
			t.Errorf("Validate(%q) = %v", pattern, err)
		}
	}
	for pattern, want := range map[string]string{
		"": "empty", "{a,}": "empty", "src/[a": "partner", "src/{a,b": "partner", "a}": "partner",
		"../x": `".."`, "a/../b": `".."`, "{a,..}/b": `".."`, "a/./b": `"."`, "a//b": "//", "pkg/...": "**",
		`src\legacy`: "backslash", `src\**`: "backslash", `src\`: "backslash", "!src": "negated",
		" src": "blank", "src/** ": "blank", "src\u00a0": "U+00A0", "a/**, b/**": "comma", "*.{js, ts}": "comma",
		"src\n": "control", "s\u200brc": "invisible", "\xff": "control", "**.js": "between slashes", "a/**,b/**": "own list item",
		"^src/.*": "regular expression", "@(a|b)": "extended", "[[:alpha:]]": "named", "[a/b]": "inside brackets",
		"{{name}}/x": "without a comma", "v{1..3}": "without a comma", "C:/src": "root", "~/src": "root",
		strings.Repeat("{a,b}", 100): "more than 256", strings.Repeat("a", 513): "longer",
	} {
		if err := Validate(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Validate(%q) = %v, want an error with %q", pattern, err, want)
		}
	}
}

func TestMatch(t *testing.T) {
	for _, tt := range []struct {
		pattern, path string
		exact, fold   bool
	}{
		{"src/legacy/**", "src/legacy/a/b.js", true, true},
		{"src/legacy/**", "src/legacy", true, true},
		{"src/legacy/**", "src/legacy2/a.js", false, false},
		{"src/legacy", "src", false, false},
		{"/src/legacy/", "./src/legacy/a.js", true, true},
		{"./src", "src/a\nb", true, true},
		{"src", "lib/../src/a", true, true},
		{"**", "../src/a", false, false},
		{".", "a/b", true, true},
		{"*.pem", "a/key.pem", false, false},
		{"**/*.pem", ".key.pem", true, true},
		{"**/auth/**", "a/oauth/b", false, false},
		{"a/**/**/b", "a/b", true, true},
		{"a/*", "a/b/c", true, true},
		{"a[!x]b", "a/b", false, false},
		{"app/[id]/*", "app/[id]/page.tsx", true, true},
		{`app/\[id\]`, "app/[id]/page.tsx", true, true},
		{`app/\[id\]`, "app/i", false, false},
		{"src/legacy", "SRC/Legacy/a", false, true},
		{"**/*.PEM", "a.pem", false, true},
		{"caf\u00e9/**", "cafe\u0301/a", false, true},
		{"cafe\u0301*", "CAF\u00c9S", false, true},
		{"src", "\u017frc/a", false, true},
		{"[!a-z]", "A", true, true},
		{"?", "ß", true, true},
		{"[", "a", false, true},
	} {
		patterns := []string{"other", tt.pattern}
		if exact, fold := Match(patterns, tt.path), Restricting(patterns...).Has(tt.path); exact != tt.exact || fold != tt.fold {
			t.Errorf("%q on %q: Match, Restricting = %v, %v, want %v, %v", tt.pattern, tt.path, exact, fold, tt.exact, tt.fold)
		}
	}
	if Match(nil, "a") || Restricting().Has("a") {
		t.Error("an empty list matched")
	}
}

func TestRelations(t *testing.T) {
	patterns := []string{"src/legacy/**", "**/*.pem", "gen/*", "pkg/*/secret", "a/x", "a/y"}
	set := NewFoldSet()
	for id, pattern := range patterns {
		if err := set.Add(pattern, id); err != nil {
			t.Fatal(err)
		}
	}
	for _, tt := range []struct {
		pattern               string
		covering, overlapping []int
	}{
		{"src/legacy", []int{0}, []int{0, 1}},
		{"SRC/Legacy/**/*.js", []int{0}, []int{0}},
		{"src/**", nil, []int{0, 1}},
		{"src/leg*/a.js", nil, []int{0}},
		{"src/*.js", nil, nil},
		{"README.md", nil, nil},
		{"docs/**/*.md", nil, nil},
		{"certs/**/dev-?.pem", []int{1}, []int{1}},
		{"gen/**/*.go", []int{2}, []int{2}},
		{"pkg/[ab]*/secret/k.txt", []int{3}, []int{3}},
		{"pkg/**/secret/k.txt", nil, []int{3}},
		{"a/{x,y}/f.go", []int{4, 5}, []int{4, 5}},
		{"a/{x,z}/f.go", nil, []int{4}},
		{"**", nil, []int{0, 1, 2, 3, 4, 5}},
	} {
		covering, err1 := set.Covering(tt.pattern)
		overlapping, err2 := set.Overlapping(tt.pattern)
		if diff := cmp.Diff([][]int{tt.covering, tt.overlapping}, [][]int{covering, overlapping}); diff != "" || err1 != nil || err2 != nil {
			t.Errorf("%s: %v, %v\n%s", tt.pattern, err1, err2, diff)
		}
	}
	for dir, want := range map[string][]int{"SRC": {0}, "src/legacy": nil, "gen": {2}, "pkg/x": nil, "a": {4, 5}, "b": nil} {
		if diff := cmp.Diff(want, set.Below(dir)); diff != "" {
			t.Errorf("Below(%q):\n%s", dir, diff)
		}
	}
}

// The tree of segments must agree with doublestar on whole paths, and what it
// says about two patterns must hold for the paths that they match.
func TestSetAgreesWithDoublestar(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(from ...string) string {
		parts := make([]string, 1+random.IntN(4))
		for i := range parts {
			parts[i] = from[random.IntN(len(from))]
		}
		return strings.Join(parts, "/")
	}
	segments := []string{"a", "b", "ab", "*", "**", "a*", "*b", "?", "[ab]", "{a,b/a}"}
	for range 3000 {
		rule, scope := draw(segments...), draw(segments...)
		if strings.Contains(rule, "**/**") {
			continue // doublestar wants a directory for the second one
		}
		set := NewSet()
		if err := set.Add(rule, 0); err != nil {
			t.Fatal(err)
		}
		covering, _ := set.Covering(scope)
		overlapping, _ := set.Overlapping(scope)
		for range 20 {
			path := draw("a", "b", "ab", "c")
			matched := len(set.Match(path)) > 0
			if want := doublestar.MatchUnvalidated(strings.TrimSuffix(rule, "/**")+"/**", path+"/"); matched != want {
				t.Fatalf("%q on %q = %v, doublestar says %v", rule, path, matched, want)
			}
			if !Match([]string{scope}, path) {
				continue
			}
			// A scope that ends in ** means a directory, so ask about a file in it.
			if strings.HasSuffix(scope, "**") && !matched {
				matched = len(set.Match(path+"/c")) > 0
			}
			if covering != nil && !matched || overlapping == nil && matched {
				t.Fatalf("rule %q, scope %q, path %q: covering %v, overlapping %v", rule, scope, path, covering, overlapping)
			}
		}
	}
}
