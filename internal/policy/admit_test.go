package policy

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAdmit(t *testing.T) {
	p := compile(t, shopRules)
	for name, tt := range map[string]struct {
		request          Request
		denied, warnings []string
	}{
		"nothing stated": {},
		"scope apart":    {request: Request{Scope: []string{"src/auth/**", "src/legacy2", "README.md"}}},
		"scope inside": {
			request: Request{Scope: []string{"test/**", "src/Legacy/*.js"}},
			denied:  []string{"POLICY_DENIED rule frozen: spec.scope[1]: src/Legacy/*.js lies in a forbidden path. Frozen."},
		},
		"scope around": {
			request:  Request{Scope: []string{"src/{legacy,auth}"}},
			warnings: []string{"spec.scope[0]: src/{legacy,auth} includes paths that rule frozen forbids; a change to them will be denied. Frozen."},
		},
		"scope malformed": {
			request: Request{Scope: []string{"a//b"}},
			denied:  []string{"POLICY_DENIED rule scope: spec.scope[0]: a//b has // in it; write one /"},
		},
		"dependencies": {
			request: Request{Dependencies: []string{"moment-timezone", "moment@2.29", "Requests>=2", "npm:requests", "npm:dates@npm:moment"}},
			denied: []string{
				"POLICY_DENIED rule dates: spec.dependencies[1]: names the forbidden package moment. Use Intl.",
				"POLICY_DENIED rule dates: spec.dependencies[2]: names the forbidden package Requests. Use Intl.",
				"POLICY_DENIED rule dates: spec.dependencies[4]: names the forbidden npm package moment. Use Intl.",
			},
		},
		"prose": {
			request: Request{Brief: "npm i moment. Then npm i moment.", Acceptance: []string{"src/legacy is unchanged", "Delete src/legacy"}},
			denied: []string{
				"POLICY_DENIED rule frozen: spec.acceptance[1]: asks to change the forbidden path src/legacy. Frozen.",
				"POLICY_DENIED rule dates: spec.brief: asks to add the forbidden npm package moment. Use Intl.",
			},
		},
	} {
		denied, warnings := p.Admit(tt.request)
		if diff := cmp.Diff([][]string{tt.denied, tt.warnings}, [][]string{printed(denied), warnings}); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestWarningsAreBounded(t *testing.T) {
	_, warnings := compile(t, manyRules(1000)).Admit(Request{Scope: []string{"**"}})
	if len(warnings) != maxWarnings+1 || !strings.Contains(warnings[maxWarnings], "990 more") {
		t.Errorf("got %q", warnings)
	}
}

func TestInstalledPackages(t *testing.T) {
	for command, want := range map[string]string{
		"npm i --save-dev a@^1 @s/b@2 c@npm:@s/d@1 npm:e": "npm a @s/b @s/d e",
		"npm --prefix web install a ./b c.tgz u/repo":     "npm a",
		"CI=1 sudo -E /usr/bin/npm add a":                 "npm a",
		"yarn workspace web add a@npm:^1.2":               "npm a",
		"pnpm -F web add a b@workspace:*":                 "npm a",
		"bun add a":                                       "npm a",
		"go get -u a.dev/b/v2@latest a.dev/c/... ./...":   "go a.dev/b/v2 a.dev/c",
		"pip3.12 install -r r.in A_b[x]~=2 c==1 3to2":     "pypi A_b c 3to2",
		"python -m pip install a":                         "pypi a",
		"uv pip install a":                                "pypi a",
		"uv add --group dev a":                            "pypi a",
		"poetry add -G dev a@^2":                          "pypi a",
		"pipenv install a":                                "pypi a",
		"cargo +nightly add a@1 --rename b -F c":          "cargo a",
		"gem install a:1.2 b -v 3":                        "rubygems a b",
		"bundle add a --group test":                       "rubygems a",
		"php composer.phar require a/b:dev-main c/d ^2":   "composer a/b c/d",
		"dotnet add x.csproj package A.B --version 1":     "nuget A.B",
		"Install-Package A.B -Version 1":                  "nuget A.B",
		"./mvnw dependency:get -Dartifact=g:a:1":          "maven g:a",
		"":                                                "", "sudo": "", "npm install": "", "npm run install a": "", "npm remove a": "", "echo npm i a": "", "apt install a": "",
	} {
		e, names := InstalledPackages(strings.Fields(command))
		if got := strings.Join(append([]string{string(e)}, names...), " "); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}
