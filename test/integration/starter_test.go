package integration

import (
	"maps"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/cli/scaffold"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestFirstContractsAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	const scripts = `{"scripts": {"format:check": "x", "lint": "x", "typecheck": "x", "build": "x", "test": "x"}}`
	agents := []scaffold.Agent{{Model: "m"}, {Harness: "Codex", Model: "m"}, {Harness: "Cline", Model: "m", Image: "acme/cline:1"}, {Command: "./codemod"}}
	for i, files := range []map[string]string{
		{"package.json": scripts},
		{"package.json": scripts, "pnpm-lock.yaml": ""},
		{"package.json": scripts, "yarn.lock": "__metadata:"},
		{"package.json": scripts, "bun.lock": "", "README.md": "", "docs/a.md": ""},
		{"go.mod": "go 1.26", "a.go": "package a\n"},
		{"pyproject.toml": "[tool.ruff]", "uv.lock": "", "test_a.py": "def test_a(): pass"},
		{"pom.xml": "", "A.java": ""},
		{"build.gradle": "", "A.java": ""},
		{"Gemfile": "gem 'rspec'", "spec/a_spec.rb": ""},
		{"Cargo.toml": "", "rustfmt.toml": "", "clippy.toml": ""},
	} {
		tree := scaffold.Tree{Paths: slices.Collect(maps.Keys(files)), Read: func(path string) ([]byte, error) { return []byte(files[path]), nil }}
		draft, err := scaffold.New(tree, scaffold.Request{Repository: "git@git.example.com:acme/first.git", Agent: agents[i%len(agents)]})
		expect.NoError(t, err)
		manifest, err := draft.YAML()
		expect.NoError(t, err)
		if _, err := w.kubectl(string(manifest), "apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-n", w.name, "-f", "-"); err != nil {
			t.Errorf("%v\n%s", err, manifest)
		}
	}
}
