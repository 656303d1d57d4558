// Package answer reads the data in what an agent answers: a plan, or a reviewer's verdict.
package answer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

var risks = []v1alpha1.Risk{v1alpha1.RiskLow, v1alpha1.RiskMedium, v1alpha1.RiskHigh}

// PlanInstructions tell the agent what to answer.
func PlanInstructions(terms contract.Terms) string {
	return "Change nothing yet. Read the code, and answer with a plan, as one JSON object in a fenced block:\n\n" +
		"- `summary`: the approach, in a few sentences\n" +
		"- `scenario`: one of " + strings.Join(scenarios(terms), ", ") + "\n" +
		"- `risk`: Low, Medium or High\n" +
		"- `scope`: a list of globs for the files that you expect to change\n" +
		"- `acceptance`: a list of what must be true of the result\n" +
		"- `evidence`: a list of what else should prove it, from " + strings.Join(evidence(terms), ", ") + "\n\n" +
		"A plan can add to what must be proven. It cannot take anything away.\n"
}

// ParsePlan takes the last fenced block of data in an answer, or else all of it. The error lists every fault.
func ParsePlan(answer string, lane v1alpha1.LaneSpec, terms contract.Terms) (*v1alpha1.Plan, error) {
	var p v1alpha1.Plan
	if err := yaml.UnmarshalStrict([]byte(lastBlock(answer, "json", "yaml")), &p); err != nil {
		return nil, fmt.Errorf("the answer holds no plan that can be read: %s", text.Line(err.Error(), 400))
	}
	if i := slices.IndexFunc(risks, func(r v1alpha1.Risk) bool { return strings.EqualFold(string(r), string(p.Risk)) }); i >= 0 {
		p.Risk = risks[i]
	}
	p.Summary = text.Head(text.Printable(p.Summary), 4096)
	for i, criterion := range p.Acceptance {
		p.Acceptance[i] = text.Line(criterion, 1024)
	}
	if err := errors.Join(faults(p, lane, terms)...); err != nil {
		return nil, err
	}
	return &p, nil
}

func faults(p v1alpha1.Plan, lane v1alpha1.LaneSpec, terms contract.Terms) (errs []error) {
	require := func(ok bool, fault string) {
		if !ok {
			errs = append(errs, errors.New(text.Line(fault, 400)))
		}
	}
	require(strings.TrimSpace(p.Summary) != "", "summary is missing")
	require(slices.Contains(scenarios(terms), string(p.Scenario)), "scenario must be one of "+strings.Join(scenarios(terms), ", "))
	require(slices.Contains(risks, p.Risk), "risk must be Low, Medium or High")
	require(len(p.Acceptance) > 0 && len(p.Acceptance) <= 32, "acceptance must list 1 to 32 criteria")
	require(len(p.Scope) > 0 && len(p.Scope) <= 64, "scope must list 1 to 64 globs")
	require(len(p.Evidence) <= 64, "evidence may list at most 64 names")
	if len(p.Scope) > 64 || len(p.Evidence) > 64 {
		return errs
	}
	for _, name := range p.Evidence {
		require(slices.Contains(evidence(terms), name), fmt.Sprintf("evidence %q is neither a check nor a role's sign-off", name))
	}

	rules, err := policy.Compile(terms.Rules())
	if err != nil {
		return append(errs, err)
	}
	allowed := glob.NewSet()
	for _, pattern := range lane.Scope {
		require(allowed.Add(string(pattern), 0) == nil, "the lane's own scope is not valid")
	}
	for _, pattern := range v1alpha1.Strings(p.Scope) {
		require(len(pattern) <= 512, "a glob in scope may have at most 512 bytes")
		denied, _ := rules.Admit(policy.Request{Scope: []string{pattern}})
		for _, violation := range denied {
			violation.File = "scope"
			require(false, violation.String())
		}
		within, _ := allowed.Overlapping(pattern) // Admit has reported a pattern that is not valid
		require(len(lane.Scope) == 0 || len(within) > 0, fmt.Sprintf("scope %q lies outside the lane's", pattern))
	}
	return errs
}

// DescribePlan puts a plan in words.
func DescribePlan(p v1alpha1.Plan) string {
	return fmt.Sprintf("A plan for a %s change of %s risk.\n\n%s\n\nScope: %s\nEvidence: %s\nAcceptance:\n- %s",
		p.Scenario, strings.ToLower(string(p.Risk)), p.Summary, strings.Join(v1alpha1.Strings(p.Scope), ", "),
		strings.Join(p.Evidence, ", "), strings.Join(p.Acceptance, "\n- "))
}

func scenarios(terms contract.Terms) (names []string) {
	for _, s := range terms.Contract.Spec.Scenarios {
		names = append(names, s.Name)
	}
	return names
}

func evidence(terms contract.Terms) (names []string) {
	for _, c := range terms.Contract.Spec.Checks {
		names = append(names, c.Name)
	}
	for _, role := range terms.Roles() {
		names = append(names, "signoff/"+role)
	}
	return names
}
