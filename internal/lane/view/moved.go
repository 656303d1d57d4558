package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// MovedTitle heads what moved, wherever it is drawn.
const MovedTitle = "What moved in the tests and checks"

// Finding is what one requirement found to have moved. It quotes the change, so none of it is to be trusted.
type Finding struct {
	Requirement, Evidence string
	Moved                 []v1alpha1.Moved
	// Diff is the start of the diff of the base's tests that no longer hold. The Evidence's log has all of it.
	Diff string
}

// Full reports whether the Evidence had no room for more, so that its log may list others.
func (f Finding) Full() bool { return len(f.Moved) >= shared.MaxMoved }

// Findings are how a revision alters its tests or what its checks run.
type Findings []Finding

// MovedIn gathers the findings about the current revision. A trial's come before policy's, since they show a test that no longer holds.
func MovedIn(status v1alpha1.LaneStatus, evidence []v1alpha1.Evidence) Findings {
	var ofTrials, ofPolicy Findings
	for _, r := range status.Requirements {
		i := slices.IndexFunc(evidence, func(e v1alpha1.Evidence) bool { return e.Name == r.Evidence })
		if i < 0 || evidence[i].Spec.Revision != status.Revision || len(evidence[i].Spec.Moved) == 0 {
			continue
		}
		f := Finding{Requirement: r.Name, Evidence: r.Evidence, Moved: evidence[i].Spec.Moved}
		if r.Type == v1alpha1.EvidencePolicy {
			ofPolicy = append(ofPolicy, f)
			continue
		}
		_, f.Diff, _ = strings.Cut(evidence[i].Spec.Summary, "\n\n") // all that follows the headline
		ofTrials = append(ofTrials, f)
	}
	return append(ofTrials, ofPolicy...)
}

// From reports whether a requirement found something. It has passed, and must not look like any other pass.
func (all Findings) From(requirement string) bool {
	return slices.ContainsFunc(all, func(f Finding) bool { return f.Requirement == requirement })
}

// Clauses words each thing once, in one line, though two trials may have found it. Past the limit, a last one counts the rest.
func (all Findings) Clauses(limit int) (clauses []string) {
	seen := map[v1alpha1.Moved]bool{}
	for _, f := range all {
		for _, m := range f.Moved {
			if !seen[m] && len(clauses) < limit {
				clauses = append(clauses, text.Line(fmt.Sprintf("%s (%s)", m, m.Safeguard), 1024))
			}
			seen[m] = true
		}
	}
	if rest := len(seen) - len(clauses); rest > 0 {
		clauses = append(clauses, fmt.Sprintf("the Evidence lists %d more", rest))
	}
	return clauses
}
