package state

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Hint is a sign that a pull request may have changed. It comes through the gateway, so it only makes the lane look.
type Hint struct {
	// Mark differs from an earlier one if the pull request has changed since. It has at most 64 bytes.
	Mark string
	// Ended is set if the pull request seems to be merged or closed.
	Ended bool
	// Problem says why the forge is not being watched. Its words stay the same while its cause does.
	Problem string
}

// Pull is what a lane remembers of the pull request that it stays with.
type Pull struct {
	// Pushed are the latest commits of its branch that held a revision.
	Pushed []Pushed `json:"pushed,omitempty"`
	// Moved is set while the branch has someone else's commit that the work lacks, and Rebased while the work has a base that the branch lacks.
	Moved   bool `json:"moved,omitempty"`
	Rebased bool `json:"rebased,omitempty"`

	// Mark is the hint's when the last look was reserved, at LookedAt.
	Mark     string       `json:"mark,omitempty"`
	LookedAt *metav1.Time `json:"lookedAt,omitempty"`
	// GreenAt is that time for the last look that set a success.
	GreenAt *metav1.Time `json:"greenAt,omitempty"`
	// Telling is what that look was to show, and Told what the forge is known to show.
	Telling Shown `json:"telling,omitzero"`
	Told    Shown `json:"told,omitzero"`
	// Trouble is why the last look gave no answer.
	Trouble *Trouble `json:"trouble,omitempty"`

	// These are of the last look that gave one. Seen has its remarks' keys, and Ignored says which approvals do not count.
	Seen    []string               `json:"seen,omitempty"`
	Ignored []string               `json:"ignored,omitempty"`
	Held    string                 `json:"held,omitempty"`
	Notes   []string               `json:"notes,omitempty"`
	Failed  []protocol.FailedBuild `json:"failed,omitempty"`

	// Answered counts the ledger's entries when the agent last finished an attempt.
	Answered int32 `json:"answered,omitempty"`

	// Repairs counts the builds that went to the agent since the last retry, and Repaired is the commit of the last.
	Repairs  int32  `json:"repairs,omitempty"`
	Repaired string `json:"repaired,omitempty"`
	// Queued is the commit that the lane has put in a merge queue. It does so once, or a queue that drops it would never rest.
	Queued string `json:"queued,omitempty"`
}

// Pushed is a commit of the lane's branch.
type Pushed struct {
	Commit   string `json:"commit"`
	Revision string `json:"revision"`
}

// Shown holds digests of a pull request's status comment, and of its description.
type Shown struct {
	Comment string `json:"comment,omitempty"`
	Body    string `json:"body,omitempty"`
}

// Trouble is kept apart from the lane's obstacle and errors, which a look must neither replace nor clear.
type Trouble struct {
	// Obstacle has no reason unless a person must help. The lane keeps trying all the same.
	Obstacle
	Errors    int32       `json:"errors"`
	NotBefore metav1.Time `json:"notBefore"`
}

// Following reports whether the lane has not ended, and stays with a pull request that it has opened.
func (l *Lane) Following() bool {
	return l.Ending == nil && l.Status.Until == v1alpha1.UntilMerged && l.Status.PullRequest != nil
}

// Looking reports whether the run under way is one that leaves the lane's work where it is.
func (l *Lane) Looking() bool { return l.Status.Run != nil && l.Status.Run.Step == v1alpha1.StepFollow }

// Proposed reports whether the pull request holds the current revision.
func (l *Lane) Proposed() bool {
	return l.Status.PullRequest != nil && l.Status.PullRequest.Revision == l.Status.Revision && !l.Pull.Moved
}

// BaseOwed reports whether the work is to be moved, to the ref or to what someone has pushed.
func (l *Lane) BaseOwed() bool { return l.RebaseOwed || l.Pull.Moved }

// Judged reports whether a review of some revision is one of the current.
func (l *Lane) Judged(revision string) bool {
	return revision == l.Status.Revision || slices.Contains(l.SamePatch, revision)
}

// Relay adds to the ledger a decision that was made on the forge.
func (l *Lane) Relay(e decisions.Entry) {
	l.Ledger.Entries, l.Relayed = append(l.Ledger.Entries, e), true
}
