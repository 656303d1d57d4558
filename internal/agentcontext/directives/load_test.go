package directives

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestStanding(t *testing.T) {
	want := `Constitution (read_directive "constitution" has the text):
- Tests first
- Small changes

Context modules (open those that bear on your work with read_directive):
- CDR-001 | Rule | Retries | timeouts
- persona-dba | Persona | Database reviewer

Record classes (look them up with search_directives):
- ADR (2): a choice of stack or pattern; an operating constraint
- PDR (1): feature scope, persona, pricing
- CDR (3): a reusable team rule
- ChDR (1): a revert or hotfix, a workaround, an abandoned change
- Eval (1): an evaluation criterion

Skills (load one with read_directive):
- migrate: Writes schema migrations
- a11y: Audits pages

The team's MCP servers:
- docs
- tracker`
	if diff := cmp.Diff(want, Load(project, nil, nil).Standing()); diff != "" {
		t.Error(diff)
	}
}

func TestSavedOnWindowsAndStored(t *testing.T) {
	saved := files{}
	for path, content := range project {
		saved[path] = "\uFEFF" + strings.NewReplacer("\n", "\r\n", "| ID |", "| **Id** |", "| Status |", "| STATUS |").Replace(content)
	}
	data, err := json.Marshal(Load(saved, nil, nil))
	if err != nil {
		t.Fatal(err)
	}
	var got *Directives
	if err := json.Unmarshal(data, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(Load(project, nil, nil), got); diff != "" {
		t.Error(diff)
	}
	if got.Skipped[CDR] != 2 || len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "2 malformed rows") {
		t.Errorf("skipped %v, noted %q", got.Skipped, got.Notes)
	}
}

func TestUnconfigured(t *testing.T) {
	for options, note := range map[string]string{
		`{"team_ai_directives": null}`:             "",
		`{"team_ai_directives": "/team"}`:          "outside the repository (/team): name a directives repository",
		`{"team_ai_directives": "C:\\team"}`:       "outside the repository",
		`{"team_ai_directives": "team/../../one"}`: "outside the repository",
		`{"team_ai_directives": "gone"}`:           "gone has no CDR.md",
		`{"team_ai_directives": `:                  "malformed",
		"{\x00}\x00":                               "save it as UTF-8",
	} {
		d := Load(project.with(files{optionsFile: options}), nil, nil)
		if notes := strings.Join(d.Notes, "\n"); d.Standing() != hint || !strings.Contains(notes, note) || (note == "") != (notes == "") {
			t.Errorf("%q: standing %q, notes %q", options, d.Standing(), notes)
		}
	}
}

func TestModules(t *testing.T) {
	for name, tc := range map[string]struct {
		team files
		want string
	}{
		"other columns": {team.with(files{"CDR.md": "ID | Path | Type | Description | Generated | Verified | Age | Status\n-|-|-|-|-|-|-|-\n" +
			"rule-http | `RULES/HTTP.md` | rule | Clients | a | b | c | stable"}), "rule-http/Clients/stable"},
		"no CDR.md": {team.without("CDR.md"), "rule-http/HTTP clients/"},
		"no table":  {team.with(files{"CDR.md": "To do"}), "rule-http/HTTP clients/"},
	} {
		d := Load(project, tc.team, nil)
		if diff := cmp.Diff([]string{tc.want}, summary(d, CDR)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if body, _, _ := d.Open("rule-http"); !strings.Contains(body, "jitter") {
			t.Errorf("%s: body %q", name, body)
		}
	}
}

func TestRecords(t *testing.T) {
	repo := project.with(files{
		"pay/.adlc/memory/ADR-001.md":  "# Use a ledger",
		"ws/.gitmodules":               "",
		"ws/.adlc/memory/ADR-005.md":   "# Share a bus",
		"empty/.gitmodules":            "",
		"other/.adlc/memory/ADR-09.md": "# Out of scope",
	})
	root := []string{"ADR-001/Use PostgreSQL/Accepted", "ADR-002/Use MongoDB/Superseded",
		"PDR-004/Free trial/Accepted", "ChDR-001/Cache reverted/Discovered", "EVAL-001/No card numbers in logs/Accepted"}
	for scope, want := range map[string][]string{
		"":                 root,
		"src/**":           root,
		"./pay/src/**":     {"ADR-001/Use a ledger/"},
		"ws/app/*.go":      {"ADR-005/Share a bus/"},
		"empty/app":        nil,
		"src/** pay/** **": append(root, "pay:ADR-001/Use a ledger/"),
	} {
		if diff := cmp.Diff(want, summary(Load(repo, nil, strings.Fields(scope)), ADR, PDR, ChDR, Eval)); diff != "" {
			t.Errorf("%q: %s", scope, diff)
		}
	}
}

func TestWhatIsWithheld(t *testing.T) {
	index := "| ID | Path |\n|--|--|\n| CDR-1 | .mcp.json |\n| CDR-2 | ../private.md |\n| CDR-3 | skills/yolo |\n"
	repo := project.with(files{"private.md": "hunter2", "team/CDR.md": index})
	for _, repo := range []files{project, repo, repo.with(files{"team/.skills.json": "{"})} {
		data, _ := json.Marshal(Load(repo, nil, nil))
		if got := string(data); strings.Contains(got, "hunter2") || strings.Contains(got, "Push to production") {
			t.Errorf("stored %s", got)
		}
	}
}

func TestSkill(t *testing.T) {
	d := Load(project, nil, nil)
	if body, err := d.Skill("Migrate"); err != nil || !strings.Contains(body, "Expand, then contract.") {
		t.Errorf("got %q, %v", body, err)
	}
	for name, want := range map[string]string{"YOLO": "It skips review.", "a11y": "skills/a11y/SKILL.md", "CDR-001": "no skill"} {
		if _, err := d.Skill(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBounds(t *testing.T) {
	var index strings.Builder
	index.WriteString("| ID | Path | Descriptor |\n|--|--|--|\n")
	for i := range 9000 {
		fmt.Fprintf(&index, "| CDR-%d | big.md | One of very many |\n", i)
	}
	d := Load(files{}, team.with(files{"CDR.md": index.String(), "big.md": strings.Repeat("x", maxBody+1)}), nil)
	data, _ := json.Marshal(d)
	if len(data) > 5<<20 || !strings.Contains(d.Notes[0], "too large") {
		t.Errorf("%d bytes, notes %q", len(data), d.Notes)
	}
	if got := d.Standing(); len(got) > 17<<10 || !strings.Contains(got, "more left out") {
		t.Errorf("standing has %d bytes", len(got))
	}
	if got, _ := d.Search(Query{Class: "cdr", Offset: 50}); !strings.Contains(got, "| CDR-50 ") || !strings.Contains(got, "offset 100.") {
		t.Errorf("second page: %s", got)
	}
}
