package directives

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxLedgerRows bounds the entries, and the decisions, so that a ledger fits in a pull request.
const maxLedgerRows = 50

func escape(s string) string { return inert.Words(s, 160) }

// Ledger tells what a change drew on and what it leaves to be confirmed. used are the
// IDs that the agent opened, and the paths of the drafts that it asked to record.
func (d *Directives) Ledger(used []string, drafts []Draft) string {
	var inUse, decisions, handOffs []string
	wasUsed := map[string]bool{}
	for _, id := range used {
		wasUsed[fold(id)] = true
	}
	for _, e := range d.entries() {
		if wasUsed[fold(e.ID)] && accepted(e.Status) {
			inUse = append(inUse, tableRow(escape, e.ID, e.Title, string(e.Class), "opened", "in use", "—"))
		}
	}
	written := map[string]bool{}
	for _, draft := range drafts {
		written[draft.Path] = true
		k, _ := kindOf(string(draft.Class))
		status := "clarified"
		if !draft.Clarified {
			status = "captured"
			handOffs = append(handOffs, fmt.Sprintf("%s to %s", escape(draft.ID), k.clarify))
		}
		decisions = append(decisions, tableRow(escape, draft.ID, draft.Title, string(draft.Class), "drafted", status, k.clarify))
	}
	unrecorded := 0
	for _, file := range slices.Compact(slices.Sorted(slices.Values(used))) {
		if k, ok := draftKind(file); ok && !written[file] {
			unrecorded++
			decisions = append(decisions, tableRow(escape, stem(file), "Its draft is not in the change", string(k.class), "drafted", "pending", k.clarify))
		}
	}
	rows := slices.Concat(inUse[:min(len(inUse), maxLedgerRows)], decisions[:min(len(decisions), maxLedgerRows)])
	closing := fmt.Sprintf("_Scope: %d CDRs · %d ADRs · %d PDRs · %d ChDRs · %d evals · %d skills — %d rows shown · Unrecorded: %d pending · Unclarified: %d captured drafts._",
		d.count(CDR), d.count(ADR), d.count(PDR), d.count(ChDR), d.count(Eval), d.count(Skill), len(rows), unrecorded, len(handOffs))
	if len(rows) == 0 {
		return closing
	}
	table := "| ID | Name | Type | Rel | Status | Clarify |\n|---|---|---|---|---|---|\n" + strings.Join(rows, "\n")
	if left := len(inUse) + len(decisions) - len(rows); left > 0 {
		table += "\n\nLeft out: " + text.Count(left, "row") + "."
	}
	return join("\n\n", "## Team Context & Decisions", table, handOff(handOffs), closing)
}

func handOff(drafts []string) string {
	if len(drafts) == 0 {
		return ""
	}
	if left := len(drafts) - maxLedgerRows; left > 0 {
		drafts = append(drafts[:maxLedgerRows], fmt.Sprintf("and %d more", left))
	}
	return "Handed off, in `" + draftsDir + "`: " + strings.Join(drafts, "; ") + "."
}
