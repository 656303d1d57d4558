package dashboard

import (
	"net/http"
	"strings"

	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// verdict is what came of asking admission. The zero value is none yet.
type verdict struct {
	Admitted bool
	Refusals []refusal
	Warnings []string
	// Problem is set if nothing was judged.
	Problem *problem
}

// refusal is one of admission's reasons. Only that of a policy has a rule.
type refusal struct{ Rule, Reason string }

func verdictOf(warnings []string, err error) verdict {
	v := verdict{Admitted: err == nil, Warnings: warnings}
	reasons, refused := laneclient.Refusal(err)
	if err != nil && !refused {
		v.Problem = problemOf(err)
	}
	for _, line := range entries(reasons) {
		r := refusal{Reason: line}
		if rest, ok := strings.CutPrefix(line, "POLICY_DENIED rule "); ok {
			r.Rule, r.Reason, _ = strings.Cut(rest, ": ")
		}
		v.Refusals = append(v.Refusals, r)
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
