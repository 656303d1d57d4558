package gateway

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestPermit(t *testing.T) {
	terms := contract.Terms{
		Contract: &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{Sandbox: v1alpha1.Sandbox{
			Egress: []string{"www.test"}, Registries: []v1alpha1.Registry{{URL: "https://npm.test/a"}},
		}, Checkout: v1alpha1.Checkout{Submodules: []v1alpha1.Submodule{{URL: "git@npm.test:acme/lib"}}},
			Checks: []v1alpha1.Check{{HeldOut: &v1alpha1.HeldOut{URL: "git@model.test:acme/acceptance"}}}}},
		Repository: v1alpha1.Repository{URL: "git@git.test:acme/shop", Forge: &v1alpha1.Forge{Type: v1alpha1.ForgeGitea}},
		Agent:      v1alpha1.Agent{Harness: v1alpha1.HarnessCodex, Model: &v1alpha1.Model{BaseURL: "https://model.test/v1"}},
	}
	all := []string{"egress www.test:443", "registry npm.test:443", "model model.test:443"}
	git := []string{"git git.test:22", "forge git.test:443"}
	for step, want := range map[v1alpha1.Step][]string{
		v1alpha1.StepPrepare: append([]string{"git www.test:443", "git npm.test:22", "git model.test:22"}, git...),
		v1alpha1.StepPublish: append([]string{"git www.test:443"}, git...), v1alpha1.StepStatus: git,
		v1alpha1.StepAgent: all, v1alpha1.StepProbe: all, v1alpha1.StepVerify: all[:2], v1alpha1.StepBaseline: all[:2],
	} {
		var got []string
		for _, purpose := range []protocol.Purpose{"egress", "registry", "model", "git", "forge", "other", ""} {
			for _, host := range []string{"www.test", "npm.test", "model.test", "git.test"} {
				for _, port := range []uint16{22, 443} {
					if d := (egress.Destination{Host: host, Port: port}); (grant{step: step, terms: terms}).permit(purpose, d) == nil {
						got = append(got, fmt.Sprint(purpose, " ", d))
					}
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("what a %s run may reach (-want +got):\n%s", step, diff)
		}
	}
}

func TestReviewerReachesOnlyItsOwnModel(t *testing.T) {
	agent := func(name string) v1alpha1.Agent {
		return v1alpha1.Agent{Name: name, Harness: v1alpha1.HarnessCodex, Model: &v1alpha1.Model{BaseURL: "https://" + name + ".test"}}
	}
	terms := contract.Terms{Agent: agent("author"), Contract: &v1alpha1.BackpressureContract{Spec: v1alpha1.ContractSpec{
		Agents:    []v1alpha1.Agent{agent("author"), agent("critic")},
		Committee: &v1alpha1.Committee{Members: []v1alpha1.Member{{Name: "style", Agent: "critic"}}},
	}}}
	for _, tc := range []struct {
		run  v1alpha1.Run
		want []string
	}{
		{v1alpha1.Run{Step: v1alpha1.StepAgent}, []string{"author.test"}},
		{v1alpha1.Run{Step: v1alpha1.StepReview, Member: "style"}, []string{"critic.test"}},
		{v1alpha1.Run{Step: v1alpha1.StepReview, Member: "removed"}, nil},
	} {
		var got []string
		for _, host := range []string{"author.test", "critic.test"} {
			if grantTo(&tc.run, terms).permit(protocol.PurposeModel, egress.Destination{Host: host, Port: 443}) == nil {
				got = append(got, host)
			}
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("the models of %s %s (-want +got):\n%s", tc.run.Step, tc.run.Member, diff)
		}
	}
}
