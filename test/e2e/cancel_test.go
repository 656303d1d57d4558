//go:build e2e

package e2e

import (
	"net/http"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestASuccessDoesNotOutliveItsLane(t *testing.T) {
	for name, end := range map[string]func(*fixture.Workspace, *fixture.Lane){
		"cancelled": func(_ *fixture.Workspace, lane *fixture.Lane) { lane.Cancel("Not wanted.") },
		"deleted":   func(w *fixture.Workspace, lane *fixture.Lane) { w.Requester.Kubectl("delete", "agentlane", lane.Name) },
	} {
		t.Run(name, func(t *testing.T) {
			w := fixture.New(t)
			f := w.Forge(readme)
			// The forge opens the pull request and then sets the status, and says each time that it did not.
			lost := forgeserver.Fault{Method: http.MethodPost, Status: http.StatusForbidden, Message: "lost", Late: true}
			f.Edit(func(r *forgeserver.Repository) { r.Faults = []forgeserver.Fault{lost, lost} })
			lane := f.Contract().With(withForge(v1alpha1.ForgeGitHub)).With(func(s *v1alpha1.ContractSpec) { s.Budget.Retries = new(int32(0)) }).Apply().
				Lane(name).Create().AwaitBlocked("ForgeAccessRefused", "pull request").Retry("It spent nothing.").AwaitBlocked("ForgeAccessRefused", "commit status")
			commit := f.Git("rev-parse", protocol.BranchPrefix(lane.Namespace)+lane.Name)
			expect.Alike(t, "before", gateStatuses(f, commit), []string{"success"})

			end(w, lane)
			fixture.Eventually(t, "the success is taken back", func() bool { return slices.Equal(gateStatuses(f, commit), []string{"success", "failure"}) })
		})
	}
}

func TestCancelWorksWhileEvidenceIsRefused(t *testing.T) {
	w := fixture.New(t)
	w.Create(&corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: "no-evidence"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"count/evidence.lanekeeper.dev": resource.MustParse("0")}},
	})
	lane := w.Repository(readme).Contract().Apply().Lane("refused").Create().AwaitReason("EvidenceRefused", "no-evidence")
	lane.Cancel("Not wanted.").Await(v1alpha1.PhaseCancelled).AwaitNoPods()
}
