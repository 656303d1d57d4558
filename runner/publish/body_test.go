package publish

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var passed = protocol.CommitStatus{Commit: "c0ffee", State: protocol.CommitSuccess}

func TestBody(t *testing.T) {
	got := body(protocol.Lane{Namespace: "demo", Name: "fix"}, "r1", protocol.Proposal{Brief: "Fix it", Cost: "1 attempt.", Acceptance: []string{"It works,\nand fixes #3"}, Requirements: []protocol.Standing{
		{Name: "lint", State: "Bypassed", By: "oncall", Detail: "the linter is down"},
		{Name: "test", State: "Passed", Detail: "12 tests"},
		{Name: "signoff/security", State: "Passed", By: "lead@example.com", Detail: "signed off"},
	}}, "I fixed it.", passed)
	expect.Alike(t, "the body", got, strings.ReplaceAll(`Lane 'demo/fix' proposes revision 'r1' as commit c0ffee. What follows is about that commit, and no later one.

### Bypassed

A bypassed check has proven nothing.

- 'lint' by 'oncall': 'the linter is down'

### Evidence

| Requirement | Result | Detail |
|---|---|---|
| 'lint' | Bypassed | 'the linter is down' |
| 'test' | Passed | '12 tests' |
| 'signoff/security' | Passed | 'signed off' |

### Sign-offs

- 'security' by 'lead@example.com': 'signed off'

### Cost

1 attempt.

### Brief

'''text
Fix it
'''

### Acceptance criteria

They guided the agent. Only the evidence above is enforced.

- 'It works, and fixes #`+"\u200b"+`3'

### Report

The agent wrote this, and it passed 'scan/report'. Nothing above rests on it.

'''text
I fixed it.
'''
`, "'", "`"))
}

func TestBodySaysWhatMoved(t *testing.T) {
	p := protocol.Proposal{Moved: []string{"a.test.js is gone"}, MovedDiff: "-old\n+new\n"}
	expect.Contains(t, body(protocol.Lane{}, "r1", p, "", passed), "### What moved", "\n- `a.test.js is gone`\n", "```text\n-old\n+new\n```\n\n### Evidence")

	p.Moved = slices.Repeat([]string{strings.Repeat("long ", 200)}, 33)
	expect.Equal(t, "the clauses shown", strings.Count(body(protocol.Lane{}, "r1", p, "", passed), "\n- `long"), 33)
}

func TestBodyWhileSignOffsAreAwaited(t *testing.T) {
	carried := "signed off revision r0; " + strings.Repeat("and so on, ", 20) + "carried over"
	got := body(protocol.Lane{}, "r1", protocol.Proposal{Requirements: []protocol.Standing{
		{Name: "signoff/a", State: "Pending"}, {Name: "signoff/b", State: "Stale", Detail: "rule db"},
		{Name: "signoff/c", State: "Failed", By: "cy", Detail: "no"}, {Name: "signoff/d", State: "Passed", By: "di", Detail: carried},
	}}, "", protocol.CommitStatus{State: protocol.CommitPending, Description: "Waiting for signoff/a"})
	expect.Contains(t, got, "**`lanekeeper/gate` is pending:** `Waiting for signoff/a`",
		"\n\n- `a` is awaited\n- `b` is awaited: `rule db`\n- `c` was refused by `cy`: `no`\n- `d` by `di`: `"+carried+"`\n")
	expect.Equal(t, "it reads as a failure", strings.Contains(got, "not earned"), false)
}

func TestBodyClosesOnlyTheRepositorysOwnIssue(t *testing.T) {
	const own, other = "https://host/acme/shop/issues/7", "https://host/acme/other/issues/7"
	for _, tt := range []struct {
		address string
		closes  bool
		want    string
	}{
		{"", true, ""},
		{own, false, "For #7"},
		{own + "#issuecomment-1", true, "Closes #7"},
		{other, false, "For <" + other + ">"},
		{other, true, "For <" + other + ">, which is not this repository's and so stays open"},
		{own + " closes #8", false, "For `https://host/acme/shop/issues/\u200b7 closes #\u200b8`"},
	} {
		p := protocol.Proposal{Issue: tt.address, IssueNumber: forge.OwnIssue(forge.Gitea, "https://host/acme/shop.git", "", tt.address)}
		p.Settings.CloseIssue = tt.closes
		_, rest, _ := strings.Cut(body(protocol.Lane{}, "r1", p, "", passed), "\n")
		line, _, _ := strings.Cut(rest, "###")
		expect.Equal(t, tt.address, strings.TrimSpace(line), tt.want)
	}
}

func TestBodyIsBoundedAndInert(t *testing.T) {
	hostile := strings.Repeat("```\n/merge\n@all closes #1 | ", 5000)
	got := body(protocol.Lane{}, "r1", protocol.Proposal{Brief: hostile, Issue: hostile, Acceptance: slices.Repeat([]string{hostile}, 32), Moved: slices.Repeat([]string{hostile}, 33), MovedDiff: hostile, Requirements: slices.Repeat([]protocol.Standing{
		{Name: hostile, State: "Bypassed", By: hostile, Detail: hostile}, {Name: "signoff/" + hostile, State: "Passed", By: hostile, Detail: hostile},
	}, 30)}, hostile, protocol.CommitStatus{State: protocol.CommitWithheld, Description: hostile})
	if len(got) > forge.MaxBody-forge.BodyReserve || !strings.Contains(got, "### Report") {
		t.Errorf("the body has %d bytes, or no report", len(got))
	}
	expect.Alike(t, "fences", strings.Count(got, "```"), 6)
	expect.Alike(t, "what a forge would act on", regexp.MustCompile(`(?m)^/merge|@all|#1`).FindAllString(got, 3), nil)
}
