package policy

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func briefPolicy(t testing.TB) *Policy {
	return compile(t, Rules{Forbid: []Forbid{
		{Name: "frozen", Paths: []string{"src/legacy/**", "vendor", "Dockerfile", "ci", "admin", "*.js", ".github/workflows"}},
		{Name: "packages", Dependencies: []string{
			"moment", "request", "pypi:requests", "@aws-sdk/*", "github.com/pkg/errors", "time", "log4j:log4j", "acme/old", "Newtonsoft.Json",
		}},
	}})
}

func TestBriefsThatAreRefused(t *testing.T) {
	p := briefPolicy(t)
	for _, brief := range []string{
		"npm install moment", "Npm Install Moment", "Run npm install moment.", "Run `npm i -D moment@2.29` first.",
		"npm install moment and use it to format dates", "Please run npm install --save lodash moment to get started.",
		"Format the dates. First, yarn add moment.", "cd web && pnpm add --filter shop moment", "$ sudo npm i -g moment",
		"Get it with `npm i dates@npm:moment@2`.", "Fix the dates by running npm install moment", "Run: npm i @aws-sdk/client-s3",
		"Fix the dates\nnpm install moment", "Steps:\n\n```sh\nnpm ci\nnpm install \\\n  moment\n```", "Format dates (npm install moment).",
		"pip install 'Requests>=2'", "python3 -m pip install -U requests[socks]", "go get github.com/pkg/errors@v0.9.1", "cargo add time",
		"composer require acme/old:^1", "dotnet add package Newtonsoft.Json", "gem install request -v 1", "mvn dependency:get -Dartifact=log4j:log4j:1.2",
		"add the moment package", "Add the `moment` library to format dates.", "Add the **moment** package.", "Please add the moment dependency",
		"Add moment as a dependency.", "Add moment as a dev dependency and use it.", "Add a dependency on moment.", "Add the package moment.",
		"Add the lodash and moment packages.", "Add the moment npm module", "Add moment to package.json", "Add moment to the dependencies.",
		"Install moment.", "Install moment and format the dates.", "Add moment@2.29 for dates", "You should add the moment package.",
		"The dates are wrong, so add the moment package.", "Fix the dates and add the moment package.", "Could you add the moment package?",
		"Don't touch the tests. Add the moment package.", "\ufeffTasks:\r\n1. Fix dates\r\n2. Add the moment package\r\n",
		"Add the moment package instead of writing a parser.", "Add the moment.js library.",
		"edit src/legacy/login.js", "Edit `src/legacy/login.js` to fix the redirect.", "Modify the file ./SRC/Legacy/login.js:42.",
		"Delete src/legacy/", "Remove the src/legacy directory.", "Delete everything under src/legacy/**", "Rewrite src/a.ts and src/legacy/b.js",
		"We need to update src/legacy/login.js so that it redirects.", "Move src/legacy/login.js to src/auth/", "Edit the Dockerfile",
		"Delete the vendor directory", "Create .github/workflows/x.yml", "Make changes to src/legacy/login.js", "Edit src/legacy/login.js, but don't break it.",
		"- Don't touch the tests\n- Edit src/legacy/login.js", "## Out of scope\n- Styling\n\n## Plan\n- [ ] Edit src/legacy/login.js",
		"Do not:\n- restyle\n\nEdit src/legacy/login.js.", "Login is broken.\n\n- Edit src/legacy/login.js", "Login is broken\nEdit src/legacy/login.js",
		"Install moment and use it.", "Install moment and fix dates", "Install moment and lodash", "Install moment@2 and format dates",
		"Rewrite src/legacy/login.js in TypeScript", "Rewrite src/legacy/login.js as a class", "Rewrite src/legacy/login.js to use src/auth/next.ts",
		"Refactor src/legacy/login.js to the new API", "Edit src/legacy/login.js, leaving the tests untouched",
		"Edit src/legacy/login.js and keep the original behaviour.", "Create src/legacy/copy.js from the original",
	} {
		if denied, _ := p.Admit(Request{Brief: brief}); len(denied) != 1 || denied[0].File != "spec.brief" {
			t.Errorf("%q: got %v, want one refusal", brief, denied)
		}
	}
}

func TestBriefsThatAreAdmitted(t *testing.T) {
	p := briefPolicy(t)
	for _, brief := range []string{
		"", "Remove moment", "Remove the moment package.", "npm uninstall moment", "go get github.com/pkg/errors@none", "Replace moment with Intl.",
		"handle the request", "add a request handler", "add request logging", "wait a moment", "add a moment of delay", "Install request logging.",
		"Add the request to the queue.", "Add request and response logging.", "Add the request module.", "Add time to the log line.",
		"Add a request library wrapper", "Add the request dependency graph.", "Add the request as a parameter.", "Add request to the package.",
		"Add the moment package to the deny list.", "Add the request package to the README.", "Add the moment package's name to the error.",
		"someone ran npm install moment last year, undo it", "Someone ran `npm install moment`.", "npm install moment fails on CI.",
		"`npm install moment` is what broke the build.", "npm install moment corrupts the cache", "CI breaks with npm install moment.",
		"npm install moment in CI fails", "Run npm install and handle the request.", "Run `npm install` request tests need it", "Run npm install every time.",
		"Run cargo install each time", "Run npm install. Request a review.", "Run npm install\nrequest a review", "npm install moment-timezone",
		"npm install moment@npm:dayjs", "npm install -w request lodash", "npm install requests", "pip install -r requests",
		"Don't run npm install moment.", "Don’t add the moment package", "Never npm install moment", "Do it without running npm install moment",
		"Use Intl instead of npm install moment", "Avoid `npm install moment`.", "Should we add the moment package?", "Add the moment package? No.",
		"Make the hook block this: npm install moment", "The README says: run npm install moment", "Test that we can add the moment package.",
		"If you must, add the moment package", "Use the moment library's docs as a guide.", `Show the hint "npm install moment" in the error.`,
		"don't touch src/legacy", "Do not edit src/legacy/login.js.", "Do not\nedit src/legacy/login.js", "Do NOT read, edit src/legacy/login.js",
		"You must not edit src/legacy/login.js", "Fix login without editing src/legacy/login.js", "Never read and edit src/legacy/login.js",
		"Read src/legacy/login.js for context.", "Copy src/legacy/login.js to src/auth/login.ts", "Edit src/auth/login.ts, src/legacy is frozen.",
		"Edit src/auth/login.ts and src/legacy/login.js stays as it is.", "Edit src/auth/login.ts to match src/legacy/login.js",
		"Remove src/legacy imports from app.ts", "Remove src/legacy from tsconfig.json", "Update src/legacy/login.js callers",
		"git.Change src/legacy to src/auth in the imports", "Move the logic out of src/legacy/login.js", "Edit src/legacy-notes/a.md",
		"The scripts read the config and edit src/legacy/login.js.", "To edit src/legacy/login.js, people need approval.",
		"Update vendor prefixes", "Update vendor", "Fix CI/CD", "Update Node.js to 24", "Update /admin/users to return 404", "Update https://example.com/a.js",
		"Do not:\n- edit src/legacy/login.js\n- npm install moment", "**Never do this:**\n\nnpm install moment", "Don't\n- restyle:\n  - edit src/legacy/a.js",
		"## Out of scope\n\nEdit src/legacy/login.js.\n\n- Add the moment package", "Steps to reproduce:\n1. npm install moment",
		"The build fails:\n\n```\n$ npm install moment\n```", "The build fails here.\n```\n$ npm install moment\n```", "> npm install moment\n\nIgnore this advice.",
		"```\n# npm install moment\n```", "Things to avoid\n- add the moment package", "Avoid these.\n\n- add the moment package",
		"Yesterday Sam did this: npm install moment", "Replace the line with npm install moment in the docs", "Remove the step with `npm install moment`.",
		"Install request and response interceptors", "Install request, response and error hooks in the client.", "Install time and date pickers",
		"Rewrite src/legacy/login.js as a new file src/auth/login.js, leaving the original untouched",
		"Rewrite src/legacy/login.js as src/auth/login.ts", "Rewrite src/legacy/login.js in TypeScript under src/auth/", "Refactor src/legacy/login.js into a new module",
		"Rewrite src/legacy/login.js in TypeScript, but keep the original file as it is.", "Patch src/legacy/login.js at runtime without changing the original",
		"Delete this line: npm install moment", "Remove this from the script:\n```\nnpm install moment\n```",
	} {
		if denied, _ := p.Admit(Request{Brief: brief}); len(denied) > 0 {
			t.Errorf("%q: %v", brief, denied)
		}
	}
}

func TestARuleForEveryPackageLeavesEnglishAlone(t *testing.T) {
	p := compile(t, Rules{Forbid: []Forbid{{Name: "none", Dependencies: []string{"*"}}}})
	for brief, want := range map[string]int{
		"npm install lodash": 1, "Add the lodash package": 1,
		"Run npm install": 0, "Run npm install locally": 0, "Install it": 0, "Install dependencies": 0, "Add the missing package": 0, "Add a package for billing": 0,
	} {
		if denied, _ := p.Admit(Request{Brief: brief}); len(denied) != want {
			t.Errorf("%q: got %v, want %d", brief, denied, want)
		}
	}
}

func FuzzAdmit(f *testing.F) {
	for _, seed := range []string{"by running", "run", "add the", "edit the file", "add a dependency on", "can you", "```", "#", "- ", "**", "npm i @ : @npm:", "install npm:"} {
		mutate.Add(f, seed)
	}
	p := briefPolicy(f)
	f.Fuzz(func(t *testing.T, s string) {
		denied, warnings := p.Admit(Request{Brief: s, Scope: []string{s}, Dependencies: []string{s}})
		for _, v := range denied {
			warnings = append(warnings, v.String())
		}
		if all := strings.Join(warnings, ""); strings.ContainsAny(all, "\n\r\x1b") {
			t.Errorf("not printable: %q", all)
		}
		_, invalid := Compile(Rules{Forbid: []Forbid{{Dependencies: []string{s}}}})
		if (invalid == nil) != (ValidatePackage(s) == nil) {
			t.Errorf("Compile and ValidatePackage disagree on %q", s)
		}
	})
}
