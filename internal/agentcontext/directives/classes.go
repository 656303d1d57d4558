package directives

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// kind is a class that decisions are recorded in.
type kind struct {
	class Class
	// dir holds its records and its drafts, and prefix starts their names.
	dir, prefix  string
	met, clarify string
}

var kinds = []kind{
	{ADR, "adr", "ADR", "a choice of stack or pattern; an operating constraint", "/architect-clarify"},
	{PDR, "pdr", "PDR", "feature scope, persona, pricing", "/product-clarify"},
	{CDR, "cdr", "CDR", "a reusable team rule", "/team-levelup"},
	{ChDR, "chdr", "ChDR", "a revert or hotfix, a workaround, an abandoned change", "/change-clarify"},
	{Eval, "evals", "EVAL", "an evaluation criterion", "/evals-clarify"},
}

func kindOf(name string) (kind, bool) {
	for _, k := range kinds {
		if strings.EqualFold(name, k.dir) || strings.EqualFold(name, k.prefix) {
			return k, true
		}
	}
	return kind{}, false
}

func parseClass(name string) (Class, error) {
	name = strings.TrimSuffix(fold(name), "s")
	if k, ok := kindOf(name); ok || name == "" {
		return k.class, nil
	}
	if name == "skill" {
		return Skill, nil
	}
	return "", fmt.Errorf("there is no class %q: use ADR, PDR, ChDR, CDR, Eval or Skill, or none for all", name)
}

var word = regexp.MustCompile(`\pL[\pL-]*`)

// statusWord reduces "**Accepted** (May)" to "accepted".
func statusWord(status string) string { return word.FindString(fold(status)) }

// accepted includes no status, which is what skills and the rows of an index.md have.
func accepted(status string) bool {
	return slices.Contains([]string{"", "accepted", "auto-generated", "stable", "approved", "active", "completed"}, statusWord(status))
}

func pending(status string) bool {
	return slices.Contains([]string{"", "proposed", "discovered", "draft"}, statusWord(status))
}

func fold(s string) string { return strings.ToLower(strings.TrimSpace(s)) }
