package gate

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const inputsVersion = contract.InputsVersion

// policyDefinition covers all that a policy verdict depends on, besides the revision.
func (d *decider) policyDefinition() string {
	return digest.JSON(struct {
		Version   int
		Rules     policy.Rules
		Scope     []v1alpha1.Glob `json:",omitempty"`
		Selection protocol.Selection
	}{inputsVersion, d.terms.Rules(), d.Lane.Spec.Scope, d.selection()})
}

// selection adds to the contract's what the plan asks for.
func (d *decider) selection() protocol.Selection {
	selection := d.terms.Selection(d.Lane.Spec)
	if plan := d.status.Plan; plan != nil {
		selection.Planned.Scenarios = []string{string(plan.Scenario)}
		for _, name := range plan.Evidence {
			if role, ok := strings.CutPrefix(name, signOffPrefix); ok {
				selection.Planned.Reviewers = append(selection.Planned.Reviewers, role)
			} else {
				selection.Planned.Checks = append(selection.Planned.Checks, name)
			}
		}
	}
	return selection
}

// scans are the built-in checks. They follow the contract's.
func (d *decider) scans() []protocol.Check {
	var account v1alpha1.Digest
	if d.books.Account != nil {
		account = d.books.Account.Digest
	}
	define := func(name string, parts ...string) protocol.Check {
		return protocol.Check{Name: name, Definition: digest.JSON(struct {
			Version int
			Scan    protocol.Scan
			Parts   []string
		}{inputsVersion, d.terms.Scan(), append(parts, name)})}
	}
	return []protocol.Check{
		define(protocol.SecurityCheck),
		define(protocol.ReportCheck, string(account), d.commitMessage(), string(d.mode())),
	}
}

// withNeeded adds to some checks' names those of the checks whose output they may need.
func withNeeded(checks []protocol.Check, names ...string) []string {
	for _, check := range slices.Backward(checks) {
		if slices.Contains(names, check.Name) {
			names = append(names, check.After...)
		}
	}
	return names
}
