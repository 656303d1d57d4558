package gate

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// inputsVersion rises when a digest comes to cover something else. Evidence of
// an older version is then stale, and lanes in flight verify again.
const inputsVersion = 1

// policyDefinition covers all that a policy verdict depends on, besides the revision.
func (d *decider) policyDefinition() string {
	return digest.JSON(struct {
		Version int
		Rules   policy.Rules
		Scope   []v1alpha1.Glob `json:",omitempty"`
	}{inputsVersion, d.terms.Rules(), d.Lane.Spec.Scope})
}

// checks spells out the contract's checks, each with a definition that covers
// all that its result depends on, besides the files.
func (d *decider) checks() []protocol.Check {
	spec := d.terms.Contract.Spec
	var checks []protocol.Check
	for _, c := range spec.Checks {
		check := protocol.Check{Name: c.Name, Command: d.command(c.Command, c.Timeout)}
		wholeTree, inputs := len(c.Inputs) == 0, v1alpha1.Strings(slices.Concat(c.Inputs, c.DefinedBy))
		var needed []string
		for i, earlier := range checks {
			if slices.Contains(c.Needs, earlier.Name) {
				needed, inputs = append(needed, earlier.Definition), append(inputs, earlier.Inputs...)
				wholeTree = wholeTree || len(earlier.Inputs) == 0
			} else if len(spec.Checks[i].Inputs) > 0 {
				continue
			}
			check.After = append(check.After, earlier.Name)
		}
		if !wholeTree {
			check.Inputs = slices.Compact(slices.Sorted(slices.Values(inputs)))
		}
		check.Definition = digest.JSON(struct {
			Version        int
			Name, Image    string
			Command        protocol.Command
			Setup          *protocol.Command
			Inputs, Needed []string
			Limits         v1alpha1.Quantities
		}{inputsVersion, c.Name, spec.Image, check.Command, d.setup(), check.Inputs, needed, spec.Sandbox.Resources.Limits})
		checks = append(checks, check)
	}
	return checks
}

func (d *decider) setup() *protocol.Command {
	setup := d.terms.Contract.Spec.Setup
	if setup == nil {
		return nil
	}
	return new(d.command(setup.Command, setup.Timeout))
}

func (d *decider) command(args v1alpha1.Command, timeout *metav1.Duration) protocol.Command {
	if timeout == nil {
		return protocol.Command{Args: args, Timeout: d.terms.CommandTimeout()}
	}
	return protocol.Command{Args: args, Timeout: timeout.Duration}
}
