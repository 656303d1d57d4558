package client

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// ErrMovedOn means that the lane is no longer what a decision was about. Nothing was recorded.
var ErrMovedOn = errors.New("the lane has moved on")

var errUnrecorded = errors.New("the decision was admitted but not recorded, so it does not count: `kubectl lane doctor` checks the webhooks")

// decideTries bounds how often a decision may lose the race with a write of the status.
const decideTries = 10

// Seen is a lane as it was shown to the one who decides.
type Seen struct {
	Name       string    `json:"name"`
	UID        types.UID `json:"uid"`
	Generation int64     `json:"generation"`
	Revision   string    `json:"revision"`
}

// See notes how a lane stands now.
func See(lane *v1alpha1.AgentLane) Seen {
	return Seen{Name: lane.Name, UID: lane.UID, Generation: lane.Generation, Revision: lane.Status.Revision}
}

// Decision is what a person decides about a lane.
type Decision struct {
	Kind decisions.Kind `json:"kind"`
	// Subject is the role of a sign-off or rejection, or the check of a bypass.
	Subject string `json:"subject,omitempty"`
	Note    string `json:"note,omitempty"`
}

// What a decision's note says if its author gave none.
const (
	NoGuidance = "Try again."
	NoReason   = "No reason given."
)

// Decide records a new decision about the lane that was seen, and no later one
// of that name. A sign-off, rejection or bypass also needs the revision and the
// spec to be those that were seen.
func (c *Client) Decide(ctx context.Context, seen Seen, d Decision) (decided *v1alpha1.AgentLane, warnings []string, err error) {
	return c.DecideIf(ctx, seen.Name, d, func(lane *v1alpha1.AgentLane) error { return seen.Holds(lane, d.Kind) })
}

// DecideIf records a decision on a version of the lane that holds has accepted, and on no other.
func (c *Client) DecideIf(ctx context.Context, name string, d Decision, holds func(*v1alpha1.AgentLane) error) (decided *v1alpha1.AgentLane, warnings []string, err error) {
	for try := 1; ; try++ {
		lane, err := c.Lane(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		if err := holds(lane); err != nil {
			return nil, nil, err
		}
		decided, warnings, err = c.annotate(ctx, lane, d, false)
		if !apierrors.IsConflict(err) || try == decideTries {
			return decided, warnings, err
		}
	}
}

// Holds gives ErrMovedOn unless a decision of this kind is still about the lane as it is.
func (s Seen) Holds(lane *v1alpha1.AgentLane, kind decisions.Kind) error {
	switch {
	case lane.UID != s.UID:
		return fmt.Errorf("%w: %s was deleted, and another has its name", ErrMovedOn, s.Name)
	case !kind.NamesRevision():
		return nil
	case lane.Status.Revision != s.Revision:
		return fmt.Errorf("%w: its revision is %q, not %q", ErrMovedOn, lane.Status.Revision, s.Revision)
	case lane.Generation != s.Generation:
		return fmt.Errorf("%w: its spec has changed", ErrMovedOn)
	}
	return nil
}

// Try gives the error that a decision would meet, and records nothing.
func (c *Client) Try(ctx context.Context, lane *v1alpha1.AgentLane, d Decision) error {
	_, _, err := c.annotate(ctx, lane, d, true)
	return err
}

// annotate writes to the given version of the lane, or not at all. A dry run takes any version.
func (c *Client) annotate(ctx context.Context, lane *v1alpha1.AgentLane, d Decision, dryRun bool) (*v1alpha1.AgentLane, []string, error) {
	key, value, err := decisions.Annotation(lane, decisions.Entry{Kind: d.Kind, Subject: d.Subject, Note: d.Note, Revision: lane.Status.Revision})
	if err != nil {
		return nil, nil, err
	}
	edited := lane.DeepCopy()
	metav1.SetMetaDataAnnotation(&edited.ObjectMeta, key, value)
	decided, warnings, err := c.patch(ctx, lane, edited, dryRun)
	if err != nil {
		return nil, warnings, err
	}
	if record, _ := decisions.Of(decided); !record.Holds(key, value) { // an unreadable ledger holds nothing
		return nil, warnings, errUnrecorded
	}
	return decided, warnings, nil
}

// SignableRoles gives those of the roles that a lane waits for in which this user
// may sign it off. Admission answers, so RBAC and the contract both count.
func (c *Client) SignableRoles(ctx context.Context, lane *v1alpha1.AgentLane) ([]string, error) {
	var roles []string
	for _, role := range view.AwaitedRoles(lane.Status) {
		switch err := c.Try(ctx, lane, Decision{Kind: decisions.SignOff, Subject: role}); {
		case err == nil:
			roles = append(roles, role)
		case refusal.Of(err) == nil && !apierrors.IsForbidden(err) && !apierrors.IsNotFound(err):
			return nil, fmt.Errorf("asking whether you may sign off lane %s: %w", lane.Name, err)
		}
	}
	return roles, nil
}
