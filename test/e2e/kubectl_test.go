//go:build e2e

package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestKubectlTellsALanesStory(t *testing.T) {
	w := fixture.New(t)
	viewer, stranger := w.Person("viewer", fixture.Viewer), w.Person("stranger")
	repo := w.Repository(readme)
	lane := repo.Contract().Review("security").Agent(`echo hello | tee greeting.txt`).Apply().
		Lane("story").Create().Await(v1alpha1.PhaseReviewing)
	revision := lane.Status.Revision

	for _, tc := range []struct {
		resource string
		want     []string
	}{
		{"lanes", []string{"NAME|PHASE|REVISION|EVIDENCE|ATTEMPTS|WAITING FOR", "story|Reviewing|" + revision + "|4/5|1|sign-off by security"}},
		{"bpc", []string{"NAME|REPOSITORY|READY|STATUS", "repo1|" + repo.HTTPS + "|True|1 rule, 1 check"}},
		{"evd", []string{
			"NAME|LANE|REVISION|CHECK|RESULT|BY|AGENT",
			lane.Requirement("policy").Evidence + "|story|" + revision + "|policy|Passed",
			lane.Requirement("scan/report").Evidence + "|story|" + revision + "|scan/report|Passed",
			lane.Requirement("scan/security").Evidence + "|story|" + revision + "|scan/security|Passed",
			lane.Requirement("test").Evidence + "|story|" + revision + "|test|Passed",
		}},
	} {
		expect.Alike(t, "kubectl get "+tc.resource, rows(viewer.Kubectl("get", tc.resource)), tc.want)
	}
	expect.Contains(t, viewer.Kubectl("get", "lanekeeper", "--output=name"),
		"agentlane.lanekeeper.dev/story", "backpressurecontract.lanekeeper.dev/repo1", "evidence.lanekeeper.dev/story-")

	for command, want := range map[string]string{"status": "signoff/security", "logs": "hello", "diff": "+hello"} {
		expect.Contains(t, viewer.Kubectl("lane", command, lane.Name), want)
		out, err := stranger.Try("lane", command, lane.Name)
		expect.Error(t, err, "exit status 2", "stranger")
		expect.Alike(t, "a stranger's "+command, out, "")
	}

	viewer.Kubectl("wait", "lane/story", "--for=condition=Verified", "--timeout=0")
	_, err := viewer.Try("wait", "lane/story", "--for=condition=Succeeded", "--timeout=1s")
	expect.Error(t, err, "timed out")
	expect.NoError(t, lane.SignOff(w.Reviewer("security"), "security"))
	viewer.Kubectl("wait", "lane/story", "--for=condition=Succeeded", "--timeout=3m")
	expect.Alike(t, "the phase after kubectl wait", lane.Refresh().Status.Phase, v1alpha1.PhaseSucceeded)

	// Events are sent in the background, each on its own.
	want := []string{"Pending", "BundleBuilt", "Acting", "EvidencePassed", "EvidencePassed", "EvidencePassed", "EvidencePassed", "Verifying", "Reviewing", "EvidencePassed", "Publishing", "Succeeded"}
	var got []string
	fixture.Eventually(t, "the last Event", func() bool {
		got = eventReasons(t, w, lane)
		return slices.Contains(got, "Succeeded")
	})
	expect.Alike(t, "Events", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
}

// rows joins the cells of each row of a table with |, and drops the last, which is the age.
func rows(table string) []string {
	gap := regexp.MustCompile(` {2,}`)
	var joined []string
	for line := range strings.Lines(table) {
		cells := gap.Split(strings.TrimSpace(line), -1)
		joined = append(joined, strings.Join(cells[:len(cells)-1], "|"))
	}
	return joined
}

func eventReasons(t *testing.T, w *fixture.Workspace, lane *fixture.Lane) []string {
	t.Helper()
	var events corev1.EventList
	expect.NoError(t, w.Client.List(t.Context(), &events, client.InNamespace(w.Namespace), client.MatchingFields{"involvedObject.uid": string(lane.UID)}))
	var reasons []string
	for _, event := range events.Items {
		reasons = append(reasons, event.Reason)
	}
	return reasons
}
