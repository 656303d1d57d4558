// Package contract works out which contracts apply to a lane, and what they say together.
package contract

import (
	"cmp"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// Defaults for what a contract leaves out. They are applied on reading, so a
// stored contract stays as its owner wrote it.
const (
	defaultAttempts       = 3
	defaultRequests       = 1000
	defaultStopRefusals   = 3
	defaultRetries        = 3
	defaultTimeout        = time.Hour
	defaultCommandTimeout = 15 * time.Minute
)

// Terms is everything that binds one lane.
type Terms struct {
	// Contract lists the lane's repository.
	Contract *v1alpha1.BackpressureContract
	// Applied holds Contract and every policy-only contract in force, by name.
	Applied    []*v1alpha1.BackpressureContract
	Repository v1alpha1.Repository
	Agent      v1alpha1.Agent
}

// Name identifies a contract across workspaces.
func Name(c *v1alpha1.BackpressureContract) string { return c.Namespace + "/" + c.Name }

// Rules adds up the policies of some contracts.
func Rules(contracts ...*v1alpha1.BackpressureContract) policy.Rules {
	var rules policy.Rules
	for _, c := range contracts {
		prefix := ""
		if c.Name != "" {
			prefix = c.Name + "/"
		}
		for i, f := range c.Spec.Policy.Forbid {
			rules.Forbid = append(rules.Forbid, policy.Forbid{
				Name:         prefix + cmp.Or(f.Name, fmt.Sprintf("forbid[%d]", i)),
				Paths:        v1alpha1.Strings(f.Paths),
				Dependencies: v1alpha1.Strings(f.Dependencies),
				Reason:       f.Reason,
			})
		}
		for i, r := range c.Spec.Policy.Require {
			if r.Reviewer != "" {
				rules.Require = append(rules.Require, policy.Require{
					Name:     fmt.Sprintf("%srequire[%d]", prefix, i),
					Reviewer: r.Reviewer,
					OnPaths:  v1alpha1.Strings(r.OnPaths),
				})
			}
		}
		definedBy := func(what string, paths []string) {
			if len(paths) > 0 {
				rules.Require = append(rules.Require, policy.Require{
					Name: prefix + what + ".definedBy", Reviewer: safeguardReviewer(c.Spec), OnPaths: paths,
				})
			}
		}
		for _, check := range c.Spec.Checks {
			files, _ := splitDefinedBy(check.DefinedBy)
			definedBy("checks["+check.Name+"]", files)
		}
		if committee := c.Spec.Committee; committee != nil {
			for _, m := range committee.Members {
				definedBy("committee["+string(m.Name)+"]", wholeFiles(m.DefinedBy))
			}
		}
	}
	return rules
}

// Rules returns the policy in force.
func (t Terms) Rules() policy.Rules { return Rules(t.Applied...) }

// Reviewer returns the settings of a role.
func (t Terms) Reviewer(role string) v1alpha1.Reviewer {
	for _, r := range t.Contract.Spec.Reviewers {
		if r.Name == role {
			return r
		}
	}
	return v1alpha1.Reviewer{Name: role}
}

// Check finds a check by its name.
func (t Terms) Check(name string) (v1alpha1.Check, bool) {
	for _, c := range t.Contract.Spec.Checks {
		if c.Name == name {
			return c, true
		}
	}
	return v1alpha1.Check{}, false
}

// Attempts is how often the agent may run on one budget.
func (t Terms) Attempts() int32 { return cmp.Or(t.Contract.Spec.Budget.Attempts, defaultAttempts) }

// Retries is how often people may renew the budget.
func (t Terms) Retries() int { return int(ptr.Deref(t.Contract.Spec.Budget.Retries, defaultRetries)) }

// Requests is how often the model may be called on one budget.
func (t Terms) Requests() int64 { return cmp.Or(t.Contract.Spec.Budget.Requests, defaultRequests) }

// StopRefusals is how often the agent's "done" may be refused in one attempt.
func (t Terms) StopRefusals() int { return int(ptr.Deref(t.Agent.StopRefusals, defaultStopRefusals)) }

// Timeout is the running time of one budget.
func (t Terms) Timeout() time.Duration {
	return cmp.Or(t.Contract.Spec.Budget.Timeout, &metav1.Duration{Duration: defaultTimeout}).Duration
}

// CommandTimeout is how long setup or a check may run when it sets no timeout.
func (t Terms) CommandTimeout() time.Duration { return min(defaultCommandTimeout, t.Timeout()) }

// Digest changes whenever one of the contracts does. It has no frozen type, because it must cover
// every field and proves nothing: if it moves, a blocked lane only tries again.
func (t Terms) Digest() v1alpha1.Digest {
	var specs []v1alpha1.ContractSpec
	for _, c := range t.Applied {
		specs = append(specs, c.Spec)
	}
	return digest.JSON(specs)
}

// Version names the text that a contract has now.
func Version(c *v1alpha1.BackpressureContract) v1alpha1.ContractVersion {
	return v1alpha1.ContractVersion{Name: Name(c), UID: c.UID, Generation: c.Generation}
}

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
