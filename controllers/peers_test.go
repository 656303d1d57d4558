package controllers

import (
	"context"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// phases stands in for the API server or a cache that lags, and notes which lanes it has given out.
type phases struct {
	of   map[string]v1alpha1.Phase
	sent []string
}

func (p *phases) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	if p.of[key.Name] == "" {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	*into.(*v1alpha1.AgentLane) = p.send(key.Name)
	return nil
}

func (p *phases) List(_ context.Context, into client.ObjectList, opts ...client.ListOption) error {
	list, selector := into.(*v1alpha1.AgentLaneList), new(client.ListOptions).ApplyOptions(opts).FieldSelector
	for name, phase := range p.of {
		if selector == nil || selector.Matches(fields.Set{"status.phase": string(phase)}) {
			list.Items = append(list.Items, p.send(name))
		}
	}
	return nil
}

func (p *phases) send(name string) (lane v1alpha1.AgentLane) {
	p.sent, lane.Name, lane.Status.Phase = append(p.sent, name), name, p.of[name]
	return lane
}

func TestPeersAreFreshWithoutReadingFinishedLanes(t *testing.T) {
	cache := &phases{of: map[string]v1alpha1.Phase{"old": "Succeeded", "ended": "Acting", "deleted": "Acting", "remade": "Failed", "needed": "Succeeded"}}
	live := &phases{of: map[string]v1alpha1.Phase{"old": "Succeeded", "ended": "Succeeded", "new": "Pending", "remade": "Pending"}}
	peers, err := peersOf(t.Context(), view{live, cache}, &v1alpha1.AgentLane{Spec: v1alpha1.LaneSpec{DependsOn: []string{"needed", "remade"}}})
	expect.NoError(t, err)
	var got []string
	for _, peer := range peers {
		got = append(got, peer.Name+":"+string(peer.Status.Phase))
	}
	slices.Sort(got)
	expect.Equal(t, "peers", strings.Join(got, " "), "ended:Succeeded new:Pending old:Succeeded remade:Pending")
	expect.Equal(t, "read from the API server", slices.Sorted(slices.Values(live.sent)), []string{"ended", "new", "remade"})
}
