package policy

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestUnmatched(t *testing.T) {
	warnings := func(rules Rules) []string {
		watch := compile(t, rules).Watch()
		for _, file := range []string{"web/old/a.js", "web/auth/b.js", "certs/dev.pem", "package.json", "samples/.npmrc"} {
			watch.See(file)
		}
		return watch.Warnings()
	}
	forbid := func(paths ...string) Rules { return Rules{Forbid: []Forbid{{Name: "r", Paths: paths}}} }
	require := func(paths ...string) Rules { return Rules{Require: []Require{{Name: "r", OnPaths: paths}}} }
	for name, tt := range map[string]struct {
		rules Rules
		want  string
	}{
		"all match":               {forbid("WEB/old", "**/*.pem"), ""},
		"a misspelt directory":    {forbid("web/old", "web/atuh/**"), "rule r: web/atuh/** matches no file"},
		"a misspelt name":         {forbid("**/atuh/**"), "rule r: **/atuh/** matches no file"},
		"as in .gitignore":        {forbid("*.pem"), "rule r: *.pem matches no file; a pattern starts at the repository's root, and **/*.pem would match certs/dev.pem"},
		"a missing dash":          {forbid("certs docs"), `rule r: "certs docs" matches no file; the part before its blank does, so a list item may lack its dash`},
		"what must never exist":   {forbid("**/*.key", ".env", "**/.env.*"), ""},
		"a tool's settings":       {require("package.json", ".npmrc", "jest.config.*", ".yarn/releases", "node_modules"), ""},
		"a review of nothing":     {require("**/billing/**"), "rule r: **/billing/** matches no file"},
		"a review of less":        {require("web/auth", "web/biling"), "rule r: web/biling matches no file"},
		"a review of everything":  {require(), ""},
		"a rule of every project": {Rules{Forbid: []Forbid{{Name: "r", Paths: []string{"infra/prod"}, Shared: true}}}, ""},
	} {
		if diff := cmp.Diff(tt.want, strings.Join(warnings(tt.rules), "\n")); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
	if got := warnings(manyRules(100)); len(got) != maxUnmatched || !slices.IsSorted(got) || !strings.Contains(got[maxUnmatched-1], "more") {
		t.Errorf("many warnings: %q", got)
	}
}
