package webhooks

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

func (a admitter) validateLane(ctx context.Context, req admission.Request) admission.Response {
	write, err := laneWrite(req)
	if err != nil || a.unjudged(write) {
		return respond(err, nil)
	}
	peers, err := a.readEarlier(ctx, req.Namespace, &write)
	if err != nil {
		return respond(err, nil)
	}
	change, err := decisions.Audit(write)
	if err != nil {
		return respond(err, nil)
	}
	refused := errors.Join(a.authorize(ctx, req, change.Needs()), change.Check(), a.continuable(ctx, req, change, peers))
	if !change.NeedsTerms() {
		return respond(refused, nil)
	}
	warnings, admitted := a.admitFromCache(ctx, req.Namespace, change)
	if !admitted {
		warnings, err = a.judgeAfresh(ctx, req.Namespace, change)
	}
	if broken := brokenRules(err); len(broken) > 0 && !ptr.Deref(req.DryRun, false) {
		a.Metrics.Record(req.Namespace, metrics.OfAdmission(broken)...)
	}
	missing, cycle := a.dependencies(ctx, req.Namespace, change)
	if refused = errors.Join(refused, err, cycle); refused == nil {
		warnings = slices.Concat(warnings, missing, change.Reminders())
	}
	return respond(refused, warnings)
}

func (a admitter) judgeAfresh(ctx context.Context, workspace string, change decisions.Change) (warnings []string, refused error) {
	contracts, pins, err := a.inForce(ctx, a.reader, workspace)
	if err != nil {
		return nil, fmt.Errorf("the lane could not be judged, so try again: %w", err)
	}
	return a.judge(change, contracts, pins)
}

// judge holds a write against the contracts.
func (a admitter) judge(change decisions.Change, contracts []v1alpha1.BackpressureContract, pins signature.Pins) (warnings []string, refused error) {
	// Resolve would repeat the address, which may hold a password.
	if address := change.New.Spec.Repository; address != "" {
		if _, err := giturl.Parse(address); err != nil {
			return nil, fmt.Errorf("spec.repository: %w", err)
		}
	}
	terms, err := contract.Resolve(change.New, contracts)
	if errors.Is(err, contract.ErrUnknownAgent) {
		return nil, err
	} else if err != nil {
		return nil, refusal.Cause{Type: refusal.NoContract, Message: err.Error()}
	}
	if err := pins.Govern(terms.Applied, contracts); err != nil {
		return nil, err
	}
	if change.Asks() {
		warnings, refused = a.admit(change.New.Spec, terms)
	}
	return warnings, errors.Join(refused, change.CheckTerms(terms))
}

// admit also finds the malformed patterns in the scope.
func (a admitter) admit(spec v1alpha1.LaneSpec, terms contract.Terms) (warnings []string, refused error) {
	compiled, err := a.cache.compile(terms)
	if err != nil {
		return nil, fmt.Errorf("the policy in force cannot be used, and its owner must correct it: %w", err)
	}
	denied, warnings := compiled.Admit(policy.Request{
		Brief:        spec.Brief,
		Issue:        ptr.Deref(spec.Context.Issue, v1alpha1.Issue{}).Text,
		Acceptance:   spec.Acceptance,
		Scope:        v1alpha1.Strings(spec.Scope),
		Dependencies: v1alpha1.Strings(spec.Dependencies),
	})
	errs := []error{unknownNames(spec, terms)}
	for _, v := range denied {
		errs = append(errs, refusal.Cause{Type: refusal.PolicyDenied, Field: v.Rule, Message: v.Explanation()})
	}
	return warnings, errors.Join(errs...)
}

// brokenRules names each rule that a refusal cites, once.
func brokenRules(err error) (rules []string) {
	for _, c := range refusal.Details(err).Causes {
		if c.Type == refusal.PolicyDenied && !slices.Contains(rules, c.Field) {
			rules = append(rules, c.Field)
		}
	}
	return rules
}
