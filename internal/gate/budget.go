package gate

import (
	"fmt"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// exhausted finds the budget that keeps the agent from running again.
func (d *decider) exhausted() *wait {
	if d.status.Phase == v1alpha1.PhasePlanning {
		return d.lacking(d.books.Plans, 1)
	}
	return d.lacking(d.books.EndedAttempts-d.books.RenewedAtAttempts, 1)
}

// exhaustedFor finds the budget that has no share left for each of some reviewers. They take no attempt.
func (d *decider) exhaustedFor(reviewers int) *wait { return d.lacking(0, reviewers) }

func (d *decider) lacking(attempts int32, runs int) *wait {
	budget, left := d.terms.Contract.Spec.Budget, d.allowance(runs)
	for _, b := range []struct {
		spent                bool
		reason, field, limit string
	}{
		{attempts >= d.terms.Attempts(), "AttemptsExhausted", "attempts", text.Count(int(d.terms.Attempts()), "attempt")},
		{d.timeLeft() <= 0, "TimeExhausted", "timeout", d.terms.Timeout().String()},
		{left.Requests <= 0, "RequestsExhausted", "requests", fmt.Sprint(d.terms.Requests(), " requests")},
		{budget.Tokens > 0 && left.Tokens <= 0, "TokensExhausted", "tokens", fmt.Sprint(budget.Tokens, " tokens")},
		{budget.Cost != "" && left.CostMicros <= 0, "CostExhausted", "cost", string(budget.Cost) + " in cost"},
	} {
		if !b.spent {
			continue
		}
		cause := ""
		if what := d.whatFailed(); what != "" {
			cause = ", and " + what
		}
		if setback := d.setback(); setback != nil {
			cause += " (in the last run, " + setback.Message + ")"
		}
		return &wait{b.reason, "a retry: budget." + b.field + " is used up",
			fmt.Sprintf("the budget of %s is used up%s: raise budget.%s, or %s", b.limit, cause, b.field, d.howToRetry())}
	}
	return nil
}

// spent is the usage since the budget was last renewed.
func (d *decider) spent() v1alpha1.Usage { return d.status.Usage.Plus(-1, d.books.RenewedAtUsage) }

func (d *decider) timeLeft() time.Duration {
	return d.terms.Timeout() - time.Duration(d.spent().Seconds)*time.Second
}

// allowance is what each of so many runs may ask of the model.
func (d *decider) allowance(runs int) protocol.Allowance {
	budget, spent, n := d.terms.Contract.Spec.Budget, d.spent(), int64(runs)
	left := protocol.Allowance{Requests: (d.terms.Requests() - spent.Requests) / n}
	if budget.Tokens > 0 {
		left.Tokens = (budget.Tokens - spent.InputTokens - spent.OutputTokens) / n
	}
	if budget.Cost != "" {
		left.CostMicros = (budget.Cost.Micros() - spent.Cost.Micros()) / n
	}
	return left
}
