package feedback

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// ruleReadOnly denies writes in a run that is only for its answer.
const ruleReadOnly = "read-only"

// judgeReadOnly denies every write in the checkout, to ignored files too, unless it undoes one.
func (r *referee) judgeReadOnly(q question, base listing) (violations []policy.Violation) {
	const reason = "Only your answer counts. Keep scratch files in $HOME."
	files := slices.Clone(q.Files)
	for i := range files {
		files[i].Ignored = false
	}
	for _, change := range changesOf(files, base, r.commit) {
		violations = append(violations, policy.Violation{Rule: ruleReadOnly, Reason: reason, File: change.Path, Detail: "is in a read-only checkout"})
	}
	slices.SortFunc(violations, func(a, b policy.Violation) int { return strings.Compare(a.File, b.File) })
	for _, i := range q.Installs {
		violations = append(violations, policy.Violation{Rule: ruleReadOnly, Reason: reason, Detail: "installing " + i.Name + " writes to a read-only checkout"})
	}
	return violations
}
