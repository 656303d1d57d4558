package agentcontext

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var shop = files{
	".github/CODEOWNERS":         "# owners\n* @all\n/web/ @web\n/web/auth/ @security\n/api/ @backend\n",
	".lanekeeper/system.md":      "The web app calls the API.\n",
	".lanekeeper/style.md":       "# Errors\nWrap them.\n",
	"package.json":               `{"devDependencies": {"turbo": "2"}}`,
	"docs/login.md":              "Logins last a day.\nThen they end.\n",
	"web/package.json":           `{"dependencies": {"react": "19"}}`,
	"web/package-lock.json":      `{"lockfileVersion": 3, "packages": {"node_modules/scheduler": {"version": "1"}}}`,
	"web/auth/next.js":           "",
	"web/cart/cart.js":           "",
	"api/go.mod":                 "module api\n\nrequire (\n\texample.com/direct v1.0.0\n\texample.com/deep v1.0.0 // indirect\n)\n",
	"api/main.go":                "",
	"api/vendor/x/composer.json": `{"require": {"other/vendored": "1"}}`,
}

func fullInput(t *testing.T, content files) Input {
	in := input(t, content, "web/auth/**")
	in.Task.Brief, in.Task.Acceptance = "Fix the redirect.", []string{"Off-site is ignored."}
	in.Task.Issue = protocol.Issue{URL: "https://example.com/7", Text: "Users land on the home page."}
	in.Task.Documents = []protocol.Document{{Path: "./docs/login.md"}, {Name: "Sketch", Text: "A box."}}
	in.Task.Rules = policy.Rules{
		Forbid:  []policy.Forbid{{Name: "frozen", Paths: []string{"legacy/**"}}},
		Require: []policy.Require{{Name: "shop/require[0]", Reviewer: "security", OnPaths: []string{"**/auth/**"}}},
	}
	in.Task.Memory.Days = 90
	for i := range 7 {
		in.Memories = append(in.Memories, protocol.Recollection{ID: fmt.Sprintf("mem-%010d", i), Kind: "rejected", Text: "No cookies.", Lane: "old", Day: "2026-01-02"})
	}
	return in
}

func TestBuild(t *testing.T) {
	in := fullInput(t, shop)
	b := Build(in)
	expect.Parts(t, b.Prompt, "https://example.com/7", "Users land", "## ./docs/login.md\n\nLogins last a day.", "## Sketch", "The web app calls",
		"security must sign off a change to **/auth/**", "cite its ID", "mem-0000000004 (rejected, lane old, 2026-01-02)\n  No cookies.",
		"- verify: ", "- ask: ", "- style: ", "- recall: ",
		"!mem-0000000005", "!Fix the redirect", "!Off-site", "!legacy", "!Wrap them", "!Left out")
	if len(b.Notes) > 0 || len(b.Retrieved) != 5 || b.Product.Brief != in.Task.Brief || len(b.Policy.Rules.Forbid) != 1 {
		t.Errorf("got %+v", b)
	}
	if diff := cmp.Diff(b, Build(in)); diff != "" {
		t.Errorf("a second build differs: %s", diff)
	}

	saved := maps.Clone(shop)
	for name, content := range saved {
		saved[name] = "\ufeff" + strings.ReplaceAll(content, "\n", "\r\n")
	}
	other := Build(fullInput(t, saved))
	other.Base = b.Base
	if diff := cmp.Diff(b, other); diff != "" {
		t.Errorf("a BOM and CRLF matter: %s", diff)
	}
}

func TestSystemIsTheSlice(t *testing.T) {
	in := input(t, shop)
	for scope, want := range map[string][]string{
		"web/auth/**": {"web/auth/next.js", "/web/auth/ @security", "web/package.json: react", "!cart", "!@web", "!@all", "!@backend", "!turbo", "!scheduler", "!main.go"},
		"web":         {"cart.js", "@web", "@security", "!scheduler", "!@all"},
		"api/**":      {"api/go.mod: example.com/direct", "@backend", "!example.com/deep", "!other/vendored", "!react"},
		"web/new/**":  {"react", "@web", "!Files in scope", "!@security"},
		"":            {"turbo", "react", "example.com/direct", "@all", "docs/login.md"},
	} {
		t.Run(scope, func(t *testing.T) {
			in.Task.Scope = strings.Fields(scope)
			expect.Parts(t, Build(in).Prompt, want...)
		})
	}
}

func TestLargeTreeIsSummarised(t *testing.T) {
	paths := []string{"src/main.go"}
	for i := range 3000 {
		paths = append(paths, fmt.Sprintf("src/%c/%d.go", 'a'+i%2, i))
	}
	if diff := cmp.Diff("src/a/ (1500 files)\nsrc/b/ (1500 files)\nsrc/main.go", tree(paths)); diff != "" {
		t.Error(diff)
	}
}

func TestBadSourcesAreNoted(t *testing.T) {
	in := input(t, files{
		"CODEOWNERS": "[Open @x\n/[ @root\n[Section] @x\n* @all\n", "go.mod": "require (", ".golangci.yml": "a: [",
		".prettierrc.json": "{", "pyproject.toml": "[tool", "logo.png": "\x89PNG\x00", "big.md": strings.Repeat("x", maxFileSize+1),
	}, "**", "[")
	in.Notes, in.Task.SystemMap, in.Task.Skills = []string{"memory is\ndown"}, "map.md", []string{"absent"}
	in.Task.Documents = []protocol.Document{{Path: "../gone.md"}, {Path: "logo.png"}, {Path: "big.md"}}
	b := Build(in)
	expect.Parts(t, strings.Join(b.Notes, "\n"), "memory is down", `pattern "["`, "gone.md was not read", "logo.png was not read: it is not text",
		"big.md was not read: too large", "map.md was not read", "CODEOWNERS: skipped 2", "go.mod is malformed", ".golangci.yml are malformed",
		".prettierrc.json are malformed", "pyproject.toml are malformed", "skill absent")
	expect.Parts(t, b.Prompt, "[Section] @x\n* @all", "!recall")
	expect.Parts(t, strings.Join(Build(Input{}).Notes, "\n"), "the repository could not be read")
}

func TestOverrides(t *testing.T) {
	in := fullInput(t, shop)
	in.Task.Overrides = protocol.Overrides{Product: new("My product."), System: new("My system."), Style: new("# Tabs\nAlways."), Memory: new("My memory.")}
	b := Build(in)
	expect.Parts(t, b.Prompt, "My product.", "My system.", "My memory.", "security must sign off", "!Users land", "!next.js", "!mem-", "!recall", "!cite")
	if diff := cmp.Diff(Style{Overridden: true, Passages: []Passage{{Heading: "Tabs", Text: "Always."}}}, b.Style); diff != "" {
		t.Error(diff)
	}

	in.Task.Overrides = protocol.Overrides{Product: new(""), System: new(""), Style: new(""), Memory: new("")}
	b = Build(in)
	expect.Parts(t, b.Prompt, "security must sign off", "!# Product", "!# System", "!# Memory")
	if !b.Product.Overridden || !b.System.Overridden || !b.Memory.Overridden || b.Style.Passages != nil || b.Retrieved != nil || b.Product.Brief == "" {
		t.Errorf("got %+v", b)
	}
}

func TestBudget(t *testing.T) {
	large := maps.Clone(shop)
	large["docs/login.md"], large[".lanekeeper/system.md"] = strings.Repeat("語", 20_000), strings.Repeat("a line of the map\n", 3000)
	in := fullInput(t, large)
	for i := range in.Memories {
		in.Memories[i].Text = strings.Repeat("no ", 150) + "end"
	}
	for in.Task.PromptBytes = minPrompt; in.Task.PromptBytes < 100_000; in.Task.PromptBytes += in.Task.PromptBytes/5 + 1 {
		b := Build(in)
		if size := len(b.Prompt); size > in.Task.PromptBytes || size < in.Task.PromptBytes*3/4 || !utf8.ValidString(b.Prompt) {
			t.Errorf("%d bytes for a budget of %d", size, in.Task.PromptBytes)
		}
		expect.Parts(t, b.Prompt, "A box.", "語語", "a line of the map", "next.js", "security must", "mem-0000000000", "- style:", "[cut]", "bytes of docs/login.md")
		if !slices.Equal(b.Retrieved, protocol.MemoryID.FindAllString(b.Prompt, -1)) || strings.Count(b.Prompt, "no end") != len(b.Retrieved) {
			t.Errorf("retrieved %v, but the prompt is\n%s", b.Retrieved, b.Prompt)
		}
		if said := strings.Contains(b.Prompt, "of 5 memories"); said != (len(b.Retrieved) < 5) {
			t.Errorf("with %d memories, says that some are left out: %t", len(b.Retrieved), said)
		}
	}
}

func TestDirectives(t *testing.T) {
	in := input(t, shop)
	in.Team = input(t, files{
		"context_modules/constitution.md": "1. **Least surprise**\n   Do what is expected.\n",
		".skills.json":                    `{"default": ["review", "deploy"]}`,
		"skills/review/SKILL.md":          "Read the tests first.\n",
		"skills/deploy/SKILL.md":          "Never on a Friday.\n",
	}).Repo
	in.Task.Skills = []string{"review"}
	b := Build(in)
	expect.Parts(t, b.Standing, "Least surprise")
	expect.Parts(t, b.Prompt, "Read the tests first.", "!Friday", "!Least surprise", "- "+b.Directives.Tools(true)[0].Name+": ")
	if in.Task.ReadOnly = true; len(Build(in).Tools) >= len(b.Tools) {
		t.Error("a read-only lane has every tool")
	}
}
