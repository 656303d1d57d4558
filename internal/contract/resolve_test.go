package contract

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func TestResolve(t *testing.T) {
	const shopURL = "https://git.example.com/acme/shop.git"
	var (
		shop      = *written(t, "demo/shop", soundSpec, `agents: [{name: a}, {name: b, image: own}]`)
		twin      = *written(t, "demo/twin", soundSpec, `repositories: [{url: "git@git.example.com:Acme/shop"}]`)
		blog      = *written(t, "demo/blog", soundSpec, `repositories: [{url: "https://git.example.com/acme/blog"}]`)
		elsewhere = *written(t, "lanekeeper-system/shop", soundSpec)
		workspace = *written(t, "demo/all")
		cluster   = *written(t, "lanekeeper-system/all")
	)
	type contracts = []v1alpha1.BackpressureContract
	for name, tc := range map[string]struct {
		contracts contracts
		spec      v1alpha1.LaneSpec
		pinned    string
		want      string
	}{
		"the only repository": {contracts: contracts{shop}, want: "[demo/shop] " + shopURL + " a in node"},
		"another spelling": {
			contracts: contracts{blog, shop}, spec: v1alpha1.LaneSpec{Repository: "git@git.example.com:acme/shop"},
			want: "[demo/shop] " + shopURL,
		},
		"a lane keeps its repository when another appears": {contracts: contracts{blog, shop}, pinned: shopURL, want: "[demo/shop] " + shopURL},
		"a lane does not move to the one that is left":     {contracts: contracts{blog}, pinned: shopURL, want: "no contract in workspace demo lists the repository"},
		"the spec outranks the status": {
			contracts: contracts{blog, shop}, spec: v1alpha1.LaneSpec{Repository: shopURL}, pinned: blog.Spec.Repositories[0].URL,
			want: "[demo/shop]",
		},
		"policies add up, in order":         {contracts: contracts{cluster, shop, elsewhere, workspace}, want: "[demo/all demo/shop lanekeeper-system/all]"},
		"an agent with its own image":       {contracts: contracts{shop}, spec: v1alpha1.LaneSpec{Agent: "b"}, want: " b in own"},
		"an unknown agent":                  {contracts: contracts{shop}, spec: v1alpha1.LaneSpec{Agent: "c"}, want: `unknown agent "c": contract shop has the agents [a, b]`},
		"only policy":                       {contracts: contracts{workspace, cluster}, want: "no contract in workspace demo lists a repository"},
		"a repository in another namespace": {contracts: contracts{elsewhere}, want: "no contract in workspace demo lists a repository"},
		"two repositories":                  {contracts: contracts{shop, blog}, want: "has 2 repositories: name one in spec.repository"},
		"two contracts":                     {contracts: contracts{twin, shop}, spec: v1alpha1.LaneSpec{Repository: shopURL}, want: "the contracts shop, twin all list"},
	} {
		t.Run(name, func(t *testing.T) {
			lane := &v1alpha1.AgentLane{Spec: tc.spec, Status: v1alpha1.LaneStatus{Repository: tc.pinned}}
			lane.Namespace, lane.Spec.Brief = "demo", "Fix it."
			terms, err := Resolve(lane, tc.contracts)
			got := fmt.Sprint(err)
			if err == nil {
				var applied []string
				for _, c := range terms.Applied {
					applied = append(applied, Name(c))
				}
				got = fmt.Sprintf("%v %s %s in %s", applied, terms.Repository.URL, terms.Agent.Name, terms.Agent.Image)
			}
			if !strings.Contains(got, tc.want) {
				t.Errorf("got %q, want %q in it", got, tc.want)
			}
			if unknown := errors.Is(err, ErrUnknownAgent); unknown != (tc.spec.Agent == "c") {
				t.Errorf("errors.Is(%v, ErrUnknownAgent) = %v", err, unknown)
			}
		})
	}
}
