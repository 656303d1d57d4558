package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Asks reports whether the write creates the lane or changes what it asks for,
// and so must be judged against policy.
func (c Change) Asks() bool { return c.Old == nil || len(c.Fields) > 0 }

// NeedsTerms reports whether judging the write takes the lane's contracts.
// Stopping a lane never does, so no state of the contracts can prevent it.
func (c Change) NeedsTerms() bool {
	return c.Asks() || slices.ContainsFunc(c.Added, func(e Entry) bool { return e.Kind.namesRevision() || e.Kind == Retry })
}

// Check gives every reason why the state of the lane rules the write out.
func (c Change) Check() error {
	if c.Old == nil || len(c.Added) == 0 && len(c.Fields) == 0 {
		return nil
	}
	if phase := c.Old.Status.Phase; phase == v1alpha1.PhasePublishing || phase.Final() {
		return fmt.Errorf("too late: the lane's phase is %s, so it takes no more decisions or changes; create a new lane", phase)
	}
	var errs []error
	for _, name := range c.Fields {
		if started(c.Old) && (name == "repository" || name == "ref") {
			errs = append(errs, fmt.Errorf("spec.%s cannot change once the lane has started: create a new lane", name))
		}
	}
	for _, e := range c.Added {
		errs = append(errs, e.about(c.checkEntry(e)))
	}
	return errors.Join(errs...)
}

func (c Change) checkEntry(e Entry) error {
	current := c.Old.Status.Revision
	rejects := func(other Entry) bool { return other.Kind == Reject && other.Subject == e.Subject }
	switch {
	case e.Kind != Amend && len(c.Fields) > 0:
		return errors.New("a decision cannot share a write with a change of the spec: make the change first")
	case !e.Kind.namesRevision():
		return nil
	case e.Kind == SignOff && slices.ContainsFunc(c.Added, rejects):
		return fmt.Errorf("the same write also rejects in the role %s: choose one", e.Subject)
	case current == "":
		return errors.New("the lane has no revision to decide about yet: wait until status.revision is set")
	case e.Revision != current:
		return fmt.Errorf("revision %q is stale or incomplete: the current one is %s; review it, and start the value with it in full",
			text.Head(e.Revision, 64), current)
	case e.Kind != SignOff && e.Note == "":
		return fmt.Errorf("a note must follow the revision and say why, as in \"%s REASON\"", current)
	}
	return nil
}

// CheckTerms gives every reason why the contracts rule the write's decisions out.
func (c Change) CheckTerms(terms contract.Terms) error {
	var errs []error
	roles := terms.Roles()
	for _, e := range c.Added {
		var err error
		switch {
		case (e.Kind == SignOff || e.Kind == Reject) && !slices.Contains(roles, e.Subject):
			err = fmt.Errorf("no rule for this lane names the role %s: its roles are %s", e.Subject, strings.Join(roles, ", "))
		case e.Kind == Retry && c.Ledger.Count(Retry) > terms.Retries():
			err = fmt.Errorf("the lane has used its %d retries: the owner of contract %s can allow more by raising spec.budget.retries",
				terms.Retries(), terms.Contract.Name)
		default:
			err = c.Ledger.Eligible(e, terms)
		}
		errs = append(errs, e.about(err))
	}
	return errors.Join(errs...)
}

// about says which part of the write an error concerns.
func (e Entry) about(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", e.source(), err)
}

// Permission is an RBAC verb on a named resource of Lanekeeper's API group, in the lane's workspace.
type Permission struct {
	// For names the part of the write that needs it.
	For                  string
	Verb, Resource, Name string
}

// Needs lists what the user must be allowed to do. Reaching admission proves too
// little, because reviewers may patch any lane.
func (c Change) Needs() []Permission {
	var needs []Permission
	if len(c.Fields) > 0 && !started(c.Old) {
		needs = append(needs, Permission{For: "spec", Verb: "update", Resource: "agentlanes", Name: c.Old.Name})
	}
	for _, e := range c.Added {
		p := Permission{For: e.source(), Verb: "update", Resource: "agentlanes", Name: c.Old.Name}
		switch e.Kind {
		case SignOff, Reject:
			p.Verb, p.Resource, p.Name = "signoff", "reviewers", e.Subject
		case Bypass:
			p.Verb, p.Resource, p.Name = "bypass", "checks", e.Subject
		case Amend:
			p.Verb = "amend"
		case Verify, Retry, Cancel:
		}
		needs = append(needs, p)
	}
	return needs
}
