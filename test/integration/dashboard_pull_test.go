package integration

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestLanePageFollowsAPullRequest(t *testing.T) {
	w := newWorkspace(t)
	lane := newLane(w.name)
	expect.NoError(t, w.author.Create(t.Context(), lane))
	pull := &v1alpha1.PullRequest{Number: 7, URL: "https://git.example.com/pulls/7", State: v1alpha1.PullOpen, Revision: revision, Rounds: 2, Notes: []string{"<b>It is a draft"}}
	page := func(phase v1alpha1.Phase, why string) lanePage {
		w.setStatus(lane, v1alpha1.LaneStatus{
			Phase: phase, Until: v1alpha1.UntilMerged, Revision: revision, PullRequest: pull, WaitingFor: "the merge", ObservedGeneration: lane.Generation,
			Conditions: []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Status: "Unknown", Reason: why, LastTransitionTime: metav1.Now()}},
		})
		return openPage(t, w.lanesOf(w.author)+lane.Name)
	}
	page(v1alpha1.PhaseReviewing, reason.AwaitingMerge).shows(200, "Waiting for the merge", pull.URL, "Open, sent back 2 times", "<b>It is a draft").lacks("<b>It")
	pull.State, pull.MergedBy = v1alpha1.PullMerged, "hasty"
	page(v1alpha1.PhaseSucceeded, reason.MergedUnverified).shows(200, "Merged without being verified", "MergedUnverified", "hasty").lacks("is-succeeded", "It is a draft")
}
