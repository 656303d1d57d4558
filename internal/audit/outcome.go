package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// maxMoved bounds the caveats about what moved. The record's Evidence has the rest.
const maxMoved = 64

// facts are all that an outcome takes from a lane.
type facts struct {
	phase, mode, ref string
	requirements     []requirement
	commitStatus     *commitStatus
	// failedAgain and owesVerification are about a request to verify a lane that had succeeded.
	failedAgain, owesVerification bool
	// unverifiedMerge says who merged the pull request, if the lane had not passed that commit.
	unverifiedMerge string
	// moved is how the change alters its tests or what its checks run, and signers are who accepted the change.
	moved, signers []string
}

// These two are also read from records of version 1, so their names are frozen.
type (
	requirement struct {
		Name, State string
		Sequence    int32
	}
	commitStatus struct{ State, Description string }
)

func factsOf(lane *v1alpha1.AgentLane, ledger decisions.Ledger, evidence []v1alpha1.Evidence) facts {
	s := lane.Status
	again := s.Afterward != ""
	f := facts{
		phase: string(s.Phase), mode: string(lane.Spec.EffectiveMode()), ref: lane.Spec.Ref,
		failedAgain:      again && meta.IsStatusConditionFalse(s.Conditions, v1alpha1.ConditionVerified),
		owesVerification: again && s.Afterward != v1alpha1.AfterwardVerified || len(ledger.Entries) > int(s.ObservedDecisions),
		moved:            view.MovedIn(s, evidence).Clauses(maxMoved),
	}
	for _, q := range s.Requirements {
		f.requirements = append(f.requirements, requirement{Name: q.Name, State: string(q.State)})
		role, signOff := strings.CutPrefix(q.Name, "signoff/")
		if i := slices.IndexFunc(evidence, func(e v1alpha1.Evidence) bool { return e.Name == q.Evidence }); signOff && q.State == v1alpha1.StatePassed {
			who := "someone whose Evidence is missing"
			if i >= 0 {
				who = view.Producer(evidence[i].Spec)
			}
			f.signers = append(f.signers, who+" (as "+role+")")
		}
	}
	if s.Reason() == reason.MergedUnverified {
		f.unverifiedMerge = cmp.Or(cmp.Or(s.PullRequest, &v1alpha1.PullRequest{}).MergedBy, "someone")
	}
	if c := s.CommitStatus; c != nil {
		f.commitStatus = &commitStatus{c.State, c.Description}
	}
	return f
}

// outcome spells out the values that it compares, since stored records keep them whatever the API comes to use.
func (f facts) outcome(r *Record) Outcome {
	not := func(format string, args ...any) Outcome {
		return Outcome{Result: notPassed, Reason: fmt.Sprintf(format, args...)}
	}
	switch {
	case f.phase != "Succeeded" && r.Ending == EndingDeleted:
		return not("the lane did not succeed: it was deleted")
	case f.phase != "Succeeded":
		return not("the lane did not succeed: it ended as %s", f.phase)
	case f.unverifiedMerge != "":
		return not("%s merged the pull request without a green gate: %s", f.unverifiedMerge, f.unmet())
	case r.Source.Commit == "":
		return not("the lane published nothing: its mode is %s", f.mode)
	case f.failedAgain:
		return not("the lane succeeded, and then did not pass when it was verified again")
	case f.owesVerification:
		return not("the lane succeeded, and was deleted before it was verified again as someone had asked")
	case f.commitStatus != nil && f.commitStatus.State != "Success":
		return not("the commit did not earn its status, which is %s: %s", f.commitStatus.State, f.commitStatus.Description)
	}
	return Outcome{Result: passed, Caveats: f.caveats()}
}

// unmet is why a merge was unverified. If every requirement was met, that was for other work than the branch held.
func (f facts) unmet() string {
	var unmet []string
	for _, q := range f.requirements {
		if !slices.Contains([]string{"Passed", "Skipped", "Bypassed"}, q.State) {
			unmet = append(unmet, q.Name+" was "+q.State)
		}
	}
	return cmp.Or(strings.Join(unmet, ", "), "the lane had not passed the commit that was merged")
}

func (f facts) caveats() (caveats []string) {
	for _, q := range f.requirements {
		switch q.State {
		case "Passed", "Skipped":
		case "Bypassed":
			caveats = append(caveats, fmt.Sprintf("the check %s was bypassed", q.Name))
		default: // verifying again asks no reviewer, whatever the contracts have come to require
			caveats = append(caveats, fmt.Sprintf("the requirement %s was %s when the lane was verified again", q.Name, q.State))
		}
	}
	for _, clause := range f.moved {
		caveats = append(caveats, fmt.Sprintf("%s, signed off by %s", clause, cmp.Or(strings.Join(f.signers, " and by "), "nobody")))
	}
	// Where there is a commit status, the base has been held against the branch.
	if f.ref != "" && f.commitStatus == nil {
		caveats = append(caveats, fmt.Sprintf("the lane's author chose the ref %q, and what the base already held was not judged", f.ref))
	}
	return caveats
}
