// Package view says what a lane waits for (outcome.go, standing.go), what it spent (usage.go,
// spend.go) and what can be done next (offers.go, next.go, unblock.go). The plugin, the dashboard,
// the CI summary and the metrics only draw that. It does no I/O, and goes by the public status and
// its reasons: a message is passed on, never parsed.
package view

import (
	"cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Phases are all phases, in the order that a lane meets them.
var Phases = []v1alpha1.Phase{
	v1alpha1.PhasePending, v1alpha1.PhasePlanning, v1alpha1.PhaseActing, v1alpha1.PhaseVerifying, v1alpha1.PhaseReviewing,
	v1alpha1.PhasePublishing, v1alpha1.PhaseBlocked, v1alpha1.PhaseSucceeded, v1alpha1.PhaseFailed, v1alpha1.PhaseCancelled,
}

// PhaseOf counts a lane that the controller has not seen as Pending.
func PhaseOf(lane *v1alpha1.AgentLane) v1alpha1.Phase {
	return cmp.Or(lane.Status.Phase, v1alpha1.PhasePending)
}

// Subject is the first line of the brief, or else what the lane verifies.
func Subject(spec v1alpha1.LaneSpec) string {
	subject := text.FirstLine(spec.Brief)
	if subject == "" && spec.Head != "" {
		return "Verify " + spec.Head
	}
	return subject
}

// Short is as much of a revision as tells it from the lane's others.
func Short(revision string) string { return revision[:min(len(revision), 8)] }

// HasEvidence reports whether a requirement names Evidence that has been written.
func HasEvidence(r v1alpha1.Requirement) bool {
	return r.Evidence != "" && r.State != v1alpha1.StateRunning
}

// Bypassed reports whether a requirement is met without being proven.
func Bypassed(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StateBypassed }

// WentWrong reports whether a requirement has Evidence of a failure or an error.
func WentWrong(r v1alpha1.Requirement) bool {
	return HasEvidence(r) && (r.State == v1alpha1.StateFailed || r.State == v1alpha1.StateError)
}

// Producer names the person or the agent whose judgement some Evidence is, if it is anyone's.
func Producer(e v1alpha1.EvidenceSpec) string {
	if p := e.Producer; p.User == "" && p.Agent != "" {
		return "the agent " + string(p.Agent) + ", not a person"
	}
	return text.Line(e.Producer.User, 256)
}

// Issue is zero for a lane that has none.
func Issue(spec v1alpha1.LaneSpec) v1alpha1.Issue {
	return *cmp.Or(spec.Context.Issue, &v1alpha1.Issue{})
}

// PullRequestURL is empty for a lane that has no pull request.
func PullRequestURL(status v1alpha1.LaneStatus) string {
	return cmp.Or(status.PullRequest, &v1alpha1.PullRequest{}).URL
}

// Names are what a person can choose from in some contracts.
type Names struct{ Contracts, Repositories, Agents, Scenarios []string }

// NamesIn keeps the contracts' order.
func NamesIn(contracts ...v1alpha1.BackpressureContract) (n Names) {
	for _, c := range contracts {
		n.Contracts = append(n.Contracts, c.Name)
		for _, r := range c.Spec.Repositories {
			n.Repositories = append(n.Repositories, r.URL)
		}
		for _, a := range c.Spec.Agents {
			n.Agents = append(n.Agents, a.Name)
		}
		for _, s := range c.Spec.Scenarios {
			n.Scenarios = append(n.Scenarios, s.Name)
		}
	}
	return n
}
