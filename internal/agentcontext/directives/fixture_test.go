package directives

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
)

type files map[string]string

func (f files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) Read(path string) ([]byte, error) {
	if content, ok := f[path]; ok {
		return []byte(content), nil
	}
	return nil, fs.ErrNotExist
}

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f files) under(dir string) files {
	moved := files{}
	for path, content := range f {
		moved[dir+"/"+path] = content
	}
	return moved
}

func (f files) without(path string) files {
	rest := maps.Clone(f)
	delete(rest, path)
	return rest
}

var team = files{
	"context_modules/constitution.md": "---\nversion: 2\n---\n# Constitution\n\n1. **Tests first**\n   No change ships untested.\n   1. **Not a principle**\n2. **Small changes**\n   One concern each.\n",
	"CDR.md": `# Index

| ID | Target Module | Type | Status | Created | Verified | Age | Descriptor |
|----|---------------|------|--------|---------|----------|-----|------------|
| CDR-001 | context_modules/rules/http.md | Rule | Accepted | - | - | 3d | Retries \| timeouts |

<!-- | CDR-009 | x | Rule | Accepted | - | - | - | Hidden | -->
| persona-dba | [dba](personas/dba.md) | Persona | **stable** | - | - | - | Database reviewer |
| CDR-002 | context_modules/rules/http.md | Rule | Deprecated | - | - | - | Old retries |
| skill-yolo | skills/yolo/SKILL.md | Skill | Auto-generated | - | - | - | Deploys |
| CDR-003 | too short |
| - | - | - | - | - | - | - | - |
`,
	"context_modules/rules/http.md":   "Back off with jitter. 再試行は三回まで。\n",
	"context_modules/personas/dba.md": "Ask about locks.\n",
	"context_modules/rules/index.md":  "# Rules\n* [HTTP clients](http.md)\n* no link\n",
	".skills.json": `{"default": ["migrate", "yolo"], "blocked": [{"id": "yolo", "reason": "It skips review."}],
		"external": {"a11y": {"description": "Audits pages", "source": "https://example.com/a11y"}}}`,
	"skills/migrate/SKILL.md": "---\ndescription: >\n  Writes schema\n  migrations\n---\nExpand, then contract.\n",
	"skills/yolo/SKILL.md":    "Push to production.\n",
	".mcp.json":               `{"mcpServers": {"tracker": {"env": {"TOKEN": "hunter2"}}, "docs": {}}}`,
	"tech-radar.md":           "## Adopt\n- PostgreSQL\n## Hold\n- MongoDB\n",
}

var project = files{
	".adlc/init-options.json": `{"team_ai_directives": "./team/"}`,
	"docs/adlc/memory/adr/adr.md": `| ID | Sub-System | Decision | Status | Date | Owner | File |
|---|---|---|---|---|---|---|
| ADR-001 | Orders | Use PostgreSQL | Accepted | 2025-01-02 | Platform | [file](ADR-001-postgres.md) |
| ADR-002 | Orders | Use MongoDB | Superseded | 2024-01-02 | Platform | |

## ADR-002: Use MongoDB
Documents looked simpler.
`,
	"docs/adlc/memory/adr/ADR-001-postgres.md": "Orders need transactions.\n",
	".adlc/memory/adr/ADR-007.md":              "# The newer directory wins\n",
	".adlc/memory/pdr/PDR-004-trial.md":        "# PDR-004: Free trial\n\n## Status\n\n**Accepted**\n",
	".adlc/memory/chdr/ChDR-001.md":            "---\nstatus: Discovered\n---\n# Cache reverted\n",
	".adlc/memory/evals/EVAL-001.md":           "# No card numbers in logs\n- **Status**: Accepted\n",
}.with(team.under("team"))

func summary(d *Directives, classes ...Class) (rows []string) {
	for _, e := range d.Entries {
		if slices.Contains(classes, e.Class) {
			rows = append(rows, strings.Join([]string{e.ID, e.Title, e.Status}, "/"))
		}
	}
	return rows
}
