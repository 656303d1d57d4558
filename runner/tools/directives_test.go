package tools

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/directives"
)

type directiveFiles map[string]string

func (f directiveFiles) Paths() []string                  { return slices.Sorted(maps.Keys(f)) }
func (f directiveFiles) Read(path string) ([]byte, error) { return []byte(f[path]), nil }

func shopDirectives() *directives.Directives {
	return directives.Load(directiveFiles{
		"docs/adlc/memory/adr/adr.md": "| ID | Decision | Status |\n|---|---|---|\n| ADR-001 | Use PostgreSQL | Accepted |\n" +
			"| ADR-002 | Use MongoDB | Superseded |\n| broken |\n\n## ADR-001: Use PostgreSQL\nOrders need transactions.\n",
		"docs/adlc/memory/pdr/PDR-001.md": "# Free trial",
	}, directiveFiles{
		"context_modules/constitution.md": "1. **Tests first**\n   Nothing ships untested.\n",
		"context_modules/rules/index.md":  "* [HTTP clients](http.md)\n",
		"context_modules/rules/http.md":   "再試行は三回まで。",
		".skills.json":                    `{"default": ["migrate", "yolo"], "blocked": [{"id": "yolo", "reason": "It skips review."}]}`,
		"skills/migrate/SKILL.md":         "Expand, then contract.",
		"radar.json":                      `[{"name": "MongoDB", "ring": "hold"}, {"name": "Go", "ring": "adopt"}]`,
	}, nil)
}

func directivesSession(t *testing.T, d *directives.Directives, used func(string), write func(context.Context, string, []byte) error) *mcp.ClientSession {
	t.Helper()
	server := mcp.NewServer(&mcp.Implementation{Name: "lane"}, nil)
	AddDirectives(server, d, used, write)
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func callDirectiveTool(t *testing.T, session *mcp.ClientSession, tool, arguments string) (text string, failed bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func TestDirectiveLookups(t *testing.T) {
	var used []string
	session := directivesSession(t, shopDirectives(), func(id string) { used = append(used, id) }, nil)
	for _, tc := range []struct {
		tool, arguments, ending string
		failed                  bool
	}{
		{"adr_index", `{}`, "Skipped 1 malformed row.\n\n_Searched 2 ADR records, 2 matched._", false},
		{"adr_index", `{"query": "TRANSACTIONS orders"}`, "_Searched 2 ADR records, 1 matched._", false},
		{"pdr_index", `{}`, "| Free trial |  |\n\n_Searched 1 PDR records, 1 matched._", false},
		{"chdr_index", `{}`, "_Searched 0 ChDR records, 0 matched._", false},
		{"cdr_index", `{"query": "再試行"}`, "_Searched 1 CDR records, 1 matched._", false},
		{"search_directives", `{"query": "mongodb"}`, "\"hold\"},\n\n_Searched 5 records, 1 matched._", false},
		{"search_directives", `{"class": "adr", "status": "Superseded"}`, "_Searched 2 ADR records, 1 matched._", false},
		{"search_directives", `{"class": "memo"}`, "or none for all", true},
		{"tech_radar", `{"query": "mongo"}`, `"ring":"hold"},`, false},
		{"read_directive", `{"id": "adr-001"}`, "Orders need transactions.", false},
		{"read_directive", `{"id": "migrate"}`, "Expand, then contract.", false},
		{"read_directive", `{"id": "constitution"}`, "Nothing ships untested.", false},
		{"read_directive", `{"id": "yolo"}`, "It skips review.", true},
		{"read_directive", `{"id": "ADR-404"}`, "search_directives", true},
	} {
		if got, failed := callDirectiveTool(t, session, tc.tool, tc.arguments); failed != tc.failed || !strings.HasSuffix(got, tc.ending) {
			t.Errorf("%s %s: failed %t, answered %q", tc.tool, tc.arguments, failed, got)
		}
	}
	if diff := cmp.Diff([]string{"ADR-001", "migrate"}, used); diff != "" {
		t.Error(diff)
	}
}

func TestDirectiveToolsOffered(t *testing.T) {
	noRadar := shopDirectives()
	noRadar.Radar = ""
	for want, session := range map[string]*mcp.ClientSession{
		"adr_index cdr_index chdr_index pdr_index read_directive search_directives tech_radar": directivesSession(t, shopDirectives(), nil, nil),
		"adr_index cdr_index chdr_index pdr_index read_directive search_directives":            directivesSession(t, noRadar, nil, nil),
		"record_decision": directivesSession(t, nil, nil, func(context.Context, string, []byte) error { return nil }),
	} {
		var names []string
		for tool, err := range session.Tools(t.Context(), nil) {
			if err != nil {
				t.Fatal(err)
			}
			names = append(names, tool.Name)
		}
		slices.Sort(names)
		if diff := cmp.Diff(want, strings.Join(names, " ")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestRecordedDecisionReachesTheLedger(t *testing.T) {
	d, checkout, trouble := shopDirectives(), directiveFiles{}, errors.New("the disk is full")
	var used []string
	session := directivesSession(t, d, func(id string) { used = append(used, id) }, func(_ context.Context, path string, content []byte) error {
		if trouble == nil {
			checkout[path] = string(content)
		}
		return trouble
	})
	for _, ending := range []string{"1 pending · Unclarified: 0 captured drafts._", "0 pending · Unclarified: 1 captured drafts._"} {
		answer, failed := callDirectiveTool(t, session, "record_decision",
			`{"class": "adr", "title": "Queue mail", "context": "Sending is slow.", "decision": "Use the outbox.", "reason": "It exists."}`)
		if ledger := d.Ledger(used, directives.Drafts(checkout, nil)); failed != (trouble != nil) || !strings.HasSuffix(ledger, ending) {
			t.Errorf("answered %q, ledger:\n%s", answer, ledger)
		}
		trouble = nil
	}
}
