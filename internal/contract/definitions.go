package contract

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// A definition is a digest of all that a result depends on, besides the files.
// Evidence records the one that it was made under, and counts only while that is the present one.

// PolicyDefinition covers the rules, the scope, and all that selects checks and reviewers.
func (t Terms) PolicyDefinition(lane v1alpha1.LaneSpec, plan *v1alpha1.Plan) string {
	return digest.JSON(struct {
		Version   int
		Rules     frozen.Rules
		Scope     []string `json:",omitempty"`
		Selection frozen.Selection
	}{InputsVersion, frozen.As[frozen.Rules](t.Rules()), v1alpha1.Strings(lane.Scope), frozen.As[frozen.Selection](t.SelectionWith(lane, plan))})
}

// SelectionWith adds to the contract's selection what a plan asks for. The plan may be nil.
func (t Terms) SelectionWith(lane v1alpha1.LaneSpec, plan *v1alpha1.Plan) protocol.Selection {
	selection := t.Selection(lane)
	if plan == nil {
		return selection
	}
	selection.Planned.Scenarios = []string{string(plan.Scenario)}
	for _, name := range plan.Evidence {
		if role, ok := strings.CutPrefix(name, "signoff/"); ok {
			selection.Planned.Reviewers = append(selection.Planned.Reviewers, role)
		} else {
			selection.Planned.Checks = append(selection.Planned.Checks, name)
		}
	}
	return selection
}

// Scans returns the built-in checks. account is the digest of the agent's report and commit message.
func (t Terms) Scans(lane v1alpha1.LaneSpec, account v1alpha1.Digest) (security, report protocol.ResolvedCheck) {
	define := func(name string, parts ...string) protocol.ResolvedCheck {
		return protocol.ResolvedCheck{Name: name, Definition: digest.JSON(struct {
			Version int
			Scan    frozen.Scan
			Parts   []string
		}{InputsVersion, frozen.As[frozen.Scan](t.Scan()), append(parts, name)})}
	}
	return define(protocol.SecurityCheck), define(protocol.ReportCheck, account, text.CommitMessage(lane.Brief), string(lane.EffectiveMode()))
}

// RegressionDefinition covers a regression test's run on the base, given the check's own definition.
func RegressionDefinition(check v1alpha1.Check, definition string) string {
	return digest.JSON(append(v1alpha1.Strings(check.FailsOnBaseWith), definition))
}

// TrialDefinition covers another trial of a check: its name, the check's definition, and what decides its files.
func TrialDefinition(trial, definition, files string) string {
	return digest.JSON([]string{trial, definition, files})
}

// PlanRule is nil unless the lane's scenario asks for a plan.
func (t Terms) PlanRule(lane v1alpha1.LaneSpec) *v1alpha1.PlanRule {
	if scenario, _ := t.Scenario(lane.Scenario); lane.EffectiveMode() == v1alpha1.ModeChange {
		return scenario.Plan
	}
	return nil
}

// PlanDefinition covers the request that a plan is made for.
func PlanDefinition(lane v1alpha1.LaneSpec, base string) string {
	return digest.JSON([][]string{{base, lane.Brief, string(lane.Scenario)}, lane.Acceptance, v1alpha1.Strings(lane.Scope)})
}

// MemberDefinition covers who of the committee is asked, and what. The lane's amendments
// count only for a member that signs off, since each voids a sign-off.
func (t Terms) MemberDefinition(lane v1alpha1.LaneSpec, m v1alpha1.Member, amendments int) v1alpha1.Digest {
	if m.SignsOffAs == "" {
		amendments = 0
	}
	return digest.JSON(struct {
		Version, Amendments int
		Member              frozen.Member
		Agent               frozen.Agent
		Threshold           int32
		Request             []string
		Env                 []string `json:",omitempty"`
	}{
		InputsVersion, amendments, frozen.As[frozen.Member](m), frozen.As[frozen.Agent](t.ForMember(m.Name).Agent),
		t.Committee().Threshold, append([]string{lane.Brief}, lane.Acceptance...), t.Env(nil),
	})
}
