// Package starter drafts a repository's first contract from the files in it.
package starter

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

// toolchain is how a project is built and tested.
type toolchain struct {
	name   string
	image  string
	setup  v1alpha1.Command
	checks []v1alpha1.Check
	// registries are the ecosystem's public hosts. mentioned are those that the project's files name.
	registries, mentioned []string
	notes                 []string
}

type ecosystem struct {
	name    string
	markers []string
	detect  func(p *project, coverage bool) toolchain
}

var ecosystems = []ecosystem{
	{"node", []string{"package.json"}, node},
	{"go", []string{"go.mod"}, golang},
	{"python", []string{"pyproject.toml", "setup.py", "requirements.txt"}, python},
	{"rust", []string{"Cargo.toml"}, rust},
}

// Ecosystems lists the values of Request.Ecosystem.
func Ecosystems() (names []string) {
	for _, e := range ecosystems {
		names = append(names, e.name)
	}
	return names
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

	p := &project{Tree: tree}
	eco, err := choose(p, r.Ecosystem)
	if err != nil {
		return nil, err
	}
	t := eco.detect(p, slices.ContainsFunc(r.Policy.Require, func(rule v1alpha1.RequireRule) bool { return rule.TestCoverageDelta != "" }))
	if p.err != nil {
		return nil, p.err
	}
	if len(t.checks) == 0 {
		return nil, fmt.Errorf("this %s project has no tests or linter to judge a change by: commit some, or write the contract by hand", t.name)
	}
	agent, err := r.Agent.spec(&t, eco.name == "node", name)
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
	if errs := contract.Validate(c, nil, nil); len(errs) > 0 { // a draft has no expression to compile
		return nil, fmt.Errorf("the contract would be refused: %w", errs.ToAggregate())
	}

	// The repository is untrusted, so what it names opens nothing.
	for _, host := range t.mentioned {
		if !slices.Contains(egress, host) {
			t.notes = append(t.notes, fmt.Sprintf("The project downloads from %[1]s, which is closed: add --egress %[1]s, or sandbox.registries if it needs a token.", host))
		}
	}
	if p.has(".gitmodules") {
		t.notes = append(t.notes, "A lane's checkout leaves submodules empty: fetch those that the checks need in setup.")
	}
	return &Draft{Contract: c, Found: t.name, Notes: append(t.notes, contract.Warnings(c)...)}, nil
}

func choose(p *project, wanted string) (ecosystem, error) {
	var (
		found        []ecosystem
		names, known []string
	)
	for _, e := range ecosystems {
		known = append(known, fmt.Sprintf("%s (%s)", e.name, strings.Join(e.markers, ", ")))
		if p.has(e.markers...) && (wanted == "" || strings.EqualFold(wanted, e.name)) {
			found, names = append(found, e), append(names, e.name)
		}
	}
	switch len(found) {
	case 0:
		return ecosystem{}, fmt.Errorf("found no %s at the root of the last commit; init knows %s",
			strings.TrimSpace(wanted+" project"), strings.Join(known, ", "))
	case 1:
		return found[0], nil
	}
	return ecosystem{}, fmt.Errorf("this project has files of %s, and a contract has one image: choose with --ecosystem", strings.Join(names, " and "))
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
