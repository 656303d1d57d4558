package requirements

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// Name derives the name of one of a lane's pods or Evidence. It is the same on every
// try, so a repeat finds what was made, and it differs for a later lane of the same name.
func Name(lane *v1alpha1.AgentLane, suffix string) string {
	const kept = 32 // leaves room for the suffix in a pod's 63 characters
	name := strings.ReplaceAll(lane.Name[:min(kept, len(lane.Name))], ".", "-")
	return fmt.Sprintf("%s-%s-%s", strings.TrimRight(name, "-"), digest.Hex(8, string(lane.UID)), suffix)
}

// EvidenceName names what some source found for a requirement.
func EvidenceName(lane *v1alpha1.AgentLane, source, requirement string) string {
	return Name(lane, source+"-"+strings.ReplaceAll(requirement, "/", "-"))
}

// RunEvidence names what a run found. Slashes become dots, which no check's name has, so that names cannot collide.
func RunEvidence(lane *v1alpha1.AgentLane, sequence int32, requirement string) string {
	return EvidenceName(lane, strconv.Itoa(int(sequence)), strings.ReplaceAll(requirement, "/", "."))
}

// DecisionEvidence names the copy that the gate makes of a sign-off, a rejection or a bypass. The ledger is what counts.
func DecisionEvidence(lane *v1alpha1.AgentLane, ledger decisions.Ledger, index int) string {
	return EvidenceName(lane, fmt.Sprintf("d%d", index+1), Decided(ledger.Entries[index]))
}

// Decided names the requirement that a sign-off, a rejection or a bypass is about.
func Decided(e decisions.Entry) string {
	if e.Kind == decisions.Bypass {
		return e.Subject
	}
	return SignOffPrefix + e.Subject
}
