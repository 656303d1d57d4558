package agentcontext

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSplitGuide(t *testing.T) {
	const guide = "---\nowner: us\n---\nPreface.\n\nGo\n==\n## Errors ##\nWrap.\n```sh\n# no heading\n```\n### C#\nThrow.\n\nNames\n-----\nShort.\n# Web\nSmall."
	want := []Passage{
		{Text: "Preface."},
		{Heading: "Go > Errors", Text: "Wrap.\n```sh\n# no heading\n```"},
		{Heading: "Go > Errors > C#", Text: "Throw."},
		{Heading: "Go > Names", Text: "Short."},
		{Heading: "Web", Text: "Small."},
	}
	if diff := cmp.Diff(want, splitGuide("", guide)); diff != "" {
		t.Error(diff)
	}
	long, joined := strings.Repeat("語", 2000), ""
	for _, p := range splitGuide("", long) {
		if joined += p.Text; len(p.Text) > maxPassage {
			t.Errorf("a passage has %d bytes", len(p.Text))
		}
	}
	if joined != long {
		t.Error("a long passage lost text")
	}
}

func TestSearchStyle(t *testing.T) {
	b := Build(input(t, files{
		".sprintloop/style.md": "# HTTP servers\nRegister routes in one place.\n# HTTP clients\n## Timeouts\nSet one.\n## Errors\nHandle them by wrapping.\n" +
			"# Logging\nLog an error once.\n# 命名規則\n変数名は短くする。\n# エラー処理\nHTTPクライアントの失敗は再試行する。\n",
		".editorconfig":        "[*]\nindent_style = tab\n",
		".golangci.yml":        "linters:\n  enable: [bodyclose]\n",
		"web/eslint.config.js": "process.exit(1); export default [{rules: {eqeqeq: 2}}]",
		"web/package.json":     `{"scripts": {"build": "webpack"}, "prettier": {"singleQuote": true}}`,
		"web/pyproject.toml":   "[project]\nname = 'zebra'\n[tool.ruff]\nline-length = 99\n",
		"web/app/.eslintrc":    "{ // why\n\"rules\": {\"curly\": 2}}",
		"api/.prettierrc":      "trailingComma: none",
	}, "web/app/**"))
	for query, want := range map[string]string{
		"error handling for HTTP clients": ".sprintloop/style.md HTTP clients > Errors",
		"HTTPクライアントのエラー処理":                ".sprintloop/style.md エラー処理",
		"変数の命名":                           ".sprintloop/style.md 命名規則",
		"tabs":                            ".editorconfig",
		"bodyclose":                       ".golangci.yml",
		"eqeqeq":                          "web/eslint.config.js",
		"curly":                           "web/app/.eslintrc",
		"single quotes":                   "web/package.json",
		"line length in Python":           "web/pyproject.toml",
		"trailing comma":                  "nothing",
		"zebra webpack":                   "nothing",
		"":                                "nothing",
	} {
		got := "nothing"
		for _, p := range b.SearchStyle(query, 1) {
			got = p.Source + " " + p.Heading
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}
