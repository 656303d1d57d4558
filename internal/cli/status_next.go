package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/ledger"
)

// nextStep is a command that a person can paste.
type nextStep struct{ purpose, command string }

func nextSteps(lane *v1alpha1.AgentLane, target []string) []nextStep {
	status := lane.Status
	// Without a ledger there is nothing to count, and the page says why.
	record, _ := ledger.Of(lane)
	annotate := func(key, value string) string {
		// Setting an annotation to the value that it has decides nothing.
		for n, base := len(record.Entries)+1, value; lane.Annotations[key] == value; n++ {
			value = fmt.Sprintf("%s (decision %d)", base, n)
		}
		words := slices.Concat([]string{"kubectl", "annotate", "agentlane", lane.Name}, target, []string{"--overwrite", key})
		return shellLine(words) + "=" + shellWord(value)
	}

	if status.Phase == v1alpha1.PhaseBlocked {
		return []nextStep{{"Remove the cause, then retry. The value is guidance for the agent:", annotate(v1alpha1.AnnotationRetry, "Try again.")}}
	}
	if status.Phase != v1alpha1.PhaseReviewing {
		return nil
	}
	var steps []nextStep
	for _, r := range status.Requirements {
		role, ok := strings.CutPrefix(r.Name, "signoff/")
		if !ok || r.State != v1alpha1.StatePending && r.State != v1alpha1.StateStale {
			continue
		}
		steps = append(steps,
			nextStep{"Sign off as " + role + ":", annotate(v1alpha1.AnnotationSignOffPrefix+role, status.Revision)},
			nextStep{"Or send it back, with your own note:", annotate(v1alpha1.AnnotationRejectPrefix+role, status.Revision+" WHAT TO CHANGE")},
		)
	}
	if len(steps) == 0 {
		return nil
	}
	read := nextStep{"Read the change:", shellLine(append([]string{"kubectl", "lane", "diff", lane.Name}, target...))}
	return append([]nextStep{read}, steps...)
}

var bareWord = regexp.MustCompile(`^[A-Za-z0-9_@:./-]+$`)

func shellWord(word string) string {
	if bareWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func shellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}
