package controllers

import (
	"errors"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/controllers/pods"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func repositoryURL(i int) string {
	return "https://forge.test/acme/" + protocol.WatchID(fmt.Sprint(i)) + ".git"
}

// watchedWorkspace has a contract for each repository, and deals the lanes out among them.
func watchedWorkspace(lanes, repositories int) (all []v1alpha1.AgentLane, contracts []v1alpha1.BackpressureContract) {
	for i := range repositories {
		contracts = append(contracts, v1alpha1.BackpressureContract{
			ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: fmt.Sprintf("c%04d", i)},
			Spec: v1alpha1.ContractSpec{Agents: []v1alpha1.Agent{{Name: "a"}}, Repositories: []v1alpha1.Repository{{
				URL: repositoryURL(i), Credentials: &v1alpha1.SecretReference{Name: "read"}, PushCredentials: &v1alpha1.SecretReference{Name: "push"},
				Forge: &v1alpha1.Forge{Type: "Gitea", Until: v1alpha1.UntilMerged, Credentials: &v1alpha1.SecretReference{Name: "write"}},
			}}},
		})
	}
	for i := range lanes {
		name := fmt.Sprintf("l%04d", i)
		all = append(all, v1alpha1.AgentLane{
			ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: name, UID: types.UID(name)},
			Status:     v1alpha1.LaneStatus{Repository: repositoryURL(i % repositories), PullRequest: &v1alpha1.PullRequest{Number: int64(i + 1)}},
		})
	}
	return all, contracts
}

func TestPlanWatch(t *testing.T) {
	lanes, contracts := watchedWorkspace(4, 3)
	contracts[2].Spec.Repositories[0].Forge.Until = v1alpha1.UntilOpened
	lanes[3].Status.PullRequest.Number = 1

	one, more := planWatch(lanes[:1], contracts, nil), planWatch([]v1alpha1.AgentLane{lanes[3], lanes[1], lanes[0]}, contracts, nil)
	expect.Equal(t, "the list", more.list, map[string]protocol.Watched{
		protocol.WatchID(repositoryURL(0)): {API: "https://forge.test/api/v1", Numbers: []int{1}},
		protocol.WatchID(repositoryURL(1)): {API: "https://forge.test/api/v1", Numbers: []int{2}},
	})
	expect.Equal(t, "what the pod reaches with more lanes", more.repositories, one.repositories)
	expect.Equal(t, "how many those are", len(one.repositories), 2)
	expect.Equal(t, "their Secrets", one.repositories[0].Secret+","+one.repositories[0].Forge.Secret, "read,")
	expect.Equal(t, "the placement", more.placement.Name, "c0000")
	expect.Equal(t, "with a lane from before its contract changed", len(planWatch(lanes, contracts, nil).repositories), 3)

	unsigned := planWatch(lanes, contracts, signature.Pins{"demo": {Fault: errors.New("no key")}})
	expect.Equal(t, "what an unsigned contract opens", len(unsigned.list)+len(unsigned.repositories), 0)
	expect.Contains(t, unsigned.lanes["l0000"].problem, "no key")
	expect.Contains(t, planWatch(lanes, contracts[1:], nil).lanes["l0000"].problem, "no contract")
	contracts[0].Spec.Repositories[0].Forge = nil
	expect.Contains(t, planWatch(lanes, contracts, nil).lanes["l0000"].problem, "no forge")
}

func TestPlanWatchAtItsLimits(t *testing.T) {
	for _, c := range []struct{ lanes, repositories int }{{protocol.MaxWatchedPulls + 1, 1}, {protocol.MaxWatchedRepositories + 1, protocol.MaxWatchedRepositories + 1}} {
		lanes, contracts := watchedWorkspace(c.lanes, c.repositories)
		plan := planWatch(lanes, contracts, nil)
		expect.Equal(t, "the last lane that fits", plan.lanes[lanes[c.lanes-2].UID].problem, "")
		expect.Equal(t, "the next", plan.lanes[lanes[c.lanes-1].UID].problem, overWatchLimit)
		pod, err := pods.Watcher("demo", plan.repositories, v1alpha1.Sandbox{}, pods.Installation{})
		expect.NoError(t, err)
		expect.Equal(t, "the volumes", len(pod.Spec.Volumes), 3)
	}
}
