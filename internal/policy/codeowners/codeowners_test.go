package codeowners

import (
	"strings"
	"testing"
)

const onGitHub, onGitLab = ".github/CODEOWNERS", ".gitlab/CODEOWNERS"

// ownersOf lists a path's owners, with a bar between sections.
func ownersOf(f File, path string) string {
	var groups []string
	for _, section := range f.Sections {
		if rule := section.Match(path); rule != nil && len(rule.Owners) > 0 {
			groups = append(groups, strings.Join(rule.Owners, " "))
		}
	}
	return strings.Join(groups, " | ")
}

func TestPatterns(t *testing.T) {
	for _, tc := range []struct {
		pattern, path  string
		gitHub, gitLab bool
	}{
		{"*", "a/.b", true, true},
		{"*.go", "a/b.go", true, true},
		{"*.go", "a/b.GO", false, false},
		{"/a.go", "b/a.go", false, false},
		{"lib/", "a/lib/b/c", true, true},
		{"lib/", "lib", false, false},
		{"/lib", "lib/a", true, false},
		{"**/lib", "a/lib/b", true, false},
		{"lib/a", "x/lib/a", false, true},
		{"/lib/*", "lib/a", true, true},
		{"/lib/*", "lib/a/b", false, false},
		{"/lib/**", "lib/a", true, true},
		{"/lib/**", "lib/a/b", true, false},
		{"/lib/**", "lib", false, false},
		{"/lib/**/a", "lib/a", true, true},
		{"/lib/**/a", "lib/b/c/a", true, true},
		{"/", "a/b", false, true},
		{"/資料/?.md", "資料/図.md", true, true},
		{`my\ notes/`, "my notes/a", true, true},
		{`\#a`, "#a", false, true},
		{"/(shop)/$id/~a,b", "(shop)/$id/~a,b", true, true},
		{"/{a,b}", "a", false, false},
		{"/{a,b}", "{a,b}", true, true},
		{`/pages/\[id\]/`, "pages/[id]/a", true, true},
		{"/pages/[id]/", "pages/[id]/a", false, false},
		{"/pages/[id]/", "pages/d/a", false, true},
	} {
		for file, want := range map[string]bool{onGitHub: tc.gitHub, onGitLab: tc.gitLab} {
			if got := ownersOf(Parse(file, tc.pattern+" @a", Signs{}), tc.path) != ""; got != want {
				t.Errorf("in %s, %s matches %s = %t", file, tc.pattern, tc.path, got)
			}
		}
	}
}

func TestOwners(t *testing.T) {
	for _, tc := range []struct {
		name, file, content, want string
		skipped                   int
	}{
		{"the last rule", onGitHub, "a.go @a\n*.go\t@Z b@c.test @z", "@z b@c.test", 0},
		{"a rule without owners", onGitHub, "* @a\n*.go", "", 0},
		{"a comment", onGitHub, "* @a # not @b", "@a", 0},
		{"a bad owner spoils the line", onGitHub, "* @a\n*.go @b c\n*.go @@owner", "@a", 2},
		{"no sections or exclusions", onGitHub, "* @a\n[Go] @b\n!*.go", "@a", 2},

		{"no comment", onGitLab, "* @a # and @b.", "@a @b", 0},
		{"a bad owner is left out", onGitLab, "* @a c @x/y/z d@e.test", "@a @x/y/z d@e.test", 0},
		{"roles", onGitLab, "* @@Maintainers @@developer @@guest", "@@developer @@maintainer", 0},
		{"each section counts", onGitLab, "* @a\n[Go code]\n* @b\n*.go @c\n[Docs]\n*.md @d", "@a | @c", 0},
		{"default owners", onGitLab, "[Go][2] @a @b\n*.go\n^[More] @c\n*.go @d", "@a @b | @d", 0},
		{"defaults end with their heading", onGitLab, "[Go] @a\n*.md\n[GO]\n*.go", "", 0},
		{"sections of one name", onGitLab, "[Go]\n* @a\n[B]\n[GO]\n*.go @b", "@b", 0},
		{"a heading that is not closed", onGitLab, "* @a\n[Go @c\n*.go @b", "@b", 1},
		{"an exclusion holds in its section", onGitLab, "!*.go\na.go @a\n[Go]\n* @b", "@b", 0},
		{"an exclusion of other files", onGitLab, "* @a\n*.go @b\n!*.md", "@b", 0},
		{"a pattern twice", onGitLab, "!*.go\n*.go @a", "@a", 0},
	} {
		f := Parse(tc.file, tc.content, Signs{})
		if got := ownersOf(f, "src/a.go"); got != tc.want || f.Skipped != tc.skipped {
			t.Errorf("%s, %s: got %q and skipped %d, want %q and %d", tc.file, tc.name, got, f.Skipped, tc.want, tc.skipped)
		}
	}
}

func TestWhoseAFileAtTheRootIs(t *testing.T) {
	for _, tc := range []struct {
		line, paths string
		gitLab      bool
	}{
		{"", "", false},
		{"", ".gitlab-ci.yml", true},
		{"", ".gitlab-ci.yml .github/a.yml", false},
		{"[Docs]", ".github/a.yml", true},
		{"[Mm]akefile @b", "", false},
		{"!a", "", true},
		{"!a", ".github/a.yml", false},
		{"a @@owner", "", true},
		{"a @b/c/d", "", true},
	} {
		var signs Signs
		for path := range strings.FieldsSeq(tc.paths) {
			signs.See(path)
		}
		if got := ownersOf(Parse("CODEOWNERS", "/ @a\n"+tc.line, signs), "b") != ""; got != tc.gitLab {
			t.Errorf("%q beside %q is GitLab's = %t", tc.line, tc.paths, got)
		}
	}
}

func TestEqual(t *testing.T) {
	const base = "[Go][2] @a\n*.go\n"
	for content, want := range map[string]bool{
		"# why\r\n\r\n[GO][2]\r\n  *.go  @A\r\n": true,
		"[Go][2] @b\n*.go":                       false,
		"[Go] @a\n*.go":                          false,
		"^[Go][2] @a\n*.go":                      false,
		"[Go][2] @a\n!*.go":                      false,
		"[Go][2] @a\n/*.go":                      false,
		"*.go @a":                                false,
	} {
		if got := Parse(onGitLab, base, Signs{}).Equal(Parse(onGitLab, content, Signs{})); got != want {
			t.Errorf("%q is equal = %t", content, got)
		}
	}
}
