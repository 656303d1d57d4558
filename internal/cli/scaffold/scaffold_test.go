package scaffold

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/checks"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/bartest"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

type files map[string]string

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f files) draft(edits ...func(*Request)) (*Draft, error) {
	request := Request{Repository: "https://git.example.com/acme/shop.git", Agent: Agent{Command: "./codemod"}}
	for _, edit := range edits {
		edit(&request)
	}
	return New(Tree{Paths: slices.Sorted(maps.Keys(f)), Read: func(path string) ([]byte, error) { return []byte(f[path]), nil }}, request)
}

// summary has a line for each thing that detection decides.
func summary(d *Draft) string {
	spec := d.Contract.Spec
	lines := []string{"", d.Found, "image " + spec.Image, "egress " + strings.Join(spec.Sandbox.Egress, " ")}
	if spec.Setup != nil {
		lines = append(lines, "setup "+strings.Join(spec.Setup.Command, " "))
	}
	var names []string
	for _, check := range spec.Checks {
		names, lines = append(names, check.Name), append(lines, check.Name+" "+strings.Join(check.Command, " ")+" "+check.Reports.Coverage)
	}
	for _, skip := range spec.Skip {
		lines = append(lines, fmt.Sprint("skip ", skip.Paths, " except ", skip.Except))
	}
	return strings.Join(slices.Concat(lines, d.Notes, []string{"checks " + strings.Join(names, " "), ""}), "\n")
}

var (
	npmProject    = files{"package.json": `{"scripts": {"test": "node --test"}}`}
	pythonProject = files{"requirements.txt": "", "test_cart.py": "def test_a(): pass\n"}
)

func withCoverage(r *Request) { r.Policy.Require = []v1alpha1.RequireRule{{TestCoverageDelta: ">= 0"}} }

func TestWhatADraftRunsIsWorkedOut(t *testing.T) {
	for _, c := range []struct {
		project files
		defines string
	}{
		{files{"package.json": `{"scripts": {"test": "node --test && node tools/run.js"}}`, "tools/run.js": ""}, "tools/run.js"},
		{files{"package.json": `{"packageManager": "yarn@4.1.0", "scripts": {"test": "jest"}}`}, "jest.config.js"},
		{pythonProject, "pytest.ini"},
		{djangoProject, "manage.py"},
		{rustProject, ".cargo/config.toml"},
		{files{"go.mod": "module a", "a.go": "package a\n"}, "go.work"},
		{files{"pom.xml": "<project/>", "A.java": ""}, ".mvn/maven.config"},
		{files{"build.gradle": "", "A.java": ""}, "src/test/resources/junit-platform.properties"},
		{files{"Gemfile": "gem 'rspec'", "spec/a_spec.rb": ""}, ".rspec"},
	} {
		draft, err := c.project.draft(withCoverage)
		if err != nil { // not every toolchain measures coverage
			draft, err = c.project.draft()
		}
		expect.NoError(t, err)
		test := draft.Contract.Spec.Checks[len(draft.Contract.Spec.Checks)-1]
		change := bartest.Change(bartest.Files(c.project), bartest.Files{c.defines: "use x"})
		got := checks.Examine(change, protocol.Candidate{Name: test.Name, Command: test.Command}, nil)
		if got.Runner == "" || len(got.Moved) != 1 || len(test.DefinedBy) > 0 {
			t.Errorf("%s: got %+v for %+v", c.defines, got, test)
		}
	}
}

func TestRepositoryLosesItsCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:secret@git.example.com/acme/My_Shop.git": "https://git.example.com/acme/My_Shop.git my-shop",
		"https://secret@git.example.com/shop":                "https://git.example.com/shop shop",
		"ssh://git:secret@git.example.com:2222/shop.git":     "ssh://git@git.example.com:2222/shop.git shop",
		"git@git.example.com:acme/shop.js.git":               "git@git.example.com:acme/shop.js.git shop-js",
		"https://me:secret%zz@git.example.com/shop":          " ",
		"https://git.example.com/shop?token=secret":          " ",
		"/srv/shop.git": " ",
	} {
		url, name, err := repository(address)
		if got := url + " " + name; got != want || (err != nil) != (want == " ") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	agent := func(a Agent) func(*Request) { return func(r *Request) { r.Agent = a } }
	nothing := func(*Request) {}
	for want, tc := range map[string]struct {
		files files
		edit  func(*Request)
	}{
		"found no rust project":   {npmProject, func(r *Request) { r.Ecosystem = "rust" }},
		"choose with --ecosystem": {npmProject.with(goProject), nothing},
		"package.json: invalid":   {files{"package.json": "{,}"}, nothing},
		"pyproject.toml: ":        {files{"pyproject.toml": "["}, nothing},
		"init knows npm":          {files{"package.json": `{"packageManager": "pnpm@1.2.3; id"}`}, nothing},
		"must not hold *":         {npmProject, func(r *Request) { r.Repository = "https://git.example.com/acme/*" }},
		"--name":                  {npmProject, func(r *Request) { r.Name = "My Shop" }},
		"sandbox.egress":          {npmProject, func(r *Request) { r.Egress = []string{"https://example.com/"} }},
		"choose an agent":         {npmProject, agent(Agent{})},
		"choose ClaudeCode":       {npmProject, agent(Agent{Harness: "other", Model: "m"})},
		"go together":             {npmProject, agent(Agent{Harness: "Custom", Model: "m"})},
		"need --model":            {npmProject, agent(Agent{Command: "x", Secret: "key"})},
		"model.api":               {npmProject, agent(Agent{Command: "x", Model: "m"})},
	} {
		if _, err := tc.files.draft(tc.edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASkeletonHasNoCheckAndIsRefused(t *testing.T) {
	for name, tc := range map[string]struct {
		files   files
		missing string
	}{
		"C":                      {files{"Makefile": "test:\n", "README.md": ""}, "image checks"},
		"nothing at the root":    {files{"web/package.json": ""}, "image checks"},
		"the script of npm init": {files{"package.json": `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`}, "checks"},
		"a script that prints":   {files{"package.json": `{"scripts": {"test": "echo ok", "build": "exit 0"}}`}, "checks"},
		"a script that passes":   {files{"package.json": `{"scripts": {"test": "jest || true"}}`}, "checks"},
		"a module without code":  {files{"go.mod": "module m\n"}, "checks"},
		"a pom without code":     {files{"pom.xml": "<project/>"}, "checks"},
		"a file without tests":   {djangoProject.with(files{"shop/tests.py": "from django.test import TestCase\n"}), "checks"},
		"a Gemfile alone":        {files{"Gemfile": "gem 'jekyll'\n"}, "checks"},
	} {
		t.Run(name, func(t *testing.T) {
			draft, err := tc.files.draft()
			expect.NoError(t, err)
			expect.Equal(t, "what is missing", strings.Join(draft.Missing(), " "), tc.missing)
			manifest, err := draft.YAML()
			expect.NoError(t, err)
			var written v1alpha1.BackpressureContract
			expect.NoError(t, yaml.UnmarshalStrict(manifest, &written))
			errs := contract.Validate(&written, nil, nil)
			if len(errs) != len(draft.Missing()) || written.Spec.Skip != nil || !strings.Contains(string(manifest), "#   checks:") {
				t.Errorf("got %v for:\n%s", errs, manifest)
			}
		})
	}
}

func TestAgentCLIsAreTheTestedOnes(t *testing.T) {
	table := manual.Block(t, "tested-agent-clis")
	for _, cli := range agentCLIs {
		if row := "| `" + string(cli.harness) + "` | `" + cli.program + "` | `" + cli.pkg + "` |"; !strings.Contains(table, row) {
			t.Errorf("the manual has no row %s", row)
		}
	}
}

// Setup runs in the agent's image, so the agent must keep the toolchain's.
func TestAgentCLIIsInstalledUnlessAnImageHasIt(t *testing.T) {
	for _, tc := range []struct {
		files         files
		image, egress string
	}{
		{npmProject, "", "registry.npmjs.org"},
		{pythonProject, "", "files.pythonhosted.org nodejs.org pypi.org registry.npmjs.org"},
		{pythonProject, "acme/codex:1", "files.pythonhosted.org pypi.org"},
	} {
		draft, err := tc.files.draft(func(r *Request) { r.Agent = Agent{Harness: "codex", Model: "m", Image: tc.image} })
		expect.NoError(t, err)
		agent, egress := draft.Contract.Spec.Agents[0], strings.Join(draft.Contract.Spec.Sandbox.Egress, " ")
		if installs := strings.Contains(strings.Join(agent.Command, " "), "@openai/codex"); installs != (tc.image == "") || agent.Image != tc.image || egress != tc.egress {
			t.Errorf("got %+v with egress %s, want %+v", agent, egress, tc)
		}
	}
}

func TestYAMLKeepsTextAsText(t *testing.T) {
	for _, text := range []string{"no", "On", "1e3", "0o17", "2026-01-01", "null", "*a", "a: b # c", "a\n---\nkind: Pod\n", " \x1b[2J\t'\"", "é😀\u2028"} {
		draft, err := npmProject.draft(func(r *Request) {
			r.Agent.Command = text
			r.Policy.Forbid = []v1alpha1.ForbidRule{{Paths: globs("**/a"), Reason: text}}
		})
		expect.NoError(t, err)
		manifest, err := draft.YAML()
		expect.NoError(t, err)
		got := &v1alpha1.BackpressureContract{}
		expect.NoError(t, yaml.UnmarshalStrict(manifest, got))
		if diff := cmp.Diff(draft.Contract, got); diff != "" || !strings.Contains(string(manifest), "# Cheapest first") {
			t.Errorf("%q: %s\n%s", text, diff, manifest)
		}
	}
}

func TestACoverageRuleGetsAReportOrAWarning(t *testing.T) {
	for want, project := range map[string]files{
		"--reporter=lcovonly npm run test coverage/lcov.info": npmProject,
		"-coverprofile=coverage.out ./... coverage.out":       goProject,
		"run --source=. manage.py test":                       djangoProject,
		"lcov:coverage.lcov coverage.lcov":                    pythonProject,
		"lanes under this rule will block":                    {"Cargo.toml": ""},
	} {
		draft, err := project.draft(withCoverage)
		expect.NoError(t, err)
		if got := summary(draft); !strings.Contains(got, want) {
			t.Errorf("no %q in:%s", want, got)
		}
	}
}
