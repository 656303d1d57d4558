package publish

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The bytes that each part may take. The report gets what remains of forge.MaxBody.
const (
	maxBrief  = 4 << 10
	maxList   = 12 << 10
	maxPeople = 6 << 10
	maxDiff   = 4 << 10
	// maxClause lets all that a proposal says to have moved fit maxList.
	maxClause = 360
)

// body describes a pull request in Markdown. What Lanekeeper vouches for comes
// first, and all that others wrote is quoted.
func body(lane protocol.Lane, revision string, p protocol.Proposal, report string, status protocol.CommitStatus) string {
	var table, signOffs, bypasses []string
	for _, r := range p.Requirements {
		name := inert.Span(r.Name, 64)
		table = append(table, fmt.Sprintf("| %s | %s | %s |", name, r.State, inert.Span(r.Detail, 160)))
		if r.State == "Bypassed" {
			bypasses = append(bypasses, fmt.Sprintf("- %s by %s: %s", name, inert.Span(r.By, 256), inert.Span(r.Detail, 512)))
		} else if role, ok := strings.CutPrefix(r.Name, "signoff/"); ok {
			signOffs = append(signOffs, signOff(role, r))
		}
	}

	var b strings.Builder
	section := func(title, content string) { fmt.Fprintf(&b, "\n### %s\n\n%s", title, content) }
	fmt.Fprintf(&b, "Lane %s proposes revision `%s` as commit %s. What follows is about that commit, and no later one.\n",
		inert.Span(lane.Namespace+"/"+lane.Name, 128), revision, status.Commit)
	if status.State == protocol.CommitPending {
		fmt.Fprintf(&b, "\n**`%s` is pending:** %s\n", forge.StatusContext, inert.Span(status.Description, 256))
	} else if status.State != protocol.CommitSuccess {
		fmt.Fprintf(&b, "\n**It has not earned `%s`:** %s\n", forge.StatusContext, inert.Span(status.Description, 256))
	}
	b.WriteString(issue(p))
	if len(bypasses) > 0 {
		section("Bypassed", "A bypassed check has proven nothing.\n\n"+list(bypasses, maxPeople))
	}
	if len(p.Moved) > 0 {
		section("What moved in the tests and checks", moved(p))
	}
	section("Evidence", "| Requirement | Result | Detail |\n|---|---|---|\n"+list(table, maxList))
	if len(signOffs) == 0 {
		signOffs = []string{"The contract asks for none."}
	}
	section("Sign-offs", list(signOffs, maxPeople))
	section("Cost", p.Cost+"\n")
	b.WriteString(story(p.Story))
	section("Brief", inert.Block(p.Brief, maxBrief))
	if len(p.Acceptance) > 0 {
		var criteria []string
		for _, criterion := range p.Acceptance {
			criteria = append(criteria, "- "+inert.Span(criterion, 1024))
		}
		section("Acceptance criteria", "They guided the agent. Only the evidence above is enforced.\n\n"+list(criteria, maxList))
	}
	if strings.TrimSpace(report) != "" {
		section("Report", "The agent wrote this, and it passed `"+protocol.ReportCheck+"`. Nothing above rests on it.\n\n")
		b.WriteString(inert.Block(report, forge.MaxBody-forge.BodyReserve-b.Len()-len(inert.Block("", 0))))
	}
	return b.String()
}

// issue is the only reference in a body that a forge acts on. A number can name nothing outside the repository.
func issue(p protocol.Proposal) string {
	switch {
	case p.IssueNumber != "" && p.Settings.CloseIssue:
		return "\nCloses #" + p.IssueNumber + "\n"
	case p.IssueNumber != "":
		return "\nFor #" + p.IssueNumber + "\n"
	case p.Issue == "":
		return ""
	case p.Settings.CloseIssue:
		return "\nFor " + inert.Link(p.Issue, 512) + ", which is not this repository's and so stays open\n"
	}
	return "\nFor " + inert.Link(p.Issue, 512) + "\n"
}

// signOff gives the detail in full, since that says if it was carried over from another revision.
func signOff(role string, r protocol.Standing) string {
	says := "is awaited"
	switch r.State {
	case "Passed":
		says = "by " + inert.Span(r.By, 256)
	case "Failed":
		says = "was refused by " + inert.Span(r.By, 256)
	}
	return strings.TrimSuffix(fmt.Sprintf("- %s %s: %s", inert.Span(role, 64), says, inert.Span(r.Detail, 512)), ": ")
}

func moved(p protocol.Proposal) string {
	var lines []string
	for _, clause := range p.Moved {
		lines = append(lines, "- "+inert.Span(clause, maxClause))
	}
	content := "This change alters what it is held to, and so needs a sign-off even if the checks pass.\n\n" + list(lines, maxList)
	if p.MovedDiff != "" {
		content += "\nThe diff of the base's tests that no longer hold starts:\n\n" + inert.Block(p.MovedDiff, maxDiff)
	}
	return content
}

// list joins whole lines, as many as fit.
func list(lines []string, limit int) string {
	var b strings.Builder
	for i, line := range lines {
		if b.Len()+len(line) > limit {
			fmt.Fprintf(&b, "\nThe lane has %d more.\n", len(lines)-i)
			break
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
