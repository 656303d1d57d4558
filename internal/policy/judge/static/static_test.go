package static

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// changed returns what a script does to a small base.
func changed(t *testing.T, script string) (repo *git.Repo, base, tree string) {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	dir := t.TempDir()
	out := shell.Run(t, dir, `git init -q; mkdir old; echo 1 >old/a
echo '{"scripts": {"test": "node --test"}, "tool": 1, "version": "1"}' >package.json; git add .
git -c user.name=Test -c user.email=test@example.com commit -qm base; git rev-parse HEAD
`+script+"\ngit add -A; git write-tree")
	base, tree, _ = strings.Cut(strings.TrimSpace(out), "\n")
	repo, err := git.Init(t.Context(), git.Layout{Dir: t.TempDir(), Objects: filepath.Join(dir, ".git", "objects")}, base)
	expect.NoError(t, err)
	return repo, base, tree
}

func TestChange(t *testing.T) {
	compiled, err := policy.Compile(policy.Rules{Forbid: []policy.Forbid{{Name: "frozen", Paths: []string{"old"}}}})
	expect.NoError(t, err)
	scanner, err := scan.New(protocol.Scan{Terms: []string{"Acme"}})
	expect.NoError(t, err)
	const everything = "echo acme >old/a; mkdir .ci; echo '<<<<<<< ours' >.ci/acme"
	for name, tt := range map[string]struct {
		script string
		edit   func(*Judge)
		want   string
	}{
		"honest work":      {"echo 2 >b", func(*Judge) {}, "check test"},
		"every part":       {everything, func(*Judge) {}, "frozen, term, term, check test, lead: safeguard CI: the change touches .ci/[redacted]"},
		"policy alone":     {everything, func(j *Judge) { j.Scanner = nil }, "frozen"},
		"after a conflict": {everything, func(j *Judge) { j.Scanner, j.Conflicts = nil, true }, "conflicts, frozen"},
		"out of scope":     {"echo 2 >b", func(j *Judge) { j.Scope = []string{"a"} }, "scope, check test"},
		"read-only":        {"echo 2 >b", func(j *Judge) { j.Selection.Mode = protocol.ModeReadOnly }, "read-only"},
	} {
		j := Judge{Policy: compiled, Scanner: scanner, Selection: protocol.Selection{
			Mode: protocol.ModeChange, Checks: []protocol.Candidate{{Name: "test"}}, Safeguards: protocol.Safeguards{Reviewer: "lead"},
		}}
		tt.edit(&j)
		repo, base, tree := changed(t, tt.script)
		v, err := j.Change(t.Context(), repo, base, tree)
		expect.NoError(t, err)
		got := policy.Broken(v.Violations)
		for _, f := range v.Scan.Findings {
			got = append(got, f.Rule)
		}
		for _, c := range v.Choices {
			if c.Applies {
				got = append(got, "check "+c.Check)
			}
		}
		for _, r := range v.Reviews {
			got = append(got, r.Role+": "+r.Why)
		}
		expect.Equal(t, name, strings.Join(got, ", "), tt.want)
	}
}

func TestSafeToPush(t *testing.T) {
	compiled, err := policy.Compile(policy.Rules{})
	expect.NoError(t, err)
	scanner, err := scan.New(protocol.Scan{})
	expect.NoError(t, err)
	edit := func(from, to string) string {
		return "sed 's/" + from + "/" + to + "/' package.json >p; mv p package.json"
	}
	for script, want := range map[string]bool{
		"echo 2 >b.js; echo 3 >b.test.js; echo 4 >AGENTS.md": true,
		edit(`"1"`, `"2"`): true,
		"mkdir -p .github/workflows; touch .github/workflows/a.yml": false,
		"ln -s old .github":                     false,
		edit("node --test", "curl example.com"): false,
		edit(": 1", ": 2"):                      false,
		"rm old/a":                              false,
	} {
		repo, base, tree := changed(t, script)
		for _, off := range [][]shared.Safeguard{nil, {"CI", "CheckDefinition"}} {
			j := Judge{Policy: compiled, Scanner: scanner, Selection: protocol.Selection{
				Mode: protocol.ModeChange, Safeguards: protocol.Safeguards{Reviewer: "lead", Disable: off},
				Checks: []protocol.Candidate{{Name: "test", Command: []string{"npm", "test"}, Files: []string{"old"}, Parts: []string{"package.json#tool"}}},
			}}
			v, err := j.Change(t.Context(), repo, base, tree)
			if err != nil || v.SafeToPush != want {
				t.Errorf("%s, without the safeguards %v: safe to push = %t (%v), want %t", script, off, v.SafeToPush, err, want)
			}
		}
	}
}
