// Package decisions is the record of what people decided about a lane. The webhook
// writes it, in the same request as the decision. The controller adds only what was decided on the pull request.
package decisions

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// Version of the stored format.
const Version = 1

// Ledger lists a lane's decisions in the order that they were made.
type Ledger struct {
	Version int `json:"version"`
	// Requesters created the lane or the one that it is a copy of, changed its spec, or
	// were ever named in spec.requestedFor or spec.askedBy. They cannot sign it off.
	Requesters []string `json:"requesters"`
	// Unmapped are the logins in spec.askedBy that have no user. Any reviewer could be one of them.
	Unmapped []string `json:"unmapped,omitempty"`
	// Restored marks a lane that arrived with a ledger, as a copy from a backup
	// does. It waits for a retry.
	Restored bool    `json:"restored,omitempty"`
	Entries  []Entry `json:"entries,omitempty"`
}

// Kind is what was decided.
type Kind string

// The kinds of decision.
const (
	SignOff Kind = "signoff"
	Reject  Kind = "reject"
	Bypass  Kind = "bypass"
	Verify  Kind = "verify"
	Retry   Kind = "retry"
	Rebase  Kind = "rebase"
	Cancel  Kind = "cancel"
	// Amend is a change of the spec after the lane started.
	Amend Kind = "amend"
	// Request sends the change back to the agent in no role. It is made on the forge.
	Request Kind = "request"
	// Withdraw takes back a sign-off whose approval on the forge no longer stands.
	Withdraw Kind = "withdraw"
)

// Entry is one authorised decision.
type Entry struct {
	Kind Kind `json:"kind"`
	// Subject is the role of a sign-off or rejection, or the check of a bypass.
	Subject string `json:"subject,omitempty"`
	// Revision is the one that the decision names, or else the lane's at the time.
	Revision string `json:"revision,omitempty"`
	// Note is the rest of the annotation's value, or the fields that were amended.
	Note   string    `json:"note,omitempty"`
	Author string    `json:"author"`
	Time   time.Time `json:"time"`
	// Fields are those of the spec that an amendment changed.
	Fields []string `json:"fields,omitempty"`
	// Resumes marks a retry that only lets a lane go on. It renews no budget, and so is not counted.
	Resumes bool `json:"resumes,omitempty"`
	// Forge is set if the decision was made on the pull request, and the controller passed it on.
	Forge *Origin `json:"forge,omitempty"`
}

// Origin is a review or a comment on the lane's pull request.
type Origin struct {
	// ID is unique in that pull request.
	ID    string `json:"id"`
	Login string `json:"login"`
	// Teams are those of the contract's that the login was in.
	Teams []string `json:"teams,omitempty"`
	// Commit is the one that a review was for.
	Commit string `json:"commit,omitempty"`
	// Text is all that was written, redacted, if Entry.Note has only its start.
	Text *v1alpha1.Artifact `json:"text,omitempty"`
}

// Of reads a lane's ledger.
func Of(lane *v1alpha1.AgentLane) (Ledger, error) {
	value, ok := lane.Annotations[v1alpha1.AnnotationLedger]
	if !ok {
		return Ledger{}, errors.New("the lane has no ledger, so it was created without passing admission")
	}
	var l Ledger
	if err := json.Unmarshal([]byte(value), &l); err != nil {
		return Ledger{}, fmt.Errorf("the lane's ledger cannot be read: %w", err)
	}
	if l.Version != Version {
		return Ledger{}, fmt.Errorf("the lane's ledger has version %d, and this operator reads version %d", l.Version, Version)
	}
	return l, nil
}

// String returns the ledger as it is stored.
func (l Ledger) String() string {
	data, err := json.Marshal(l)
	if err != nil {
		panic(err) // only a time beyond the year 9999 fails
	}
	return string(data)
}

// Count returns how many decisions are of one kind.
func (l Ledger) Count(kind Kind) int {
	n := 0
	for _, e := range l.Entries {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

// Renewals counts the retries that budget.retries bounds.
func (l Ledger) Renewals() int {
	n := 0
	for _, e := range l.Entries {
		if e.Kind == Retry && !e.Resumes {
			n++
		}
	}
	return n
}
