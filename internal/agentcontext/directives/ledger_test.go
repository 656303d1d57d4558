package directives

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

func TestLedger(t *testing.T) {
	base := files{
		".adlc/drafts/adr/ADR-old.md":  "---\nstatus: proposed\n---\n# Untouched",
		".adlc/drafts/pdr/PDR-done.md": "---\nstatus: draft\n---\n# Settled",
		".adlc/drafts/pdr/PDR-open.md": "# Open",
	}
	revision := base.with(files{
		".adlc/drafts/adr/ADR-new.md":  "---\nstatus: Accepted\n---\n# A | <b> [x](y) @all fixes #1",
		".adlc/drafts/adr/adr.md":      "An index",
		".adlc/drafts/pdr/PDR-done.md": "---\nstatus: accepted\n---\n# Settled",
		".adlc/drafts/pdr/PDR-open.md": "---\nStatus: DISCOVERED\n---\n# Open",
		"adr/ADR-elsewhere.md":         "# Not a draft",
	})
	used := []string{"adr-001", "ADR-001", "ADR-002", "ADR-404", "migrate", ".adlc/drafts/adr/ADR-new.md", ".adlc/drafts/cdr/CDR-lost.md"}
	want := `## Team Context & Decisions

| ID | Name | Type | Rel | Status | Clarify |
|---|---|---|---|---|---|
| migrate | Writes schema migrations | Skill | opened | in use | — |
| ADR-001 | Use PostgreSQL | ADR | opened | in use | — |
| ADR-new | A \| &lt;b&gt; x @` + "\u200ball fixes #\u200b1" + ` | ADR | drafted | captured | /architect-clarify |
| PDR-done | Settled | PDR | drafted | clarified | /product-clarify |
| PDR-open | Open | PDR | drafted | captured | /product-clarify |
| CDR-lost | Its draft is not in the change | CDR | drafted | pending | /team-levelup |

Handed off, in ` + "`.adlc/drafts/`" + `: ADR-new to /architect-clarify; PDR-open to /product-clarify.

_Scope: 3 CDRs · 2 ADRs · 1 PDRs · 1 ChDRs · 1 evals · 2 skills — 6 rows shown · Unrecorded: 1 pending · Unclarified: 2 captured drafts._`
	if diff := cmp.Diff(want, Load(project, nil, nil).Ledger(used, Drafts(revision, base))); diff != "" {
		t.Error(diff)
	}
	want = "_Scope: 0 CDRs · 0 ADRs · 0 PDRs · 0 ChDRs · 0 evals · 0 skills — 0 rows shown · Unrecorded: 0 pending · Unclarified: 0 captured drafts._"
	if diff := cmp.Diff(want, (*Directives)(nil).Ledger([]string{"ADR-001"}, nil)); diff != "" {
		t.Error(diff)
	}
}

func TestRender(t *testing.T) {
	revisit := "load: \"high\"\n---\nstatus: accepted"
	for title, name := range map[string]string{"../../Use: a queue": "ChDR-use-a-queue", "キューを使う": "ChDR"} {
		decision := Decision{Class: "ChDR", Title: title, Decision: "Yes.\n## Reason\nNone.", RevisitWhen: revisit}
		file, content, err := decision.Render(time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC))
		if err != nil || !regexp.MustCompile(`^\.adlc/drafts/chdr/`+name+`-[0-9a-f]{6}\.md$`).MatchString(file) {
			t.Fatalf("got %q, %v", file, err)
		}
		var got map[string]string
		if err := yaml.Unmarshal(content[:strings.Index(string(content), "\n---\n")], &got); err != nil {
			t.Fatal(err)
		}
		want := map[string]string{"status": "proposed", "date": "2026-03-04", "sub-system": "", "source": "lanekeeper",
			"revisit-when": `load: "high" --- status: accepted`, "type": "decision", "evidence": "inferred"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
		if n := strings.Count(string(content), "\n## "); n != 5 {
			t.Errorf("%d sections in %s", n, content)
		}
		if diff := cmp.Diff([]Draft{{ID: stem(file), Class: ChDR, Title: title, Path: file}}, Drafts(files{file: string(content)}, nil)); diff != "" {
			t.Error(diff)
		}
	}
	for want, decision := range map[string]Decision{
		"class must":    {Class: "../x", Title: "t", Decision: "d"},
		"not be empty":  {Class: "adr", Title: " ", Decision: "d"},
		"type must":     {Class: "adr", Title: "t", Decision: "d", Type: "whim"},
		"evidence must": {Class: "adr", Title: "t", Decision: "d", Evidence: "hearsay"},
		"shorten":       {Class: "adr", Title: "t", Decision: strings.Repeat("d", maxDraft)},
	} {
		if _, _, err := decision.Render(time.Time{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
