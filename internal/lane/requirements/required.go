package requirements

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Requirement is one thing to prove.
type Requirement struct {
	Name string
	// Type says what can prove it: a run in one of our pods, another system, a committee or a person.
	Type v1alpha1.EvidenceType
	// Definition is a digest of what the contracts say about it. A run under another proves nothing.
	Definition string
	// Check is the contract's check that it comes from, if any. A bypass names that.
	Check string
	// Compared is set if a trial is to be compared with it. Its Evidence must then list the tests that ran.
	Compared bool
	// Skipped is set if it does not apply to this change, and Why gives the reason either way.
	Skipped bool
	Why     string
}

// SignOffPrefix is followed by a role, in the name of a requirement.
const SignOffPrefix = "signoff/"

const (
	unjudged       = "depends on the change, which policy has yet to judge"
	neverPublished = "this lane is never published"
)

// Required lists what a change must prove, in order. Only the verify pod sees the change,
// so its Evidence for policy says which checks and roles apply. Without that, all of them do.
func Required(c Case, policy *v1alpha1.EvidenceSpec) []Requirement {
	mode := c.Lane.Spec.EffectiveMode()
	publishes := mode == v1alpha1.ModeChange || mode == v1alpha1.ModeVerifyOnly
	skipIf := func(skipped bool, why string, r Requirement) Requirement {
		if skipped {
			r.Skipped, r.Why = true, why
		}
		return r
	}

	list := slices.Concat([]Requirement{policyOf(c)}, checks(c, policy))
	if bounds := c.Terms.CoverageBounds(); len(bounds) > 0 {
		why := "policy requires testCoverageDelta " + strings.Join(slices.Compact(slices.Sorted(slices.Values(bounds))), " and ")
		list = append(list, Requirement{Name: protocol.CoverageCheck, Type: v1alpha1.EvidenceCoverage, Why: why})
	}
	security, report := c.Terms.Scans(c.Lane.Spec, c.Revision.Account)
	list = append(list,
		skipIf(!publishes, neverPublished,
			Requirement{Name: security.Name, Type: v1alpha1.EvidenceCheck, Definition: security.Definition, Why: "the added lines of every change are scanned"}),
		skipIf(mode == v1alpha1.ModeVerifyOnly, "this lane runs no agent",
			Requirement{Name: report.Name, Type: v1alpha1.EvidenceReport, Definition: report.Definition, Why: "the agent's report and the commit message are scanned"}))
	if committee := c.Terms.Committee(); len(committee.Members) > 0 {
		why := fmt.Sprintf("%d of %s must give a score of %d or more", committee.Quorum, text.Count(len(committee.Members), "reviewer agent"), committee.Threshold)
		list = append(list, skipIf(!publishes, neverPublished, Requirement{Name: protocol.CommitteeCheck, Type: v1alpha1.EvidenceReview, Why: why}))
	}
	for _, role := range c.Terms.Roles() {
		list = append(list, skipIf(policy != nil && !publishes, neverPublished, signOff(role, policy, c.Revision.Objectors)))
	}
	return list
}

func policyOf(c Case) Requirement {
	definition := c.Terms.PolicyDefinition(c.Lane.Spec, c.Revision.Plan)
	return Requirement{Name: protocol.PolicyCheck, Type: v1alpha1.EvidencePolicy, Definition: definition, Why: "policy applies to every change"}
}

// checks lists the contract's checks, each followed by its trials.
func checks(c Case, policy *v1alpha1.EvidenceSpec) (list []Requirement) {
	commands := c.Terms.Commands()
	for _, check := range c.Terms.Contract.Spec.Checks {
		r := Requirement{Name: check.Name, Type: v1alpha1.EvidenceExternal, Check: check.Name, Why: unjudged}
		if policy != nil {
			// A check that policy's Evidence does not mention applies.
			if i := slices.IndexFunc(policy.Choices, func(choice v1alpha1.Choice) bool { return choice.Check == check.Name }); i >= 0 {
				r.Skipped, r.Why = !policy.Choices[i].Applies, policy.Choices[i].Why
			}
		}
		if check.External {
			list = append(list, r)
			continue
		}
		r.Type, r.Definition = v1alpha1.EvidenceCheck, protocol.Named(commands, check.Name).Definition
		if check.HeldOut != nil {
			r.Definition = contract.TrialDefinition(r.Name, r.Definition, c.Terms.Checkout().Definition+protocol.HeldOutOf(c.Revision.HeldOut, r.Name).Tree)
		}
		list = append(list, withTrials(c, check, r, policy)...)
	}
	return list
}

// withTrials lists a check and its further runs. A regression test must also fail on the base. The others are
// called for by the Evidence of policy or of the check itself, and find out whether the change has moved the bar.
func withTrials(c Case, check v1alpha1.Check, r Requirement, policy *v1alpha1.EvidenceSpec) []Requirement {
	list := []Requirement{r}
	if trial := r; len(check.FailsOnBaseWith) > 0 {
		trial.Name, trial.Definition = r.Name+protocol.OnBaseSuffix, contract.RegressionDefinition(check, r.Definition)
		list = append(list, trial)
	}
	calledFor := c.Revision.Reserved.Where() // until policy has been judged again, those that were listed stay
	if policy != nil {
		calledFor = slices.Concat(policy.Trials, c.lastOf(r.Name).Trials)
	}
	for _, kind := range []struct{ suffix, why string }{
		{protocol.BaseTestsSuffix, "the change touches existing tests, so the check runs with the base's too"},
		{protocol.SameTestsSuffix, "the change may keep tests from running, so the check runs on the base too"},
	} {
		if name := r.Name + kind.suffix; !r.Skipped && slices.Contains(calledFor, name) {
			list[0].Compared = policy != nil
			list = append(list, Requirement{Name: name, Type: r.Type, Check: r.Check, Why: kind.why, Definition: contract.TrialDefinition(name, r.Definition, policyOf(c).Definition)})
		}
	}
	return list
}

func signOff(role string, policy *v1alpha1.EvidenceSpec, objectors []string) Requirement {
	r := Requirement{Name: SignOffPrefix + role, Type: v1alpha1.EvidenceSignOff, Why: unjudged}
	if policy == nil {
		return r
	}
	switch i := slices.IndexFunc(policy.Reviews, func(review v1alpha1.Review) bool { return review.Role == role }); {
	case i >= 0:
		r.Why = policy.Reviews[i].Why
	case slices.Contains(objectors, role):
		r.Why = "this role rejected an earlier revision"
	default:
		r.Skipped, r.Why = true, "no rule, scenario, escalation or safeguard asks for this role on this change"
	}
	return r
}

// requiredOfPlan lists what a plan must prove before the agent may change anything.
func requiredOfPlan(c Case) []Requirement {
	definition := contract.PlanDefinition(c.Lane.Spec, c.Revision.Base)
	list := []Requirement{{Name: protocol.PlanCheck, Type: v1alpha1.EvidencePlan, Definition: definition, Why: "the lane's scenario asks for a plan"}}
	rule := c.Terms.PlanRule(c.Lane.Spec)
	for _, role := range c.Terms.Roles() {
		skipped := rule == nil || role != string(rule.Reviewer)
		list = append(list, Requirement{Name: SignOffPrefix + role, Type: v1alpha1.EvidenceSignOff, Skipped: skipped, Why: "the lane's scenario asks this role to sign off the plan"})
	}
	return list
}
