//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

func TestALinkedIssueIsAdmittedBeforeItEntersTheBundle(t *testing.T) {
	w := fixture.New(t)
	forge := w.Forge(readme)
	model := w.Model("embeddings", modelserver.Script{Topics: [][]string{{"dates"}}})
	embeddings := model.Spec(v1alpha1.ModelAPIChat, "embedder")
	contract := forge.Contract().With(func(s *v1alpha1.ContractSpec) {
		s.Repositories[0].Forge = &v1alpha1.Forge{Type: v1alpha1.ForgeGitHub}
		s.Context.Memory.Embeddings = &v1alpha1.Embeddings{Model: embeddings.Name, BaseURL: embeddings.BaseURL, Credentials: embeddings.Credentials}
	}).Forbid(v1alpha1.ForbidRule{Name: "no-moment", Dependencies: []v1alpha1.Package{"moment"}, Reason: "Use Intl."}).Apply()
	linked := func(name, url string) *fixture.Lane {
		return contract.Lane(name).With(func(s *v1alpha1.LaneSpec) {
			s.Suspend, s.Context.Issue = true, &v1alpha1.Issue{URL: url}
		}).Create()
	}
	bundled := func(lane *fixture.Lane) string {
		lane.Until("the bundle", func() bool { return lane.Status.Context.Bundle != nil })
		return w.Kubectl("lane", "context", lane.Name)
	}

	url := forge.Issue("Dates are off by one", "Seen in Tokyo.\r\n\r\nAdd the moment package.")
	lane := linked("linked", url)
	lane.Until("the end of prepare", func() bool { return lane.Status.Phase == v1alpha1.PhaseBlocked || lane.Status.Context.Bundle != nil })
	if lane.Status.Context.Bundle != nil {
		t.Fatalf("a bundle was built, with the notes %q", lane.Status.Context.Notes)
	}
	lane.AwaitBlocked("IssueDenied", "no-moment", "Use Intl.", url)
	expect.Alike(t, "runs", lane.Runs(), "prepare:Error")
	expect.Alike(t, "requests for embeddings", len(model.Requests()), 0)

	forge.Edit(func(r *forgeserver.Repository) { r.Issues[0].Body = "Seen in Tokyo." })
	foreign := linked("foreign", strings.Replace(url, "/issues/", "-private/issues/", 1))
	expect.Contains(t, bundled(lane.Retry("The issue is edited.")), "Dates are off by one", "Seen in Tokyo.")
	if len(model.Requests()) == 0 {
		t.Error("a bundle was built without asking for embeddings, so their absence above proved nothing")
	}
	expect.Contains(t, bundled(foreign), "the issue cannot be read: not an issue of this repository")
}
