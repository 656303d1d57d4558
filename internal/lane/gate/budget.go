package gate

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/requirements"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// exhausted returns the action for a step whose runs the budget cannot pay for, or nil.
func exhausted(l *state.Lane, step *steps.Step, runs int) *action {
	if step.Agents == nil {
		return nil
	}
	var attempts int32 // a reviewer takes none
	if l.Stage == state.Planning {
		attempts = l.Plans
	} else if step.Name.RunsAgent() {
		attempts = l.EndedAttempts - l.Status.Renewal.Attempts
	}
	budget, left := l.Terms.Contract.Spec.Budget, l.Allowance(runs)
	for _, b := range []struct {
		spent                bool
		reason, field, limit string
	}{
		{attempts >= l.Terms.Attempts(), reason.AttemptsExhausted, "attempts", text.Count(int(l.Terms.Attempts()), "attempt")},
		{l.TimeLeft() <= 0, reason.TimeExhausted, "timeout", l.Terms.Timeout().String()},
		{left.Requests <= 0, reason.RequestsExhausted, "requests", fmt.Sprint(l.Terms.Requests(), " requests")},
		{budget.Tokens > 0 && left.Tokens <= 0, reason.TokensExhausted, "tokens", fmt.Sprint(budget.Tokens, " tokens")},
		{budget.Cost != "" && left.CostMicros <= 0, reason.CostExhausted, "cost", string(budget.Cost) + " in cost"},
	} {
		if !b.spent {
			continue
		}
		cause := ""
		if what := whatFailed(l); what != "" {
			cause = ", and " + what
		}
		if setback := steps.Setback(l); setback != nil {
			cause += " (in the last run, " + setback.Message + ")"
		}
		return new(untilRetry(l, b.reason, "a retry: budget."+b.field+" is used up",
			fmt.Sprintf("the budget of %s is used up%s: raise budget.%s, or ", b.limit, cause, b.field)))
	}
	return nil
}

// retryEffect does not count a retry after an obstacle that spent nothing, such as a
// wrong password. That retry renews nothing, so the budget still bounds the lane.
func retryEffect(l *state.Lane) v1alpha1.RetryEffect {
	switch {
	case restored(l), l.Obstacle != nil && !l.Obstacle.Spent, l.Pull.Trouble != nil:
		return v1alpha1.RetryResumes
	case l.Ledger.Renewals() >= l.Terms.Retries():
		return v1alpha1.RetryRefused
	}
	return v1alpha1.RetryRenews
}

func howToRetry(l *state.Lane) string {
	if retryEffect(l) == v1alpha1.RetryRefused {
		return "raise budget.retries and annotate the lane with " + v1alpha1.AnnotationRetry
	}
	return "annotate the lane with " + v1alpha1.AnnotationRetry
}

// whatFailed puts the failed requirements in a clause. It is empty if there are none.
func whatFailed(l *state.Lane, tests ...requirements.Test) string {
	switch names := l.Requirements().Where(append(tests, requirements.Failed)...); {
	case len(names) == 0:
		return ""
	case failedForNoChange(l):
		return "nothing changed"
	default:
		return strings.Join(names, ", ") + " failed"
	}
}

func failedForNoChange(l *state.Lane) bool {
	return requirements.Failed(l.Requirements().Named(protocol.PolicyCheck)) && l.Empty()
}
