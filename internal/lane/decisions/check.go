package decisions

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Asks reports whether the write creates the lane or changes what it asks for,
// and so must be judged against policy.
func (c Change) Asks() bool { return c.Old == nil || len(c.Fields) > 0 }

// NeedsTerms reports whether judging the write takes the lane's contracts.
// Stopping a lane never does, so no state of the contracts can prevent it.
func (c Change) NeedsTerms() bool {
	return c.Asks() || slices.ContainsFunc(c.Added, func(e Entry) bool { return e.Kind.NamesRevision() || e.Kind == Retry })
}

// Check gives every reason why the state of the lane rules the write out.
func (c Change) Check() error {
	if c.Old == nil || len(c.Added) == 0 && len(c.Fields) == 0 {
		return nil
	}
	if err := c.checkTime(); err != nil {
		return err
	}
	errs := []error{c.checkPinned()}
	for _, e := range c.Added {
		errs = append(errs, e.about(c.checkEntry(e)))
	}
	return errors.Join(errs...)
}

// checkTime refuses what comes after the commit point.
func (c Change) checkTime() error {
	status := c.Old.Status
	late := func(advice string) error {
		return fmt.Errorf("too late: the lane's phase is %s, so %s", status.Phase, advice)
	}
	podless := status.Run == nil || status.Run.PodUID == ""
	switch {
	case status.Phase == v1alpha1.PhaseSucceeded && len(c.Fields) == 0 && len(c.Added) == 1 && c.adds(Verify):
		return nil
	case status.Afterward == v1alpha1.AfterwardStatusLeft && len(c.Fields) == 0 && len(c.Added) == 1 && c.adds(Cancel):
		return nil
	case status.Phase == v1alpha1.PhaseSucceeded:
		return late("it takes only " + v1alpha1.AnnotationVerify + "; for anything else, create a new lane")
	case status.Phase == v1alpha1.PhasePublishing && status.Until == v1alpha1.UntilMerged:
		// Such a lane goes on after a push or a success, and can take either back.
		if status.Run != nil && status.Run.Step == v1alpha1.StepMerge {
			return errors.New("too late: the pull request is being merged; if it stays open, try again")
		}
	case status.Phase == v1alpha1.PhasePublishing && podless && c.adds(Cancel):
		return late("it cannot be cancelled as it is; its pod does not exist yet, so set spec.suspend first, and cancel once it is back in Reviewing")
	case status.Phase == v1alpha1.PhasePublishing, status.Phase.Final():
		return late("it takes no more decisions or changes; create a new lane")
	}
	return nil
}

// amends reports whether a change of the spec needs the verb amend. Until an
// agent has run, the context is still its author's to adjust.
func (c Change) amends() bool {
	onlyContext := slices.Equal(c.Fields, []string{"context"}) && c.Old.Status.Phase == v1alpha1.PhasePending
	return started(c.Old) && !onlyContext
}

// pinnedFields say what a lane starts from.
var pinnedFields = []string{"repository", "ref", "head", "dependsOn"}

func (c Change) checkPinned() error {
	if !started(c.Old) {
		return nil
	}
	var errs []error
	for _, name := range c.Fields {
		if slices.Contains(pinnedFields, name) {
			errs = append(errs, fmt.Errorf("spec.%s cannot change once the lane has started: create a new lane", name))
		}
	}
	// Adding or removing the brief can change the mode, too.
	if from, to := c.Old.Spec.EffectiveMode(), c.New.Spec.EffectiveMode(); from != to {
		errs = append(errs, fmt.Errorf("spec.mode cannot change once the lane has started, and this would turn %s into %s: create a new lane", from, to))
	}
	return errors.Join(errs...)
}

func (c Change) adds(kind Kind) bool {
	return slices.ContainsFunc(c.Added, func(e Entry) bool { return e.Kind == kind })
}

// Reminders are for the author of a write that was admitted.
func (c Change) Reminders() []string {
	if !c.adds(Bypass) {
		return nil
	}
	return []string{"a bypassed check has proven nothing: verify afterwards by giving " + v1alpha1.AnnotationVerify +
		" a new value, which also works once the lane has succeeded"}
}

func (c Change) checkEntry(e Entry) error {
	current := c.Old.Status.Revision
	verifyOnly := c.Old.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly
	rejects := func(other Entry) bool { return other.Kind == Reject && other.Subject == e.Subject }
	switch {
	case e.Kind != Amend && len(c.Fields) > 0:
		return errors.New("a decision cannot share a write with a change of the spec: make the change first")
	case e.Kind == Rebase && verifyOnly:
		return errors.New("a VerifyOnly lane judges spec.head as it is: rebase that branch yourself, and create a new lane")
	case e.Kind == Rebase && c.Old.Status.BaseCommit == "":
		return errors.New("the lane has no base to move from yet: it pins one when it starts, as status.baseCommit")
	case e.Kind == Retry && verifyOnly && c.Old.Status.Phase != v1alpha1.PhaseBlocked:
		return errors.New("a VerifyOnly lane has no agent, so it takes a retry only while it is Blocked: to run its checks again, use " + v1alpha1.AnnotationVerify)
	case !e.Kind.NamesRevision():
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
		case e.Kind == Retry && !e.Resumes && c.Ledger.Renewals() > terms.Retries():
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
	return refusal.Cause{Type: refusal.Other, Field: text.Line(e.Source(), 128), Message: err.Error()}
}

// Permission is an RBAC verb on a named resource of Lanekeeper's API group, in the lane's workspace.
type Permission struct {
	// For names the part of the write that needs it.
	For                  string
	Verb, Resource, Name string
}

// Refuse gives a reason against the part of the write that needs the permission.
func (p Permission) Refuse(why string) error {
	return refusal.Cause{Type: refusal.Other, Field: p.For, Message: why}
}

// Needs lists what the user must be allowed to do. Reaching admission proves too
// little, because reviewers may patch any lane.
func (c Change) Needs() []Permission {
	var needs []Permission
	if len(c.Fields) > 0 && !c.amends() {
		needs = append(needs, Permission{For: "spec", Verb: "update", Resource: "agentlanes", Name: c.Old.Name})
	}
	for _, e := range c.Added {
		p := Permission{For: e.Source(), Verb: "update", Resource: "agentlanes", Name: c.Old.Name}
		switch e.Kind {
		case SignOff, Reject:
			p.Verb, p.Resource, p.Name = "signoff", "reviewers", e.Subject
		case Bypass:
			p.Verb, p.Resource, p.Name = "bypass", "checks", e.Subject
		case Amend:
			p.Verb = "amend"
		case Verify, Retry, Rebase, Cancel, Request, Withdraw:
		}
		needs = append(needs, p)
	}
	return needs
}
