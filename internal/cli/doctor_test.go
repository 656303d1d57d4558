package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// testDoctorWithoutOperator has the CRDs, and neither webhooks nor a controller.
func (c *laneCluster) testDoctorWithoutOperator() {
	expect.NoError(c, c.admin.Create(c.Context(), &v1alpha1.BackpressureContract{
		ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "shop"},
		Spec:       v1alpha1.ContractSpec{Repositories: []v1alpha1.Repository{{URL: "https://git.example.com/acme/shop.git"}}},
	}))
	for args, parts := range map[string][]string{
		"doctor":                     {"ok API: serves", "failed validating webhook", "was admitted", "failed mutating webhook", "not tried probes: they need the webhooks"},
		"doctor shpo":                {`failed contracts: there is no contract "shpo"; namespace demo has shop`},
		"doctor --context elsewhere": {"failed contracts: there is no repository to probe"},
		"doctor --context bare":      {"failed API: this cluster does not serve", "not tried webhooks"},
		"doctor --as stranger":       {"failed contracts", adviceRole},
	} {
		code, out, stderr := c.kubectlLane(args)
		for _, part := range parts {
			if code != exitUnhealthy || !strings.Contains(strings.Join(strings.Fields(out), " "), part) {
				c.Errorf("%s: exit %d, want 1 and %q in:\n%s%s", args, code, part, out, stderr)
			}
		}
	}

	lanes := func() int {
		var list v1alpha1.AgentLaneList
		expect.NoError(c, c.admin.List(c.Context(), &list, client.HasLabels{labelDoctor}))
		return len(list.Items)
	}
	flags := genericclioptions.NewConfigFlags(false)
	flags.KubeConfig = &c.kubeconfig
	ws, err := laneclient.Connect(flags)
	expect.NoError(c, err)
	ctx, interrupt := context.WithTimeout(c.Context(), patience)
	p, done := &probe{}, make(chan struct{})
	go func() {
		defer close(done)
		doctor{ws}.runProbe(ctx, p)
	}()
	for lanes() == 0 && ctx.Err() == nil {
		time.Sleep(20 * time.Millisecond)
	}
	interrupt()
	<-done
	if _, detail, _ := p.failure(); lanes() != 0 || detail != "no answer: the command was interrupted; the controller had not seen the lane" {
		c.Errorf("%d lanes are left after: %s", lanes(), detail)
	}
}

func TestPlanProbes(t *testing.T) {
	for _, tc := range []struct{ repositories, agents, want string }{
		{"a", "x y z", "a/x a/y a/z"},
		{"a b c", "x y", "a/x b/y c/x"},
		{"", "", ""},
	} {
		var c v1alpha1.BackpressureContract
		for url := range strings.FieldsSeq(tc.repositories) {
			c.Spec.Repositories = append(c.Spec.Repositories, v1alpha1.Repository{URL: url})
		}
		for name := range strings.FieldsSeq(tc.agents) {
			c.Spec.Agents = append(c.Spec.Agents, v1alpha1.Agent{Name: name})
		}
		var got []string
		for _, p := range planProbes(&c) {
			got = append(got, p.repository+"/"+p.agent)
		}
		if diff := cmp.Diff(tc.want, strings.Join(got, " ")); diff != "" {
			t.Error(diff)
		}
	}
}

// probeThat is a probe of repository r and agent a whose lane has one true condition.
func probeThat(prepared bool, kind, reason string, edits ...func(*probe)) *probe {
	p := &probe{repository: "r", agent: "a", lane: &v1alpha1.AgentLane{}}
	status := &p.lane.Status
	status.Phase, status.Conditions = v1alpha1.PhasePending, []metav1.Condition{{Type: kind, Status: metav1.ConditionTrue, Reason: reason, Message: "the story"}}
	status.History = []v1alpha1.Run{{Step: v1alpha1.StepPrepare, Outcome: v1alpha1.OutcomeError}}
	if prepared {
		status.BaseCommit, status.History[0].Outcome = strings.Repeat("c", 40), v1alpha1.OutcomeCompleted
	}
	for _, edit := range edits {
		edit(p)
	}
	return p
}

func TestFindings(t *testing.T) {
	const probed, stalled = v1alpha1.ConditionProbed, v1alpha1.ConditionStalled
	fine := probeThat(true, probed, "Probed")
	// want has the states of the repositories, the store, the network, the agents and the rest.
	for name, tc := range map[string]struct {
		probes []*probe
		want   string
	}{
		"healthy":            {[]*probe{fine, fine}, "ok ok ok ok"},
		"open, and accepted": {[]*probe{fine, probeThat(true, probed, "OpenNetwork")}, "ok ok warning ok"},
		"open":               {[]*probe{probeThat(true, stalled, "NetworkPolicyNotEnforced")}, "ok ok failed -"},
		"no workflows": {[]*probe{probeThat(true, probed, "Probed", func(p *probe) {
			p.lane.Status.Conditions = append(p.lane.Status.Conditions, condition(v1alpha1.ConditionWorkflowsWritable, metav1.ConditionFalse, "refused"))
		})}, "warning ok ok ok"},
		"git":                   {[]*probe{probeThat(false, stalled, "GitAccessRefused")}, "failed - - -"},
		"the agent's image":     {[]*probe{probeThat(true, stalled, "ImagePullFailed")}, "ok ok - failed"},
		"the runner's image":    {[]*probe{probeThat(false, stalled, "ImagePullFailed")}, "- - - - failed"},
		"the model":             {[]*probe{probeThat(true, stalled, "ModelAccessRefused")}, "ok ok ok failed"},
		"the model, maybe open": {[]*probe{probeThat(true, stalled, "ModelAccessRefused", func(p *probe) { p.mayBeOpen = true })}, "ok ok - failed"},
		"anything else":         {[]*probe{probeThat(true, stalled, "ProbeFailed")}, "ok ok - - failed"},
		"timed out":             {[]*probe{probeThat(true, "Reconciling", "Probing", func(p *probe) { p.err = errGivenUp })}, "ok ok - - failed"},
		"never created":         {[]*probe{{err: errors.New("refused")}}, "- - - - failed"},
		"not deleted":           {[]*probe{probeThat(true, probed, "Probed", func(p *probe) { p.deleteErr = errors.New("down") })}, "ok ok ok ok failed"},
		"one repository of two": {[]*probe{probeThat(false, stalled, "RefNotFound", func(p *probe) { p.repository = "other" }), fine}, "failed ok ok ok ok"},
		"two causes, once each": {
			[]*probe{probeThat(true, stalled, "ModelUnreachable"), fine, probeThat(true, stalled, "PodRefused"), probeThat(true, stalled, "PodRefused")},
			"ok ok ok failed failed",
		},
	} {
		var got []string
		for _, f := range merge(tc.probes) {
			got = append(got, strings.Replace(stateCells[f.state].Text, "not tried", "-", 1))
			if f.detail == "" || (f.state >= warning) != (f.advice != "") {
				t.Errorf("%s: each line needs a detail, and each fault advice: %+v", name, f)
			}
		}
		if diff := cmp.Diff(tc.want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestChecklistPage(t *testing.T) {
	blocked := probeThat(true, v1alpha1.ConditionStalled, "ImagePullFailed", func(p *probe) {
		p.lane.Status.Obstacle = "no such\n\x1bimage"
	})
	shop := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}
	invalid := shop.DeepCopy()
	invalid.Name, invalid.Status.Conditions = "twin", []metav1.Condition{condition(v1alpha1.ConditionReady, metav1.ConditionFalse, "listed twice")}
	want := fmt.Sprintf(`Contract shop
  ok         repository r: readable, and its HEAD is cccccccc
  ok         store: a pod wrote to it, and the controller read that back
  not tried  network: the probe stopped at another failure
  failed     agent a: ImagePullFailed: no such �image
             → %s

Contract twin
  failed  contract: listed twice
          → Correct the contract. No probe was tried.

2 ok, 2 failed, 1 not tried
`, causes["ImagePullFailed"].advice)
	if diff := cmp.Diff(want, checklist{contractSection(shop, []*probe{blocked}, true), contractSection(invalid, nil, true)}.render(false)); diff != "" {
		t.Error(diff)
	}
}
