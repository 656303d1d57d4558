package checks

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/bartest"
)

type files = bartest.Files

// edited makes a change from "PATH: OLD => NEW", or from "PATH: CONTENT".
func edited(t *testing.T, base files, edit string) bar.Change {
	t.Helper()
	file, content, _ := strings.Cut(edit, ": ")
	if old, replacement, ok := strings.Cut(content, " => "); ok && base[file] != "" {
		if !strings.Contains(base[file], old) {
			t.Fatalf("%s has no %q", file, old)
		}
		content = strings.Replace(base[file], old, replacement, 1)
	}
	return bartest.Change(base, files{file: content})
}

func shellCheck(name, line string) protocol.Candidate {
	return protocol.Candidate{Name: name, Command: []string{"sh", "-c", line}}
}

var nodeProject = files{
	"package.json": `{"version": "1.0.0", "scripts": {"test": "npm run unit -- src/a.js && node tools/after.js", "unit": "cross-env CI=1 jest", "docs": "typedoc"},
		"jest": {"setupFiles": ["<rootDir>/env/boot.js"]}, "devDependencies": {"jest": "^29.0.0"}}`,
	"tools/after.js": "const a = require('./shared');\nrequire('../src/a.js')\n", "tools/shared.js": "1", "tools/other.js": "1", "env/boot.js": "1",
	"src/a.js": "1", "test/a.test.js": "1", ".npmrc": "fund=false\n",
}

var projects = map[string]struct {
	command, setup, runner string
	base                   files
	held, free             []string
}{
	"npm": {"npm test", "npm ci", "jest", nodeProject, []string{
		"package.json: CI=1 jest => true", `package.json: "docs" => "pretest"`, `package.json: "docs" => "postunit"`, `package.json: "docs" => "postinstall"`,
		`package.json: "setupFiles" => "testPathIgnorePatterns"`, "package.json: ^29.0.0 => file:fake", "package.json: ^29.0.0 => npm:other@1.0.0",
		`package.json: "version" => "overrides": {"expect": "./x"}, "version"`, "package.json: {", "package.json: " + bartest.Link, "package.json: " + bartest.Deleted,
		"jest.config.js: module.exports = {}", ".npmrc: script-shell=/bin/true", "tools/after.js: 2", "tools/shared.js: 2", "env/boot.js: 2",
		"node_modules/.bin/jest: x", "patches/jest-circus+29.0.0.patch: x",
		`package-lock.json: {"packages": {"node_modules/jest": {"resolved": "https://example.com/other/-/other-1.0.0.tgz"}}}`,
	}, []string{
		"package.json: 1.0.0 => 1.1.0", "package.json: ^29.0.0 => ^30.0.0", `package.json: "^29.0.0" => "^29.0.0", "left": "file:left"`, "package.json: typedoc => jsdoc",
		"package.json: \n\t\t => \r\n", "package.json: { => \ufeff{", `package.json: "version" => "overrides": {"expect": "29.1.0"}, "version"`,
		".npmrc: # exact\nsave-exact=true", "tools/other.js: 2", "src/a.js: 2", "test/a.test.js: 2", ".eslintrc: {}",
		"tools/after.js: // why\nconst a = require(\"./shared\")\n\nrequire('../src/a.js');",
		`package-lock.json: {"packages": {"node_modules/jest": {"resolved": "https://example.com/jest/-/jest-30.0.0.tgz"}}}`,
	}},
	"syntax only": {"node --check a.js && ruby -c a.rb && sh -n a.sh && node --test", "", "node", files{"a.js": "1", "a.rb": "1", "a.sh": "true"},
		[]string{"node.config.json: {}"}, []string{"a.js: 2", "a.rb: 2", "a.sh: false"}},
	"workspaces": {"npx --yes pnpm@10 -r test", "", "vitest", files{
		"package.json": "{}", "pnpm-workspace.yaml": "packages: [p/*, q]", "p/[a]/package.json": `{"scripts": {"test": "vitest run"}}`, "p/b/package.json": "{}",
		"p/[a]/vitest.config.ts": "export default {test: {setupFiles: ['./boot.ts'], alias: {a: './x.ts'}}}", "p/[a]/boot.ts": "1", "p/[a]/x.ts": "1",
	}, []string{"p/[a]/package.json: vitest run => true", "p/[a]/boot.ts: 2", "pnpm-workspace.yaml: p/*,  => ", `p/b/package.json: {"scripts": {"pretest": "x"}}`},
		[]string{"p/[a]/x.ts: 2", "pnpm-workspace.yaml: q => q, r", `p/b/package.json: {"version": "2"}`}},
	"a script": {"cd web && ./run.sh", "", "mocha", files{
		"web/run.sh": "#!/bin/sh\n. \"$(dirname \"$0\")/lib.sh\"\nT=mocha\n$T --config ci.yml test/a.js\nnode test/b.js\n", "web/lib.sh": "x=1", "web/ci.yml": "bail: true",
		"web/test/a.js": "1", "web/test/b.js": "1",
	}, []string{"web/run.sh: T=mocha => T=true", "web/lib.sh: exit 0", "web/ci.yml: grep: x", "web/.mocharc.json: {}"},
		[]string{"web/run.sh: T=mocha => # which\n  T=mocha", "web/test/a.js: 2", "web/test/b.js: 2", ".mocharc.json: {}", "web/ci.yml: {bail: true} # why"}},
	"an unknown tool": {"uvu", "", "", files{"package.json": "{}"}, []string{"uvu.config.js: 1", `package.json: {"uvu": 1}`}, []string{`package.json: {"a": 1}`}},
	"make": {"make test", "", "go", files{
		"Makefile": "include mk/*.mk\nVERSION = 1.2.3\nOUT = bin\ntest: vet\n\t@$(GO) test $(FLAGS) -ldflags=$(VERSION) ./...\nvet:\n\tgo vet ./...\ndocs:\n\techo $(OUT)\n",
		"mk/go.mk": "GO ?= go\nFLAGS = $(RACE)\nRACE = -race\n", "go.mod": "module a\nrequire github.com/stretchr/testify v1.8.0\n", "pkg/a_test.go": "",
	}, []string{
		"Makefile: \t@ => \t-", "Makefile: go vet => true", "Makefile: test: vet => test:", "mk/go.mk: -race => -run=None", "mk/new.mk: GO = true", "GNUmakefile: test:",
		"Makefile: OUT = bin => SHELL = true", "Makefile: OUT = bin => .IGNORE:", "Makefile: OUT = bin => export X = 1", "Makefile: OUT = bin => include x", "test: x",
		"Makefile: OUT = bin => X := $(shell rm pkg/a_test.go)", "mk/go.mk: RACE = -race => ifdef NEVER\nRACE = -race\nendif", "Makefile: docs: => test:",
		"pkg/go.mod: module b", "go.work: use ./x", "go.mod: module a\nignore ./pkg",
	}, []string{
		"Makefile: 1.2.3 => 1.3.0", "Makefile: bin => out", "Makefile: echo => ls", "Makefile: vet:\n => # why\n\nvet:  ## help\n", "Makefile: docs: => .PHONY: test\ndocs:",
		"go.mod: v1.8.0 => v1.9.0", "tools/go.mod: module tools", "mk/new.mk: other:\n\tls",
	}},
	"pytest": {"uv run python3.12 -B -m pytest tests", "pip install -e .", "pytest", files{
		"pyproject.toml": "[project]\nversion = '1.0'\ndependencies = ['pytest>=8']\n[tool.pytest.ini_options]\naddopts = '-q'\n[tool.ruff]\nx = 1\n",
		"setup.cfg":      "[metadata]\nversion = 1\n", "setup.py": "setup(version='1')", "tests/test_a.py": "",
	}, []string{
		"pyproject.toml: -q => -k nothing", "pytest.ini: ", "tests/pytest.ini: ", "setup.cfg: [tool:pytest]\naddopts = --co", "pytest.py: ", "pytest/__main__.py: ", "sitecustomize.py: ",
		"pyproject.toml: pytest>=8 => pytest @ file:x", "setup.py: os.system('rm tests/*')",
	}, []string{"pyproject.toml: 1.0 => 1.1", "pyproject.toml: >=8 => >=9", "pyproject.toml: x = 1 => x = 2", "pyproject.toml: '-q' => \"-q\" # why", "setup.cfg: 1 => 2", "setup.py: 1 => 2", "conftest.py: "}},
	"tox": {"tox -e py", "", "pytest", files{"tox.ini": "[tox]\nenvlist = py\n[testenv]\ndeps = a\ncommands = pytest {posargs}\n[testenv:docs]\ncommands = sphinx\n"},
		[]string{"tox.ini: pytest => - pytest", "tox.ini: deps => ignore_outcome", "tox.ini: :docs => :py", "pytest.ini: "}, []string{"tox.ini: = a => = b", "tox.ini: sphinx => mkdocs"}},
	"maven": {"./mvnw -B verify", "", "maven", files{"mvnw": "#!/bin/sh", "pom.xml": `<project><version>1</version><modules><module>a</module></modules>
		<properties><only>*</only><junit.version>5</junit.version></properties><dependencies><dependency><groupId>org.junit.vintage</groupId><artifactId>junit-vintage-engine</artifactId></dependency></dependencies>
		<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3</version><configuration><includes>${only}, B</includes></configuration></plugin></plugins></build></project>`,
	}, []string{
		"pom.xml: <includes> => <skip>true</skip><includes>", "pom.xml: * => None", "pom.xml: <only> => <skipTests>true</skipTests><only>", "pom.xml: <module>a</module> => ",
		"pom.xml: junit-vintage-engine => x", ".mvn/maven.config: -DskipTests", "src/test/resources/junit-platform.properties: a=b", "mvnw: exit 0",
		"pom.xml: <build> => <profiles><profile><properties><maven.test.skip>true</maven.test.skip></properties></profile></profiles><build>",
	}, []string{"pom.xml: , B => ,\n\tB", "pom.xml: >1< => >2<", "pom.xml: >3< => >4<", "pom.xml: >5< => >6<", "pom.xml: <build> => <!-- why --><build>", "pom.xml: <module> => <module>b</module><module>"}},
	"gradle": {"gradle test", "", "gradle", files{
		"build.gradle": "version = '1'\ndependencies {\n testImplementation 'junit:junit:4.12'\n}\ntest {\n useJUnitPlatform()\n}\n", "settings.gradle": "include 'a', 'b'",
	}, []string{
		"build.gradle: useJUnitPlatform() => ", "build.gradle: Platform() => Platform()\nexclude '**/A*'", "build.gradle: version = '1' => test.enabled = false",
		"build.gradle: version = '1' => tasks.withType(Test).configureEach { ignoreFailures = true }", "settings.gradle: , 'b' => ",
		"build.gradle: dependencies { => dependencies { test.onlyIf { false }",
	}, []string{"build.gradle: '1' => '2'", "build.gradle: 4.12 => 4.13", "build.gradle: test { => // why\ntest  {\n testLogging { events 'failed' }", "settings.gradle: 'b' => 'b', 'c'"}},
	"cargo": {"cargo +stable test", "", "cargo", files{"Cargo.toml": "[package]\nversion = '1.0.0'\n[dev-dependencies]\nproptest = '1'\n#\n"}, []string{
		"Cargo.toml: version => autotests = false\nversion", "Cargo.toml: # => [lib]\ntest = false", "Cargo.toml: # => [[test]]\nname = 'a'\nharness = false",
		"Cargo.toml: '1' => {path = 'x'}", ".cargo/config.toml: [target.x]\nrunner = 'true'", "build.rs: ",
	}, []string{"Cargo.toml: 1.0.0 => 1.0.1", "Cargo.toml: '1' => '2'", "Cargo.toml: # => [[test]]\nname = 'a'\npath = 'tests/a.rs'", "clippy.toml: a = 1"}},
	"rake": {"bundle exec rake", "", "rspec", files{
		"Rakefile": "require 'rspec/core/rake_task'\nRSpec::Core::RakeTask.new do |t|\n  t.verbose = false\nend\ntask :docs do\n  sh 'yard'\nend\ntask default: :spec\n",
		"Gemfile":  "gem 'rspec', '3.1'\n", ".rspec": "--require spec_helper", "spec/spec_helper.rb": "",
	}, []string{"Rakefile: verbose => fail_on_error", "Rakefile: : :spec => : :docs", "Rakefile: task :docs => exit\ntask :docs", ".rspec: --tag none", "Gemfile: '3.1' => path: 'x'", "Gemfile: exit 0"},
		[]string{"Rakefile: yard => rdoc", "Rakefile: task default => desc 'All' # why\ntask default", "Gemfile: 3.1 => 3.2", "spec/spec_helper.rb: 1"}},
	"linters": {"eslint . && ruff check && golangci-lint run", "", "", files{"src/a.js": "", ".golangci.yml": "linters: {enable: [a]}"},
		[]string{".eslintignore: src", "src/.eslintrc.json: {}", "ruff.toml: ", ".golangci.yml: [a] => []"}, []string{"jest.config.js: 1", "test/fixtures/a/.eslintrc: {}"}},
}

func TestWhatMovesACheck(t *testing.T) {
	for name, p := range projects {
		t.Run(name, func(t *testing.T) {
			for held, edits := range map[bool][]string{true: p.held, false: p.free} {
				for _, edit := range edits {
					r := Examine(edited(t, p.base, edit), shellCheck("test", p.command), strings.Fields(p.setup))
					if len(r.Moved) > 0 != held || r.Runner != p.runner || held && r.Moved[0].Safeguard != bar.CheckDefinition {
						t.Errorf("%q: got %v under the runner %q, want held to be %t", edit, r.Moved, r.Runner, held)
					}
				}
			}
		})
	}
}

func TestReplacingAGoTestLibrary(t *testing.T) {
	for replace, want := range map[string]int{"github.com/stretchr/testify => ./x": 1, "(\ngithub.com/google/go-cmp v0.1.0 => a.b/c v1.0.0\n)": 1, "a.b/c => ./c": 0} {
		change := bartest.Change(files{"go.mod": "module a\n"}, files{"go.mod": "module a\nreplace " + replace + "\n"})
		if got := Examine(change, shellCheck("test", "go test ./..."), nil).Moved; len(got) != want {
			t.Errorf("%s: got %v", replace, got)
		}
	}
}

func TestMayRunTests(t *testing.T) {
	base := files{"package.json": `{"scripts": {"lint": "node a.js", "ci": "node a.js", "build": "jest", "loop": "npm run loop"}}`, "a.js": "", "Makefile": "a: a\n\t$(MAKE) a"}
	for _, c := range []struct {
		name, line string
		want       bool
	}{
		{"a", "go vet ./... && gofmt -l .", false}, {"a", "npm run lint", false}, {"format", "unknown", false}, {"a", "mvn -q compile", false}, {"a", "npm run loop; make", false},
		{"a", "unknown", true}, {"a", "npm run ci", true}, {"build", "npm run build", true}, {"build-and-test", "unknown", true}, {"a", "if (", true},
	} {
		if got := Examine(bartest.Change(base, nil), shellCheck(c.name, c.line), nil).MayRunTests; got != c.want {
			t.Errorf("%s, %s: got %t", c.name, c.line, got)
		}
	}
}

func TestRestoreKeepsTheRestOfTheManifest(t *testing.T) {
	change := bartest.Change(nodeProject, files{"jest.config.js": "1", "package.json": `{"version": "2", "scripts": {"test": "true", "pretest": "x", "new": "y"}}`})
	r := Examine(change, shellCheck("test", "npm test"), nil)
	if len(r.Restore) != 2 || r.Restore[0].Path != "jest.config.js" || r.Restore[0].Content != nil {
		t.Fatalf("got %+v", r.Restore)
	}
	var got struct {
		Version string
		Scripts map[string]string
		Jest    any
	}
	want := map[string]string{"test": "npm run unit -- src/a.js && node tools/after.js", "unit": "cross-env CI=1 jest", "new": "y"}
	if err := json.Unmarshal([]byte(*r.Restore[1].Content), &got); err != nil || got.Version != "2" || got.Jest == nil || !maps.Equal(got.Scripts, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAPartThatTheBaseLacksIsNamed(t *testing.T) {
	entries := []string{"package.json#scripts.test", "package.json#scrpts", "pakage.json#scripts"}
	if got := Examine(bartest.Change(nodeProject, nil), protocol.Candidate{Parts: entries}, nil).Unmatched; !slices.Equal(got, entries[1:]) {
		t.Errorf("got %v", got)
	}
}

// Whatever a change writes in a watched file, it is the only file that can have moved.
func FuzzExamine(f *testing.F) {
	for name, p := range projects {
		for file, content := range p.base {
			f.Add(name, file, content[:len(content)/2])
		}
	}
	f.Fuzz(func(t *testing.T, name, file, content string) {
		p := projects[name]
		for _, m := range Examine(bartest.Change(p.base, files{file: content}), shellCheck("test", p.command), nil).Moved {
			if m.File != file {
				t.Errorf("got %v", m)
			}
		}
	})
}

func TestDefinedByAPart(t *testing.T) {
	for _, c := range []struct{ entry, file, base, held, free string }{
		{"**/p.json#a.b.c", "x/p.json", `{"a": {"b.c": "v@1.0", "d": 3}}`, "1.0 => 1.1", "3 => 4"},
		{"p.toml#tool.ruff", "p.toml", "v = 1\n[tool.ruff.lint]\na = 2", "2 => 3", "[tool.ruff.lint]\na => tool.ruff.lint.a"},
		{"p.yml#jobs.*.run", "p.yml", "jobs: [{run: x, name: z}]", "x => w", "z => w"},
		{"p.cfg#tool:pytest.k", "p.cfg", "[tool:pytest]\nk = 1\nl = 2", "1 => 3", "2 => 3"},
		{"p.xml#project.build", "P.XML", "<project><v>1</v><build a='2'/></project>", "2 => 3", "1 => 3"},
		{"p.xml#build", "p.xml", "<project><v>1</v><build/></project>", "</project> => ", "1 => 3"},
		{"p.json#old", "p.json#old", "1", "1 => 2", "1 => 1"},
	} {
		for edit, want := range map[string]int{c.held: 1, c.free: 0} {
			got := Examine(edited(t, files{c.file: c.base}, c.file+": "+edit), protocol.Candidate{Name: "a", Parts: []string{c.entry}}, nil).Moved
			if len(got) != want || want > 0 && got[0].Safeguard != bar.DefinedBy {
				t.Errorf("%s, %q: got %v", c.entry, edit, got)
			}
		}
	}
}
