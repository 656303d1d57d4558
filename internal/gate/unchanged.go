package gate

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func isEmpty(diff *v1alpha1.Artifact) bool {
	return diff != nil && string(diff.Digest) == digest.Of(nil)
}

// empty reports whether the work was captured, and is the same as the base.
func (d *decider) empty() bool { return isEmpty(d.status.Diff) }

// offeredChange reports whether an attempt has finished with a change to this base.
// An agent that takes that back has given up, which is not the same as having nothing to do.
func (d *decider) offeredChange() bool {
	nothing := digest.Revision(d.status.BaseCommit, d.status.Tree)
	var made []string
	return slices.ContainsFunc(d.status.History, func(r v1alpha1.Run) bool {
		if r.BaseCommit == d.status.BaseCommit && r.Revision != nothing {
			made = append(made, r.Revision)
		}
		return r.Step == v1alpha1.StepAgent && r.Outcome == v1alpha1.OutcomeCompleted && slices.Contains(made, r.Revision)
	})
}

func (d *decider) mayBeEmpty() bool {
	spec := d.Lane.Spec
	return spec.IfUnchanged == v1alpha1.IfUnchangedSucceed && (d.mode() == v1alpha1.ModeChange || d.mode() == v1alpha1.ModeScratch)
}

// upToDate reports whether the lane is to end because there was nothing to change.
func (d *decider) upToDate() bool { return d.mayBeEmpty() && d.books.NothingToChange }

// assessNoChange is all that an up-to-date lane must prove. It needs no pod: the
// warden has captured the tree, and it is the base's.
func (d *decider) assessNoChange() []v1alpha1.Requirement {
	r := v1alpha1.Requirement{
		Name: protocol.PolicyCheck, Type: v1alpha1.EvidencePolicy, State: v1alpha1.StatePassed,
		Why: "nothing changed, so there is nothing to check or to publish",
	}
	r.Evidence = d.record(d.evidenceName("unchanged-"+digest.Hex(6, d.status.Revision), r.Name), v1alpha1.EvidenceSpec{
		Revision: d.status.Revision, Check: r.Name, Type: r.Type, Result: v1alpha1.ResultPassed, Sequence: d.books.Sequence,
		Summary: "Nothing changed, which spec.ifUnchanged accepts.",
	}).Name
	return []v1alpha1.Requirement{r}
}

// whatFailed puts the failed requirements in a clause. It is empty if there are none.
func (d *decider) whatFailed(tests ...func(v1alpha1.Requirement) bool) string {
	switch names := d.where(append(tests, failed)...); {
	case len(names) == 0:
		return ""
	case d.failedForNoChange():
		return "nothing changed"
	default:
		return strings.Join(names, ", ") + " failed"
	}
}

func (d *decider) failedForNoChange() bool {
	policy := d.requirement(protocol.PolicyCheck)
	return policy != nil && failed(*policy) && d.empty()
}
