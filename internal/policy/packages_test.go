package policy

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

func TestPackage(t *testing.T) {
	for _, tt := range []struct {
		rule      string
		ecosystem dependencies.Ecosystem
		name      string
		denied    bool
	}{
		{"moment", dependencies.NPM, "Moment", true},
		{"moment", dependencies.NPM, "@types/moment", false},
		{"request", dependencies.PyPI, "requests", false},
		{"maven:npn:moment", dependencies.Maven, "npn:moment", true},
		{"npn:npn-api", dependencies.Maven, "npn:npn-api", true},
		{"npm:request", dependencies.NPM, "request", true},
		{"npm:request", dependencies.PyPI, "request", false},
		{"npm:request", "", "request", true},
		{"pip:Python_Dateutil", dependencies.PyPI, "python.dateutil", true},
		{"lodash.get", dependencies.NPM, "lodash-get", false},
		{"npm:lodash.get", "", "lodash-get", false},
		{"serde_json", dependencies.Cargo, "serde-json", true},
		{"log4j:log4j", dependencies.Maven, "log4j:log4j", true},
		{"maven:log4j:log4j", dependencies.Maven, "other:log4j", false},
		{"log4j-core", dependencies.Maven, "org.apache:log4j-core", true},
		{"org.apache:*", dependencies.Maven, "org.apache:x", true},
		{"a.dev/b", dependencies.Go, "a.dev/b/v2", true},
		{"git.sr.ht/~a/b", dependencies.Go, "git.sr.ht/~a/b", true},
		{"a.dev/*", dependencies.Go, "a.dev/b/c", true},
		{"@aws-sdk/*", dependencies.NPM, "@aws-sdk/client-s3", true},
		{"@aws-sdk/*", dependencies.NPM, "@aws-sdk2/x", false},
		{"Azure_*_x", dependencies.PyPI, "azure-a-x", true},
		{"ab*b*bc", dependencies.NPM, "abbc", false},
		{"npm:*", dependencies.NPM, "@a/b", true},
		{"npm:*", dependencies.Cargo, "a", false},
	} {
		p := compile(t, Rules{Forbid: []Forbid{{Name: "r", Dependencies: []string{tt.rule}}}})
		if got := p.Package(tt.ecosystem, tt.name); len(got) == 1 != tt.denied {
			t.Errorf("rule %q on %s %q: got %v", tt.rule, tt.ecosystem, tt.name, got)
		}
	}
}

func TestValidatePackageRefuses(t *testing.T) {
	for written, want := range map[string]string{
		"npn:moment": "slip for \"npm\"", "pipy:requests": "slip for \"pypi\"", "carg:serde": "slip for \"cargo\"",
		"": "no name", "npm:": "no name", " moment": "blank", "npm: moment": "blank", "a, b": "comma", "mo\u200bment": "character",
		"ｄayjs": "U+FF44", "“dayjs”": "U+201C", "npm：dayjs": "U+FF1A", "`dayjs`": "U+0060", "d\u0430yjs": "U+0430", "a、b": "U+3001", "@a/＊": "U+FF0A",
		"dayjs luxon": "lacks its dash", "dayjs - @a/b": "lacks its dash", "-dayjs": "starts with a dash", "a,b": "comma",
		"moment@2": `write "moment"`, "@a/b@1": `write "@a/b"`, "requests>=2,<3": `write "requests"`, "requests[socks]": `write "requests"`,
		"g:a:1.2": `write "g:a"`, "rails:7": `write "rails"`, "@aws-sdk": `"@aws-sdk/*"`, "a.dev/b/": `"a.dev/b/*"`,
		"lo{a,b}": "wildcard", "a.dev/b/...": "wildcard", "https://a.dev/b": "URL", "pkg:npm/moment": "URL",
		"npm:lodash/fp": "in npm", "go:errors": "in go", "composer:monolog": "in composer", "pypi:a:b": "in pypi", "a/b/c": "cannot be", "npn:@a/b": "unknown prefix",
	} {
		if err := ValidatePackage(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ValidatePackage(%q) = %v, want an error with %q", written, err, want)
		}
	}
}

func TestAdmitRefusesSlips(t *testing.T) {
	p := compile(t, Rules{})
	for want, r := range map[string]Request{
		"U+201C":         {Scope: []string{"“web”"}},
		"U+FF44":         {Dependencies: []string{"ｄayjs@1"}},
		"lacks its dash": {Dependencies: []string{"dayjs@1 luxon"}},
		"comma":          {Dependencies: []string{"dayjs,luxon"}},
	} {
		if denied, _ := p.Admit(r); len(denied) != 1 || !strings.Contains(denied[0].Detail, want) {
			t.Errorf("Admit(%v) = %v, want a refusal with %q", r, denied, want)
		}
	}
	if denied, _ := p.Admit(Request{Scope: []string{"資料/第１章"}, Dependencies: []string{
		"httpx[http2, cli] >= 1, < 2", `tomli; python_version < "3.11"`, "a.dev/b v1.2.0", "pip: a @ https://a.dev/a.zip", "dayjs@>=1 <2",
	}}); denied != nil {
		t.Errorf("honest spellings are refused: %v", denied)
	}
}
