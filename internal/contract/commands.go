package contract

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// InputsVersion rises when a digest comes to cover something else. Evidence of
// an older version is then stale, and lanes in flight verify again.
const InputsVersion = 1

// Commands spells out the checks that run in our pods, each with a definition
// that covers all that its result depends on, besides the files.
func (t Terms) Commands() []protocol.ResolvedCheck {
	spec := t.Contract.Spec
	var (
		checks     []protocol.ResolvedCheck
		undeclared []string // checks that declare no inputs
	)
	for _, c := range spec.Checks {
		if c.External {
			continue
		}
		check := protocol.ResolvedCheck{
			Name:     c.Name,
			Command:  t.command(c.Command, c.Timeout, c.Env),
			Image:    cmp.Or(c.Image, spec.Image),
			Services: services(c.Services),
			JUnit:    v1alpha1.Strings(c.Reports.JUnit),
			Coverage: c.Reports.Coverage,
		}
		wholeTree, inputs := len(c.Inputs) == 0, append(v1alpha1.Strings(c.Inputs), wholeFiles(c.DefinedBy)...)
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
			Check      frozen.Check
			Setup      *frozen.Command
			SetupImage string
			Needed     []string
			Limits     frozen.Limits
			Checkout   frozen.Checkout `json:",omitzero"`
		}{
			InputsVersion, frozen.As[frozen.Check](check), frozen.As[*frozen.Command](t.Setup()), spec.Image, needed,
			frozen.As[frozen.Limits](spec.Sandbox.Resources.Limits), frozen.As[frozen.Checkout](spec.Checkout),
		})
		check.After = after
		if checks = append(checks, check); len(c.Inputs) == 0 && c.HeldOut == nil {
			undeclared = append(undeclared, c.Name)
		}
	}
	return checks
}

// Setup is nil for a contract that has none.
func (t Terms) Setup() *protocol.ResolvedCommand {
	if setup := t.Contract.Spec.Setup; setup != nil {
		return new(t.command(setup.Command, setup.Timeout, setup.Env))
	}
	return nil
}

// Env returns the contract's variables with a command's own laid over them, as NAME=VALUE.
// They are sorted, so that their order in the contract makes no Evidence stale.
func (t Terms) Env(own []v1alpha1.EnvVar) []string {
	shared := slices.DeleteFunc(slices.Clone(t.Contract.Spec.Env), func(v v1alpha1.EnvVar) bool {
		return slices.ContainsFunc(own, func(o v1alpha1.EnvVar) bool { return o.Name == v.Name })
	})
	return slices.Sorted(slices.Values(Assignments(append(shared, own...))))
}

// Assignments spells variables as NAME=VALUE.
func Assignments(env []v1alpha1.EnvVar) (list []string) {
	for _, v := range env {
		list = append(list, v.Name+"="+v.Value)
	}
	return list
}

func (t Terms) command(args v1alpha1.Command, timeout *metav1.Duration, env []v1alpha1.EnvVar) protocol.ResolvedCommand {
	timeout = cmp.Or(timeout, &metav1.Duration{Duration: t.CommandTimeout()})
	return protocol.ResolvedCommand{Args: args, Timeout: timeout.Duration, Env: t.Env(env)}
}

func services(list []v1alpha1.Service) (out []protocol.ResolvedService) {
	for _, s := range list {
		out = append(out, protocol.ResolvedService{Name: s.Name, Image: s.Image, Command: s.Command, Env: Assignments(s.Env), Port: s.Port, RunAsUser: s.RunAsUser})
	}
	return out
}
