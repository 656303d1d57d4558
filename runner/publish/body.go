package publish

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The bytes that each part may take. The report gets what remains of forge.MaxBody.
const (
	maxBrief = 4 << 10
	maxList  = 12 << 10
	maxDiff  = 4 << 10
	// maxClause lets all that a proposal says to have moved fit maxList.
	maxClause = 360
)

// body describes a pull request in Markdown. What Lanekeeper vouches for comes
// first, and all that others wrote is quoted.
func body(lane protocol.Lane, revision string, p protocol.Proposal, report string, status protocol.CommitStatus) string {
	var table, signOffs, bypasses []string
	for _, r := range p.Requirements {
		name, by, detail := inert.Span(r.Name, 64), inert.Span(r.By, 256), inert.Span(r.Detail, 512)
		table = append(table, fmt.Sprintf("| %s | %s | %s |", name, r.State, inert.Span(r.Detail, 160)))
		if r.State == "Bypassed" {
			bypasses = append(bypasses, fmt.Sprintf("- %s by %s: %s", name, by, detail))
		} else if role, ok := strings.CutPrefix(r.Name, "signoff/"); ok {
			signOffs = append(signOffs, fmt.Sprintf("- %s by %s", inert.Span(role, 64), by))
		}
	}

	var b strings.Builder
	section := func(title, content string) { fmt.Fprintf(&b, "\n### %s\n\n%s", title, content) }
	fmt.Fprintf(&b, "Lane %s published revision `%s` as commit %s. What follows is about that commit, and no later one.\n",
		inert.Span(lane.Namespace+"/"+lane.Name, 128), revision, status.Commit)
	if status.State != protocol.CommitSuccess {
		fmt.Fprintf(&b, "\n**It has not earned `%s`:** %s\n", forge.StatusContext, inert.Span(status.Description, 256))
	}
	if len(bypasses) > 0 {
		section("Bypassed", "A bypassed check has proven nothing.\n\n"+list(bypasses))
	}
	if len(p.Moved) > 0 {
		section("What moved in the tests and checks", moved(p))
	}
	section("Evidence", "| Requirement | Result | Detail |\n|---|---|---|\n"+list(table))
	if len(signOffs) == 0 {
		signOffs = []string{"None was required."}
	}
	section("Sign-offs", list(signOffs))
	section("Cost", p.Cost+"\n")
	section("Brief", inert.Block(p.Brief, maxBrief))
	if strings.TrimSpace(report) != "" {
		section("Report", "The agent wrote this, and it passed `"+protocol.ReportCheck+"`. Nothing above rests on it.\n\n")
		b.WriteString(inert.Block(report, forge.MaxBody-b.Len()-len(inert.Block("", 0))))
	}
	return b.String()
}

func moved(p protocol.Proposal) string {
	var lines []string
	for _, clause := range p.Moved {
		lines = append(lines, "- "+inert.Span(clause, maxClause))
	}
	content := "The checks passed, but this change alters what it is held to. That took a sign-off.\n\n" + list(lines)
	if p.MovedDiff != "" {
		content += "\nThe diff of the base's tests that no longer hold starts:\n\n" + inert.Block(p.MovedDiff, maxDiff)
	}
	return content
}

// list joins whole lines, as many as fit.
func list(lines []string) string {
	var b strings.Builder
	for i, line := range lines {
		if b.Len()+len(line) > maxList {
			fmt.Fprintf(&b, "\nThe commit's trailers list %s more.\n", text.Count(len(lines)-i, "requirement"))
			break
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
