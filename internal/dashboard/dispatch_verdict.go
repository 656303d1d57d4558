package dashboard

import (
	"net/http"

	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
)

// verdict is what came of asking admission. The zero value is none yet.
type verdict struct {
	Admitted bool
	Refusals []reason
	Warnings []string
	// Problem is set if nothing was judged.
	Problem *problem
}

// reason is one of admission's. Only that of a policy has a rule.
type reason struct{ Rule, Reason string }

func verdictOf(warnings []string, err error) verdict {
	v := verdict{Admitted: err == nil, Warnings: warnings}
	causes := refusal.Of(err)
	if err != nil && causes == nil {
		v.Problem = problemOf(err)
	}
	for _, c := range causes {
		if c.Type == refusal.PolicyDenied {
			v.Refusals = append(v.Refusals, reason{c.Field, c.Message})
			continue
		}
		for _, line := range entries(c.Error()) {
			v.Refusals = append(v.Refusals, reason{Reason: line})
		}
	}
	return v
}

func (v verdict) status() int {
	switch {
	case v.Problem != nil:
		return v.Problem.Status
	case len(v.Refusals) > 0:
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}
