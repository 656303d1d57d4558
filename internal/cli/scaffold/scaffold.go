// Package scaffold drafts a repository's first contract from the files in it.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
)

// Request is what the files cannot tell. Only Repository and an Agent are needed.
type Request struct {
	Repository      string
	Name, Namespace string
	Ecosystem       string
	Image           string
	GitSecret       string
	Forge           string
	Egress          []string
	Agent           Agent
	Policy          v1alpha1.Policy
}

// Draft is a first contract.
type Draft struct {
	Contract *v1alpha1.BackpressureContract
	// Found names the ecosystem and its package manager.
	Found string
	// Notes say what its owner may still have to do.
	Notes []string
}

// Missing lists the fields that a skeleton lacks. Admission refuses it until they are filled in.
func (d *Draft) Missing() (fields []string) {
	if d.Contract.Spec.Image == "" {
		fields = append(fields, "image")
	}
	if len(d.Contract.Spec.Checks) == 0 {
		fields = append(fields, "checks")
	}
	return fields
}

// New drafts the contract for a tree.
func New(tree Tree, r Request) (*Draft, error) {
	url, name, err := repository(r.Repository)
	if err != nil {
		return nil, err
	}
	name = cmp.Or(r.Name, name)
	repo, err := access(url, cmp.Or(r.GitSecret, name), r.Forge)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(validName("--name", r.Name), validName("--git-secret", r.GitSecret), validName("--model-secret", r.Agent.Secret)); err != nil {
		return nil, err
	}

	p := &project{Tree: Tree{Paths: slices.Sorted(slices.Values(tree.Paths)), Read: tree.Read}}
	t, err := detect(p, r.Ecosystem, slices.ContainsFunc(r.Policy.Require, func(rule v1alpha1.RequireRule) bool { return rule.TestCoverageDelta != "" }))
	if err != nil {
		return nil, err
	}
	agent, err := r.Agent.spec(&t, name)
	if err != nil {
		return nil, err
	}

	egress := slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.registries, r.Egress))))
	c := &v1alpha1.BackpressureContract{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: "BackpressureContract"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: r.Namespace},
		Spec: v1alpha1.ContractSpec{
			Repositories: []v1alpha1.Repository{repo},
			Image:        cmp.Or(r.Image, t.image),
			Env:          t.env,
			Agents:       []v1alpha1.Agent{agent},
			Policy:       r.Policy,
			Checks:       t.checks,
			Sandbox:      v1alpha1.Sandbox{Egress: egress},
		},
	}
	if t.setup != nil {
		c.Spec.Setup = &v1alpha1.Setup{Command: t.setup}
	}
	if agent.Model != nil {
		c.Spec.Budget.Tokens = tokenBudget
	}
	// What a skeleton's checks will read is not known.
	if len(t.readProse) < len(t.checks) {
		c.Spec.Skip = docsSkip(p, t.readProse)
	}
	if err := validate(c); err != nil {
		return nil, err
	}
	return &Draft{Contract: c, Found: t.name, Notes: append(advise(p, t, egress), contract.Warnings(c)...)}, nil
}

// validate takes a skeleton for finished.
func validate(c *v1alpha1.BackpressureContract) error {
	c = c.DeepCopy()
	c.Spec.Image = cmp.Or(c.Spec.Image, "image")
	if len(c.Spec.Checks) == 0 {
		c.Spec.Checks = []v1alpha1.Check{{Name: "test", Command: words("test")}}
	}
	if errs := contract.Validate(c, nil, nil); len(errs) > 0 { // a draft has no expression to compile
		return fmt.Errorf("the contract would be refused: %w", errs.ToAggregate())
	}
	return nil
}

// advise says what the project needs that the contract does not give it.
func advise(p *project, t toolchain, egress []string) []string {
	notes := slices.Concat(t.omitted, t.notes)
	// The repository is untrusted, so what it names opens nothing.
	for _, host := range t.mentioned {
		if !slices.Contains(egress, host) {
			notes = append(notes, fmt.Sprintf("The project downloads from %[1]s, which is closed: add --egress %[1]s, or sandbox.registries if it needs a token.", host))
		}
	}
	if p.has(".gitmodules") {
		notes = append(notes, "The project has submodules: list those that the checks need in checkout.submodules.")
	}
	if slices.ContainsFunc(p.jobs(), ciServices.MatchString) {
		notes = append(notes, "The project's CI starts services: if the tests need one, add it to the check's services.")
	}
	return notes
}

// shell runs lines until one fails. A command needs it for $HOME.
func shell(lines ...string) v1alpha1.Command {
	return v1alpha1.Command{"sh", "-ec", strings.Join(lines, "\n")}
}

func words(line string) v1alpha1.Command { return strings.Fields(line) }

func globs(patterns ...string) []v1alpha1.Glob {
	var list []v1alpha1.Glob
	for _, pattern := range patterns {
		if !slices.Contains(list, v1alpha1.Glob(pattern)) {
			list = append(list, v1alpha1.Glob(pattern))
		}
	}
	return list
}
