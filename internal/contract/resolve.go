package contract

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

// ErrUnknownAgent is wrapped by the error for a lane whose spec.agent the contract lacks.
var ErrUnknownAgent = errors.New("unknown agent")

// Resolve finds the terms of a lane among the contracts of its workspace and of
// the operator's namespace. The lane has no say in it beyond naming a repository.
func Resolve(lane *v1alpha1.AgentLane, contracts []v1alpha1.BackpressureContract) (Terms, error) {
	var (
		terms  Terms
		listed []Terms
	)
	// Until the base is pinned, the spec may still name another repository.
	wanted := cmp.Or(lane.Spec.Repository, lane.Status.Repository)
	for i := range contracts {
		c := &contracts[i]
		if len(c.Spec.Repositories) == 0 {
			terms.Applied = append(terms.Applied, c)
		}
		if c.Namespace != lane.Namespace {
			continue
		}
		for _, repo := range c.Spec.Repositories {
			if wanted == "" || giturl.Same(repo.URL, wanted) {
				listed = append(listed, Terms{Contract: c, Repository: repo})
			}
		}
	}
	if len(listed) != 1 {
		return Terms{}, notExactlyOne(lane.Namespace, wanted, listed)
	}
	terms.Contract, terms.Repository = listed[0].Contract, listed[0].Repository
	terms.Applied = append(terms.Applied, terms.Contract)
	slices.SortFunc(terms.Applied, func(a, b *v1alpha1.BackpressureContract) int { return cmp.Compare(Name(a), Name(b)) })

	if lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly && !lane.Spec.Probe {
		return terms, nil
	}
	var names []string
	for _, agent := range terms.Contract.Spec.Agents {
		if lane.Spec.Agent == "" || lane.Spec.Agent == agent.Name {
			terms.Agent = agent
			terms.Agent.Image = cmp.Or(agent.Image, terms.Contract.Spec.Image)
			return terms, nil
		}
		names = append(names, agent.Name)
	}
	return Terms{}, fmt.Errorf("%w %q: contract %s has the agents [%s]",
		ErrUnknownAgent, lane.Spec.Agent, terms.Contract.Name, strings.Join(names, ", "))
}

func notExactlyOne(workspace, wanted string, listed []Terms) error {
	var names []string
	for _, t := range listed {
		names = append(names, t.Contract.Name)
	}
	slices.Sort(names)
	switch {
	case wanted == "" && len(listed) == 0:
		return fmt.Errorf("no contract in workspace %s lists a repository: its owner must create a BackpressureContract", workspace)
	case wanted == "":
		return fmt.Errorf("workspace %s has %d repositories: name one in spec.repository", workspace, len(listed))
	case len(listed) == 0:
		return fmt.Errorf("no contract in workspace %s lists the repository %s: its owner must add it to a BackpressureContract", workspace, wanted)
	default:
		return fmt.Errorf("the contracts %s all list the repository %s: its owner must leave it in one", strings.Join(names, ", "), wanted)
	}
}
