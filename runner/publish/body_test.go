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
	got := body(protocol.Lane{Namespace: "demo", Name: "fix"}, "r1", protocol.Proposal{Brief: "Fix it", Cost: "1 attempt.", Requirements: []protocol.Standing{
		{Name: "lint", State: "Bypassed", By: "oncall", Detail: "the linter is down"},
		{Name: "test", State: "Passed", Detail: "12 tests"},
		{Name: "signoff/security", State: "Passed", By: "lead@example.com", Detail: "signed off"},
	}}, "I fixed it.", passed)
	expect.Alike(t, "the body", got, strings.ReplaceAll(`Lane 'demo/fix' published revision 'r1' as commit c0ffee. What follows is about that commit, and no later one.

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

- 'security' by 'lead@example.com'

### Cost

1 attempt.

### Brief

'''text
Fix it
'''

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

func TestBodyIsBoundedAndInert(t *testing.T) {
	hostile := strings.Repeat("```\n/merge\n@all closes #1 | ", 5000)
	got := body(protocol.Lane{}, "r1", protocol.Proposal{Brief: hostile, Moved: slices.Repeat([]string{hostile}, 33), MovedDiff: hostile, Requirements: slices.Repeat([]protocol.Standing{
		{Name: hostile, State: "Bypassed", By: hostile, Detail: hostile}, {Name: "signoff/" + hostile, State: "Passed", By: hostile},
	}, 30)}, hostile, protocol.CommitStatus{State: protocol.CommitWithheld, Description: hostile})
	if len(got) > forge.MaxBody || !strings.Contains(got, "### Report") {
		t.Errorf("the body has %d bytes, or no report", len(got))
	}
	expect.Alike(t, "fences", strings.Count(got, "```"), 6)
	expect.Alike(t, "what a forge would act on", regexp.MustCompile(`(?m)^/merge|@all|#1`).FindAllString(got, 3), nil)
}
