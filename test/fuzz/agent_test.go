package fuzz

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/directives"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/answer"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"

	"github.com/lanekeeper/lanekeeper/runner/harness"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzAnswer(f *testing.F) {
	seed(f, "So:\n```json\n"+`{"score": 80, "findings": [{"file": "a", "line": 1, "severity": "High", "text": "b\u001b"}]}`+"\n```",
		"summary: s\nscenario: feature\nrisk: low\nacceptance: [a]\nscope: [src/**]\n")
	c := &v1alpha1.BackpressureContract{}
	c.Spec.Scenarios = []v1alpha1.Scenario{{Name: "feature"}}
	c.Spec.Policy.Forbid = []v1alpha1.ForbidRule{{Paths: []v1alpha1.Glob{"secret"}}}
	terms := contract.Terms{Contract: c, Applied: []*v1alpha1.BackpressureContract{c}}
	f.Fuzz(func(t *testing.T, reply string) {
		if v, err := answer.ParseOpinion(reply); err == nil {
			broken := func(f answer.Finding) bool { return !printable(f.String()) || strings.Contains(f.String(), "\n") }
			if v.Score < 0 || v.Score > 100 || slices.ContainsFunc(v.Findings, broken) {
				t.Errorf("%+v is accepted", v)
			}
		}
		if p, err := answer.ParsePlan(reply, v1alpha1.LaneSpec{}, terms); err == nil {
			broken := func(g v1alpha1.Glob) bool { return g == "secret" || glob.Validate(string(g)) != nil }
			if !printable(p.Summary) || len(p.Scope) == 0 || slices.ContainsFunc(p.Scope, broken) {
				t.Errorf("%+v is accepted", p)
			}
		}
	})
}

func FuzzTranscript(f *testing.F) {
	seed(f, `{"type":"assistant","message":{"content":[{"type":"text","text":"a"},{"type":"tool_use","name":"Bash","input":{"command":"ls"}}]}}`+"\n"+`{"type":"result","result":"done"}`,
		`{"type":"item.completed","item":{"type":"agent_message","text":"a"}}`+"\nplain\n"+`{"type":"turn.failed","error":{"message":"b"}}`,
		`{"type":"run_result","finishReason":"completed","text":"a"}`)
	f.Fuzz(func(t *testing.T, printed string) {
		for _, name := range []string{protocol.HarnessClaudeCode, protocol.HarnessCodex, protocol.HarnessCline} {
			read := func(size int) [3]string {
				var log bytes.Buffer
				transcript := harness.NewTranscript(name, &log)
				for piece := range slices.Chunk([]byte(printed), size) {
					_, err := transcript.Write(piece)
					expect.NoError(t, err)
				}
				expect.NoError(t, transcript.Close())
				return [3]string{log.String(), transcript.Report(), transcript.Failure()}
			}
			if whole, pieces := read(len(printed)+1), read(3); whole != pieces {
				t.Errorf("%s: got %q at once, and %q in pieces", name, whole, pieces)
			}
		}
	})
}

type files map[string]string

func (f files) Paths() []string                  { return slices.Sorted(maps.Keys(f)) }
func (f files) Read(path string) ([]byte, error) { return []byte(f[path]), nil }

func FuzzDirectives(f *testing.F) {
	mutate.Add(f, "| ID | Target | Status |\n|---|---|---|\n| CDR-1 | [a](rules/a.md) | Accepted |\n", "---\nname: a\ndescription: b\n---\n# ADR-1: A\n## Status\nAccepted\n```\n",
		`{"default":["a"],"blocked":["b"],"mcpServers":{"c":{}}}`)
	f.Fuzz(func(t *testing.T, index, document, settings string) {
		team := files{"CDR.md": index, ".skills.json": settings, ".mcp.json": settings}
		repo := files{"docs/adlc/memory/adr/adr.md": index}
		for _, name := range []string{"context_modules/constitution.md", "context_modules/rules/a.md", "skills/a/SKILL.md"} {
			team[name] = document
		}
		for _, name := range []string{"docs/adlc/memory/adr/ADR-1.md", ".adlc/drafts/adr/ADR-2.md"} {
			repo[name] = document
		}
		d := directives.Load(repo, team, nil)
		page, err := d.Search(directives.Query{})
		expect.NoError(t, err)
		standing := d.Standing()
		if all := standing + page + d.Ledger(nil, directives.Drafts(repo, files{})); !printable(all) || len(standing) > 32<<10 {
			t.Errorf("not short and printable: %q", all)
		}
	})
}
