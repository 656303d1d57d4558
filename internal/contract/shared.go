package contract

import "github.com/lanekeeper/lanekeeper/internal/policy"

// MarkedRules is Rules with those of the whole cluster marked as shared. The
// mark changes only what is warned of, so it is no part of the policy's definition.
func (t Terms) MarkedRules() policy.Rules {
	var all policy.Rules
	for _, c := range t.Applied {
		rules, shared := Rules(c), c.Namespace != t.Contract.Namespace
		for _, rule := range rules.Forbid {
			rule.Shared = shared
			all.Forbid = append(all.Forbid, rule)
		}
		for _, rule := range rules.Require {
			rule.Shared = shared
			all.Require = append(all.Require, rule)
		}
	}
	return all
}
