package gate

import (
	"cmp"
	"slices"
	"strings"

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

// commands spells out the checks that run in our pods, each with a definition
// that covers all that its result depends on, besides the files.
func (d *decider) commands() []protocol.Check {
	spec := d.terms.Contract.Spec
	var (
		checks     []protocol.Check
		undeclared []string // checks that declare no inputs
	)
	for _, c := range spec.Checks {
		if c.External {
			continue
		}
		check := protocol.Check{
			Name:     c.Name,
			Command:  d.command(c.Command, c.Timeout),
			Image:    cmp.Or(c.Image, spec.Image),
			Services: services(c.Services),
			JUnit:    v1alpha1.Strings(c.Reports.JUnit),
			Coverage: c.Reports.Coverage,
		}
		wholeTree, inputs := len(c.Inputs) == 0, v1alpha1.Strings(slices.Concat(c.Inputs, c.DefinedBy))
		var needed, after []string
		for _, earlier := range checks {
			needs := slices.Contains(c.Needs, earlier.Name)
			if needs {
				needed, inputs = append(needed, earlier.Definition), append(inputs, earlier.Inputs...)
				wholeTree = wholeTree || len(earlier.Inputs) == 0
			}
			if needs || slices.Contains(undeclared, earlier.Name) {
				after = append(after, earlier.Name)
			}
		}
		if !wholeTree {
			check.Inputs = slices.Compact(slices.Sorted(slices.Values(inputs)))
		}
		check.Definition = digest.JSON(struct {
			Version    int
			Check      protocol.Check
			Setup      *protocol.Command
			SetupImage string
			Needed     []string
			Limits     v1alpha1.Quantities
		}{inputsVersion, check, d.setup(), spec.Image, needed, spec.Sandbox.Resources.Limits})
		check.After = after
		if checks = append(checks, check); len(c.Inputs) == 0 {
			undeclared = append(undeclared, c.Name)
		}
	}
	return checks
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

func services(list []v1alpha1.Service) []protocol.Service {
	var out []protocol.Service
	for _, s := range list {
		service := protocol.Service{Name: s.Name, Image: s.Image, Command: s.Command, Port: s.Port, RunAsUser: s.RunAsUser}
		for _, v := range s.Env {
			service.Env = append(service.Env, v.Name+"="+v.Value)
		}
		out = append(out, service)
	}
	return out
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
