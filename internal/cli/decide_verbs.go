package cli

import (
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// decisionVerb is a command that records one kind of decision.
type decisionVerb struct {
	kind                      decisions.Kind
	use, short, long, example string
	// note says what -m is for.
	note, defaultNote string
	needsNote         bool
	// question is put to a person who gives no --revision. It takes the revision and the subject.
	question string
	deed     string
	// suits picks the lanes that it is for, among those of a selector. It is nil for a verb that takes none.
	suits func(*v1alpha1.AgentLane) bool
}

var decisionVerbs = []decisionVerb{{
	kind: decisions.SignOff, use: "signoff LANE", deed: "signed off as",
	short: "Read a lane's change and evidence, and sign that revision off",
	long: `Show a lane's change, or its plan, with the evidence, and ask whether to sign it
off. The sign-off is for exactly what was shown: if the revision or the spec has
changed by the time that you answer, nothing is signed and the exit status is 1.`,
	example: `  kubectl lane signoff fix-redirect
  kubectl lane signoff fix-redirect --role security --revision "$revision" -m "Stays on-site."`,
	note: "a note for the record", question: "Sign off revision %s as %s?",
}, {
	kind: decisions.Reject, use: "reject LANE -m NOTE", deed: "rejected as",
	short:   "Send a lane's change or plan back to its agent",
	example: `  kubectl lane reject fix-redirect -m "Check the host too."`,
	note:    "what to change; the agent reads it", needsNote: true,
}, {
	kind: decisions.Bypass, use: "bypass LANE CHECK -m REASON", deed: "bypassed",
	short: "Waive a bypassable check for one revision",
	long: `Show where a lane stands, and ask whether to waive a check for that revision.
The contract must mark the check bypassable, and you need the verb bypass on it.`,
	example: `  kubectl lane bypass fix-redirect lint -m "The linter's server is down."`,
	note:    "the reason, for the record", needsNote: true, question: "For revision %s, bypass %s?",
}, {
	kind: decisions.Verify, use: "verify LANE", deed: "will be verified again",
	short:   "Run policy and every check again, also on a lane that has succeeded",
	example: "  kubectl lane verify fix-redirect --wait",
	note:    "a note for the record",
}, {
	kind: decisions.Retry, use: "retry (LANE | -l SELECTOR)", deed: "retried", suits: retriable,
	short:   "Resume a blocked lane, with a new budget if it needs one, and guide its agent",
	example: `  kubectl lane retry fix-redirect -m "Use the URL parser instead of a pattern." --wait`,
	note:    "guidance for the agent, or the answer to its question", defaultNote: laneclient.NoGuidance,
}, {
	kind: decisions.Rebase, use: "rebase LANE", deed: "will be rebased",
	short:   "Move a lane onto its ref's current commit, as a new revision",
	example: "  kubectl lane rebase fix-redirect --wait",
	note:    "a note for the record",
}, {
	kind: decisions.Cancel, use: "cancel (LANE | -l SELECTOR)", deed: "cancelled", suits: cancellable,
	short: "End a lane for good, keeping its record",
	example: `  kubectl lane cancel fix-redirect -m "Fixed by hand."
  kubectl lane cancel -l task=upgrade --yes`,
	note: "the reason, for the record", defaultNote: laneclient.NoReason,
}}
