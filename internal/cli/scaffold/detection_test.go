package scaffold

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// ci is a workflow with one job of these steps.
func ci(steps ...string) files {
	return files{".github/workflows/ci.yml": "on: push\njobs:\n  a:\n    steps:\n      - " + strings.Join(steps, "\n      - ") + "\n"}
}

const unitTest = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n"

var (
	lintedProject = files{"package.json": `{"scripts": {"all": "npm run lint", "lint": "eslint", "test": "jest"}}`}
	goProject     = files{"go.mod": "module m\n", "a.go": "package a\n"}
	djangoProject = files{"manage.py": "", "requirements.txt": "Django==5.1\n", "shop/tests.py": unitTest}
	rustProject   = files{"Cargo.toml": "", "rustfmt.toml": "imports_granularity = 'Crate'\n", "clippy.toml": ""}
	mavenProject  = files{"pom.xml": "<project/>", "src/main/java/A.java": ""}
	gradleProject = files{"build.gradle": "", "src/main/java/A.java": ""}
	rspecProject  = files{"Gemfile": "gem 'rspec'\ngem 'rubocop'\n", "spec/a_spec.rb": "", ".rubocop.yml": ""}
)

func wrapper(version string) files {
	return files{"gradle/wrapper/gradle-wrapper.properties": "distributionUrl=https\\://example.com/gradle-" + version + "-bin.zip\n"}
}

func TestDetection(t *testing.T) {
	for name, tc := range map[string]struct {
		files files
		want  []string
	}{
		"npm without a lockfile": {npmProject, []string{"image node:24\n", "setup npm install --no-package-lock", "egress registry.npmjs.org\n"}},
		"npm, cheapest first": {
			files{"package.json": `{"scripts": {"//": [], "test": "jest", "build": "tsc", "lint": "eslint", "typecheck": "tsc"}}`, "package-lock.json": "{}", ".nvmrc": "v22.3.0\n"},
			[]string{"image node:22\n", "setup npm ci", "checks lint types build test\n"},
		},
		"scripts that give no verdict": {
			files{"package.json": `{"scripts": {"lint": "npm run es", "es": "eslint --fix", "build": "tsc", "test": "jest --watchAll=false"}}`, "dist/a.js": ""},
			[]string{"checks test\n", "script lint is not", "script build is not"},
		},
		"a named release":         {npmProject.with(files{".nvmrc": "lts/iron\n"}), []string{"image node:iron\n"}},
		"the latest release":      {npmProject.with(files{".nvmrc": "lts/*\n"}), []string{"image node:24\n"}},
		"a lint that CI runs":     {lintedProject.with(ci("run: npm run --silent all")), []string{"checks lint test\n"}},
		"a lint that CI does not": {lintedProject.with(ci("run: npm test # npm run lint", "name: npm run lint")), []string{"checks test\n", "lint is not a check: no CI"}},
		"a lint that may fail":    {lintedProject.with(ci("run: npm run lint || true")), []string{"checks test\n"}},
		"the tests that CI runs": {
			files{"package.json": `{"scripts": {"test": "mocha all", "test:unit": "mocha unit"}}`}.with(ci("run: npm run test:unit")), []string{"test npm run test:unit "},
		},
		"tests in a browser": {
			files{"package.json": `{"scripts": {"test": "run-s test:unit e2e", "test:unit": "vitest", "e2e": "playwright test"}}`}, []string{"test npm run test:unit ", "no browser"},
		},
		"bun":              {npmProject.with(files{"bun.lockb": "\x00"}), []string{"image node:24\n", "bun@1 install --frozen-lockfile", "test npx --yes bun@1 run test"}},
		"bun by its types": {npmProject.with(files{"bun.lock": `"bun-types": ["bun-types@1.3.5", ""]`}), []string{"bun@1.3.5 install"}},
		"bun by its pin":   {npmProject.with(files{"bun.lock": `["bun-types@1.3.5"]`, ".bun-version": "1.2.9\n"}), []string{"bun@1.2.9 install"}},
		"bun's own runner": {
			files{"package.json": `{"packageManager": "bun@1.2.20"}`, "a.test.ts": `import {test} from "bun:test"`}, []string{"bun@1.2.20 install\n", "test npx --yes bun@1.2.20 test "},
		},
		"a bounded engine": {files{"package.json": `{"engines": {"node": "^18 || ^20.1"}, "scripts": {"test": "x"}}`}, []string{"image node:20\n"}},
		"an open engine":   {files{"package.json": `{"engines": {"node": "^18 || >=20"}, "scripts": {"test": "x"}}`}, []string{"image node:24\n"}},
		"a private registry stays closed": {
			npmProject.with(files{".npmrc": "@acme:registry=https://me:secret@npm.example.com/\n"}),
			[]string{"egress registry.npmjs.org\n", "--egress npm.example.com,"},
		},
		"pnpm by its lockfile": {npmProject.with(files{"pnpm-lock.yaml": "lockfileVersion: '6.0'\n"}), []string{"pnpm@8 install --frozen-lockfile", "test npx --yes pnpm@8 run test"}},
		"pnpm by its pin": {
			files{"package.json": `{"packageManager": "pnpm@9.1.0+sha512.ab", "scripts": {"test": "x"}}`, "yarn.lock": ""},
			[]string{"pnpm@9.1.0 install --no-frozen-lockfile"},
		},
		"yarn 1": {npmProject.with(files{"yarn.lock": "# v1\n"}), []string{"yarn@1.22 install --frozen-lockfile", "registry.yarnpkg.com"}},
		"yarn 4": {npmProject.with(files{"yarn.lock": "__metadata:\n"}), []string{"cli-dist@4 yarn install --immutable", "YARN_HTTPS_PROXY"}},
		"go": {
			goProject.with(files{"go.mod": "module m\n\ngo 1.24.0\ntoolchain go1.25.3\n"}).with(ci("run: go vet -composites=false ./... && go test ./...")),
			[]string{"image golang:1.25\n", "setup go mod download", "egress proxy.golang.org storage.googleapis.com sum.golang.org\n", "vet go vet -composites=false ./... \n", "checks format vet test\n"},
		},
		"go, vendored": {
			goProject.with(files{"go.mod": "go 1.16\n", "vendor/modules.txt": "", "vendor/a.go": "x", "tools/go.mod": ""}),
			[]string{"image golang:1.21\n", "egress \nformat", "none of those below", "checks format test\n"},
		},
		"go, unformatted":  {goProject.with(files{"b.go": "package  a\n"}), []string{`"b.go" does not pass`, "checks test\n"}},
		"go vet elsewhere": {goProject.with(ci("run: cd tools && go vet ./...", "run: go vet $PACKAGES")), []string{"checks format test\n"}},
		"go vet on GitLab": {goProject.with(files{".gitlab-ci.yml": "vet:\n  services: [redis]\n  script:\n    - go vet ./...\n"}), []string{"checks format vet test\n", "starts services"}},
		"go with a site":   {goProject.with(files{"Gemfile": "gem 'jekyll'\n"}), []string{"\nGo\n"}},
		"pip": {
			pythonProject.with(files{"requirements-dev.txt": "--index-url https://pypi.example.com/simple\n", ".python-version": "3.11.7\n"}),
			[]string{"image python:3.11\n", "-r requirements.txt -r requirements-dev.txt\n", "--egress pypi.example.com", "checks test\n"},
		},
		"pip with a pyproject": {
			files{"a_test.py": unitTest, ".gitlab-ci.yml": "a: {script: [x]}\nb:\n  script: ruff check --fix src\n", "pyproject.toml": "[project]\nrequires-python = '>=3.9,<3.13'\noptional-dependencies = {test = ['pytest'], gpu = []}\n[dependency-groups]\ndev = []\n[tool.ruff.lint]\nselect = []\n"},
			[]string{"image python:3.12\n", "-e '.[test]' --group dev\n", "--quiet ruff pytest\n", "--no-cache src \n", "checks lint test\n"},
		},
		"uv":     {files{"tests/test_a.py": "", "uv.lock": "", "pyproject.toml": "[project]\nrequires-python = '>=3.14'\n"}, []string{"with uv\n", "image python:3.14\n", "uv sync --locked"}},
		"poetry": {files{"tests/test_a.py": "", "pyproject.toml": "[tool.poetry]\nname = 'a'\n"}, []string{"with Poetry\n", "poetry install"}},
		"rust":   {files{"Cargo.toml": ""}, []string{"egress index.crates.io static.crates.io\n", "test cargo test --workspace \n", "checks test\n"}},
		"ruff by pre-commit": {
			pythonProject.with(files{".pre-commit-config.yaml": "repos:\n- rev: v0.9.1\n  hooks: [{id: ruff, args: [--fix]}]\n"}), []string{"ruff==0.9.1 pytest\n", "checks lint test\n"},
		},
		"ruff for some files": {
			pythonProject.with(files{"ruff.toml": "", ".pre-commit-config.yaml": "repos:\n- rev: v0.9.1\n  hooks: [{id: ruff, exclude: old}]\n"}), []string{"Ruff is not", "checks test\n"},
		},
		"django": {djangoProject, []string{"-B manage.py test --noinput \n", "-r requirements.txt\ntest "}},
		"django with hashed static files": {
			djangoProject.with(files{"shop/settings.py": "'whitenoise.storage.CompressedManifestStaticFilesStorage'"}), []string{"collectstatic --noinput\n", "manage.py test"},
		},
		"django with pytest":    {djangoProject.with(files{"requirements.txt": "pytest-django\n"}), []string{"-m pytest"}},
		"django on a server":    {djangoProject.with(files{"shop/settings.py": "ENGINE = 'django.db.backends.postgresql'"}), []string{"need a database", "checks \n"}},
		"unittest":              {files{"setup.py": "", "tests/test_a.py": unitTest}, []string{"-m unittest discover -s tests \n"}},
		"unittest in a package": {files{"setup.py": "", "a/__init__.py": "", "a/test_a.py": unitTest}, []string{"-m unittest discover -s . \n"}},
		"unittest out of reach": {files{"setup.py": "", "a/b/test_a.py": unitTest}, []string{"would not find", "checks \n"}},
		"rust with its linters": {
			rustProject.with(files{"Cargo.lock": ""}).with(ci("run: cargo fmt -- --check", "run: cargo clippy --tests -- -D warnings")),
			[]string{"static.rust-lang.org", "add clippy\ncargo fetch --locked", "lint cargo clippy --tests -- -D warnings \n", "checks format lint test\n"},
		},
		"rust with settings alone": {rustProject, []string{"rustfmt is not", "clippy is not", "checks test\n"}},
		"rustfmt on nightly":       {rustProject.with(ci("uses: dtolnay/rust-toolchain@nightly", "run: cargo fmt --check")), []string{"checks test\n"}},
		"rustfmt on a pinned nightly": {
			rustProject.with(files{"rust-toolchain": "nightly"}).with(ci("run: rustup default nightly", "run: cargo fmt --check")), []string{"checks format test\n"},
		},
		"clippy that may fail": {rustProject.with(ci("{run: cargo clippy, continue-on-error: true}")), []string{"checks test\n"}},
		"maven":                {mavenProject, []string{"image maven:3-eclipse-temurin-17\n", "egress repo.maven.apache.org\n", "progress package \n"}},
		"maven with a level and a repository": {
			mavenProject.with(files{"pom.xml": "<url>https://home.example.com</url><release>19</release><!-- <release>25</release> -->\n<repositories><url>https://m2.example.com/a</url></repositories>"}),
			[]string{"temurin-21\n", "\nThe project downloads from m2.example.com, which is closed: add --egress m2.example.com, or sandbox.registries if it needs a token.\nchecks"},
		},
		"maven as in CI": {mavenProject.with(ci("with: {java-version: 11}", "run: ./mvnw -B verify")), []string{"temurin-11\n", "progress verify \n"}},
		"a pinned JDK":   {mavenProject.with(files{".tool-versions": "nodejs 24.1.0\njava temurin-21.0.2+13\n"}), []string{"temurin-21\n"}},
		"testcontainers": {mavenProject.with(files{"src/test/java/ATest.java": "import org.testcontainers.*; @Test"}), []string{"start containers", "checks \n"}},
		"testcontainers that skip": {
			mavenProject.with(files{"src/test/java/ATest.java": "import org.testcontainers.*; @Testcontainers(disabledWithoutDocker = true)"}), []string{"checks test\n"},
		},
		"gradle": {gradleProject, []string{"image gradle:8-jdk17\n", "plugins-artifacts.gradle.org", "plain test \n"}},
		"gradle as in CI": {
			gradleProject.with(wrapper("9.2.1")).with(ci("run: ./gradlew build")).with(files{"build.gradle": "jvmToolchain(21)\nmaven { url 'https://m2.example.com' }"}),
			[]string{"image gradle:9.2.1-jdk21\n", "plain check \n", "--egress m2.example.com,"},
		},
		"an old gradle": {gradleProject.with(wrapper("6.9")), []string{"image gradle:6.9-jdk11\n"}},
		"android":       {gradleProject.with(files{"build.gradle": "id 'com.android.application'"}), []string{"no Android SDK", "checks \n"}},
		"rspec":         {rspecProject, []string{"image ruby:3.4\n", "setup bundle install\n", "test bundle exec rspec \n", "rubocop is not", "checks test\n"}},
		"rubocop":       {rspecProject.with(ci("run: bundle exec rubocop --parallel")), []string{"lint bundle exec rubocop --parallel \n"}},
		"rake": {
			files{"Gemfile": "ruby '3.2.2'\ngem 'rake'\n", "Gemfile.lock": "PLATFORMS\n  arm64-darwin-23\n", "Rakefile": "Rake::TestTask.new(:test) do |t|\n", "test/test_a.rb": ""},
			[]string{"image ruby:3.2.2\n", "BUNDLE_FROZEN=true bundle install", "--add-platform", "exec rake test \n"},
		},
		"rake without the task": {files{"Gemfile": "gem 'rake'\n", "Rakefile": "Rake::TestTask.new(:unit)\n", "test/test_a.rb": ""}, []string{"checks \n"}},
		"rails":                 {files{"Gemfile": "", "bin/rails": "", "test/a_test.rb": "", "config/database.yml": "  adapter: sqlite3\n"}, []string{"bin/rails test \n"}},
		"rails on a server":     {rspecProject.with(files{"config/database.yml": "  adapter: postgresql\n"}), []string{"need a database", "checks \n"}},
		"docs": {
			npmProject.with(files{"README.md": "", "docs/a/b.md": "", "docs/site.js": `"README.md"`, "test/input.md": "", "{x}.md": ""}),
			[]string{"skip [README.md docs/**/*.md] except []\n"},
		},
		"docs that a check judges": {
			files{"package.json": `{"scripts": {"lint": "markdownlint .", "test": "jest"}}`, "README.md": ""}, []string{"skip [README.md] except [lint]\n"},
		},
		"docs that the code reads": {
			files{"Cargo.toml": "", "src/lib.rs": `include_str!("../README.md"); read("../docs/a.md")`, "README.md": "", "NEWS.md": "", "docs/a.md": ""}, []string{"skip [NEWS.md] "},
		},
		"docs that are embedded": {
			goProject.with(files{"b.go": "package a\n\n//go:embed *.md\nvar help string\n", "README.md": "", "NEWS.rst": ""}), []string{"skip [NEWS.rst] "},
		},
	} {
		t.Run(name, func(t *testing.T) {
			draft, err := tc.files.draft()
			expect.NoError(t, err)
			got := summary(draft)
			for _, want := range tc.want {
				if !strings.Contains(got, want) {
					t.Errorf("no %q in:%s", want, got)
				}
			}

			windows := files{}
			for path, content := range tc.files {
				if !strings.HasSuffix(path, ".go") { // gofmt would object
					content = "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
				}
				windows[path] = content
			}
			again, err := windows.draft()
			expect.NoError(t, err)
			if diff := cmp.Diff(draft, again); diff != "" {
				t.Errorf("with a BOM and CRLF: %s", diff)
			}
		})
	}
}
