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

// check spells out one of the contract's checks, with a definition that covers
// all that its result depends on, besides the files.
func (d *decider) check(c v1alpha1.Check) protocol.Check {
	check := protocol.Check{Name: c.Name, Command: d.command(c.Command, c.Timeout)}
	if len(c.Inputs) > 0 {
		check.Inputs = v1alpha1.Strings(slices.Concat(c.Inputs, c.DefinedBy))
	}
	spec := d.terms.Contract.Spec
	check.Definition = digest.JSON(struct {
		Version int
		Check   protocol.Check
		Setup   *protocol.Command
		Image   string
		Limits  v1alpha1.Quantities
	}{inputsVersion, check, d.setup(), spec.Image, spec.Sandbox.Resources.Limits})
	return check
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
