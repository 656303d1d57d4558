package controllers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// watchPlan is what one workspace's watcher is to do.
type watchPlan struct {
	lanes map[types.UID]watchedLane
	// list is empty if no pod is needed.
	list map[string]protocol.Watched
	// repositories are those that the pod can reach, and placement is the contract that says where it runs.
	repositories []protocol.RepositoryAccess
	placement    *v1alpha1.BackpressureContract
}

// watchedLane is a lane that follows a pull request. It is left out of the list if it has a problem.
type watchedLane struct {
	name, repository string
	number           int
	problem          string
}

var overWatchLimit = fmt.Sprintf("a workspace's watcher takes %d pull requests in %d repositories, and older lanes have them all: end some, or use another workspace",
	protocol.MaxWatchedPulls, protocol.MaxWatchedRepositories)

// planWatch serves the oldest lanes first. It takes only the workspace's own contracts, and sorts its arguments.
func planWatch(lanes []v1alpha1.AgentLane, contracts []v1alpha1.BackpressureContract, pins signature.Pins) watchPlan {
	slices.SortFunc(lanes, func(a, b v1alpha1.AgentLane) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(contracts, func(a, b v1alpha1.BackpressureContract) int { return cmp.Compare(a.Name, b.Name) })
	// A contract says where a credential is sent, so one that lacks its owner's signature says nothing.
	unsigned := map[string]error{}
	// listing has each repository alone in a copy of its contract, so that no lane is compared with them all.
	listing := map[string][]v1alpha1.BackpressureContract{}
	for _, c := range contracts {
		_, unsigned[c.Name] = pins.Verify(&c)
		for _, repo := range c.Spec.Repositories {
			address, _ := giturl.Parse(repo.URL) // Resolve passes over a bad one
			c.Spec.Repositories = []v1alpha1.Repository{repo}
			listing[address.Key] = append(listing[address.Key], c)
		}
	}

	plan := watchPlan{lanes: map[types.UID]watchedLane{}, list: map[string]protocol.Watched{}}
	reached, pulls := map[string]protocol.RepositoryAccess{}, 0
	for i := range lanes {
		lane, api := &lanes[i], ""
		address, _ := giturl.Parse(lane.Status.Repository)
		terms, err := contract.Resolve(lane, listing[address.Key])
		if err == nil {
			api, err = contract.ForgeAPI(terms.Repository)
			err = cmp.Or(unsigned[terms.Contract.Name], err)
		}
		id := protocol.WatchID(terms.Repository.URL)
		watched := watchedLane{name: lane.Name, repository: id, number: int(lane.Status.PullRequest.Number)}
		numbers := plan.list[id].Numbers
		switch {
		case err != nil:
			watched.problem = text.Line(err.Error(), maxHintProblem)
		case slices.Contains(numbers, watched.number):
		case pulls == protocol.MaxWatchedPulls, numbers == nil && len(plan.list) == protocol.MaxWatchedRepositories:
			watched.problem = overWatchLimit
		default:
			pulls++
			plan.list[id], reached[id] = protocol.Watched{API: api, Numbers: append(numbers, watched.number)}, terms.ToRead()
			if plan.placement == nil || terms.Contract.Name < plan.placement.Name {
				plan.placement = terms.Contract
			}
		}
		plan.lanes[lane.UID] = watched
	}

	// A new pod has to read everything again, so it is ready for the repositories whose lanes are yet to come.
	for _, c := range contracts {
		for _, repo := range c.Spec.Repositories {
			id := protocol.WatchID(repo.URL)
			if _, has := reached[id]; !has && unsigned[c.Name] == nil && repo.Forge != nil && repo.Forge.Until == v1alpha1.UntilMerged &&
				len(reached) < protocol.MaxWatchedRepositories {
				reached[id] = contract.Terms{Repository: repo}.ToRead()
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(reached)) {
		repo := reached[id]
		repo.Forge.Branches = nil
		plan.repositories = append(plan.repositories, repo)
	}
	return plan
}
