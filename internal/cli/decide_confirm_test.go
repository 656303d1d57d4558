package cli

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/client-go/rest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

func TestAReviewerReadsAllThatWasAskedFor(t *testing.T) {
	lane := &v1alpha1.AgentLane{Spec: v1alpha1.LaneSpec{
		Brief: "Greet.", Acceptance: []string{"In Dutch."},
		Context: v1alpha1.LaneContext{Issue: &v1alpha1.Issue{Text: "Say hello.\x1b[2J\nChange"}},
	}}
	ws, err := laneclient.New(&rest.Config{Host: "https://cluster.example.com"}, "demo") // with no diff, nothing is requested
	if err != nil {
		t.Fatal(err)
	}
	p := &terminal.Page{}
	if err := showWork(t.Context(), p, ws, lane); err != nil {
		t.Fatal(err)
	}
	const want = `
Brief
  │ Greet.
  │ - In Dutch.

Issue
  │ Say hello.�[2J
  │ Change

`
	if diff := cmp.Diff(want, p.String()); diff != "" {
		t.Error(diff)
	}
}
