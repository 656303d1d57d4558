package integration

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const twinURL = "https://git.example.com/other/shop.git"

// twoShops has two repositories with the same last segment.
func twoShops(t *testing.T) *workspace {
	w := newWorkspace(t)
	expect.NoError(t, w.patch(w.owner, w.shop(), "spec: {repositories: [{url: '"+shopURL+"'}, {url: '"+twinURL+"'}]}"))
	return w
}

// labelled gives the lanes of a task by their repositories, and expects so many.
func (w *workspace) labelled(task string, want int) map[string]*v1alpha1.AgentLane {
	w.t.Helper()
	var list v1alpha1.AgentLaneList
	expect.NoError(w.t, w.admin.List(w.t.Context(), &list, client.InNamespace(w.name), client.MatchingLabels{"task": task}))
	if len(list.Items) != want {
		w.t.Fatalf("the task %s has %d lanes, want %d", task, len(list.Items), want)
	}
	lanes := map[string]*v1alpha1.AgentLane{}
	for _, lane := range list.Items {
		lanes[lane.Spec.Repository] = &lane
	}
	return lanes
}

// resting is the status of a lane that has a pull request.
func resting(phase v1alpha1.Phase, why string, until v1alpha1.Until) v1alpha1.LaneStatus {
	status := in(phase)
	status.ObservedGeneration, status.Until = 1, until
	status.PullRequest = &v1alpha1.PullRequest{URL: "https://git.example.com/acme/shop/pulls/12", Number: 12, State: "Open", Revision: revision}
	status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Status: metav1.ConditionUnknown, Reason: why, LastTransitionTime: metav1.Now()}}
	return status
}

func TestPluginRunsInManyRepositories(t *testing.T) {
	w := twoShops(t)
	const both, unlisted = " --repository " + shopURL + " --repository " + twinURL, " --repository https://git.example.com/acme/other.git"
	for _, c := range []call{
		{line: "run Fix. --label task=a --dry-run" + both, want: says("admitted (server dry run)", "2 lanes")},
		{line: "run Fix. --all-repositories" + both, code: 2, want: says("none of the others")},
		{line: "run Fix. --repository=" + both, code: 2, want: says("is empty")},
		{line: "run Fix. --first 0" + both, code: 2, want: says("at least 1")},
		{line: "run Fix. --first 1 --suspend" + both, code: 2, want: says("no agent starts")},
		{line: "run Fix. --label task", code: 2, want: says("KEY=VALUE")},
		{line: "run Fix. --label task=a --label task=b", code: 2, want: says("earlier one")},
		{line: "run Fix. --unless-open --label=", code: 2, want: says("--label task=nightly")},
		{line: "run Fix. --name a/b" + both, code: 2, want: says("--name becomes")},
		{line: "run Fix. --ref a --ref b", code: 2, want: says(`--ref takes one value, and is given both "a" and "b"`)},
		{line: "list", want: says("No lanes found")},

		{line: "run Fix. --label task=a" + unlisted + " --repository " + twinURL, code: 1, want: says("Refused: fix-other-", "1 Pending, 1 Refused")},
		{line: "run Fix. --label task=a --repository git@git.example.com:Other/shop" + both, want: says("exists", "created", "2 lanes")},
		{line: "run Fix. --label task=a --all-repositories --wait --timeout 1ms", code: 5, want: says("2 lanes: 2 Pending", "wait -l 'lanekeeper.dev/batch=fix-")},
		{line: "run One. --label task=b --name b --all-repositories"},
		{line: "run Two. --label task=b --name b --all-repositories", want: says("has another brief")},
	} {
		c.by = w.author
		w.plugin(c)
	}
	w.labelled("a", 2)
	w.labelled("b", 2)
	names := w.plugin(call{by: w.author, line: "run Fix. --label task=a --all-repositories -o name"})
	expect.Alike(t, "the output", names, strings.Join([]string{"", w.labelled("a", 2)[shopURL].Name + "\n", w.labelled("a", 2)[twinURL].Name + "\n"}, "agentlane.lanekeeper.dev/"))
	w.plugin(call{by: w.viewer, line: "run Other. --all-repositories", code: 2, want: says("2 NotStarted", "lanekeeper-lane-author")})
}

func TestPluginTriesAFewFirst(t *testing.T) {
	w := twoShops(t)
	const run = "run Fix. --label task=a --all-repositories --first 1 --timeout 1ms"
	w.plugin(call{by: w.author, line: run, code: 5, want: says("1 NotStarted")})
	trial := w.labelled("a", 1)[shopURL]
	open := resting("Reviewing", reason.AwaitingSignOff, v1alpha1.UntilMerged)
	open.PullRequest.Notes = []string{"It is a draft."}
	for _, step := range []struct {
		status      v1alpha1.LaneStatus
		flags       string
		code, lanes int
	}{
		{resting("Blocked", reason.AgentAsked, ""), "", 3, 1},
		{awaiting("security"), "", 4, 1},
		{open, " --until-merged", 5, 1},
		{open, "", 0, 2},
	} {
		w.setStatus(trial, step.status)
		w.plugin(call{by: w.author, line: run + step.flags, code: step.code})
		w.labelled("a", step.lanes)
	}
	w.setStatus(w.labelled("a", 2)[twinURL], resting("Succeeded", reason.Published, ""))
	w.plugin(call{by: w.viewer, line: "wait -l task=a", code: 6, want: says("1 Open, 1 Succeeded", "pulls/12")})
	w.plugin(call{by: w.viewer, line: "wait " + trial.Name, code: 6, want: says("Review the pull request", "It is a draft.")})
	w.plugin(call{by: w.viewer, line: "wait --until-merged " + w.labelled("a", 2)[twinURL].Name, code: 6, want: says("forge.until: Merged")})

	merged := resting("Succeeded", reason.MergedUnverified, v1alpha1.UntilMerged)
	merged.PullRequest.State, merged.PullRequest.MergeCommit, merged.PullRequest.Rounds = "Merged", strings.Repeat("c", 40), 2
	w.setStatus(trial, merged)
	w.plugin(call{by: w.viewer, line: "wait -l task=a", code: 7})
	w.plugin(call{by: w.viewer, line: "wait " + trial.Name, code: 7, want: says("but merged without being verified", merged.PullRequest.MergeCommit)})
	w.plugin(call{by: w.viewer, line: "list", want: says("MergedUnverified", "#12 Merged as cccccccc, sent back 2 times")})
}

func TestPluginStartsNoLaneWhileTheLastIsOpen(t *testing.T) {
	w := twoShops(t)
	const run = "run Tidy. --label task=a --all-repositories --unless-open --name "
	w.plugin(call{by: w.author, line: run + "monday"})
	w.plugin(call{by: w.author, line: run + "tuesday", want: says("still open")})
	w.setStatus(w.labelled("a", 2)[shopURL], resting("Succeeded", reason.Published, ""))
	w.plugin(call{by: w.author, line: run + "wednesday", want: says("wednesday-shop-", "still open", "pulls/12, which may still be open")})
	w.labelled("a", 3)
}

func TestPluginDecidesByLabel(t *testing.T) {
	w := twoShops(t)
	w.plugin(call{by: w.author, line: "run Fix. --label task=a --all-repositories"})
	w.plugin(call{by: w.author, line: "run Fix. --label task=b --repository " + shopURL})
	lanes, bystander := w.labelled("a", 2), w.labelled("b", 1)[shopURL]
	blocked := resting("Blocked", reason.AgentAsked, "")
	blocked.Retry = v1alpha1.RetryResumes
	w.setStatus(lanes[shopURL], blocked)
	for _, c := range []call{
		{line: "cancel --selector=+ -y", code: 2, want: says("-l is empty")},
		{line: "cancel some-lane -l task=a", code: 2, want: says("not both")},
		{line: "cancel -l task=typo -y", code: 2, want: says("no lane in namespace")},
		{line: "cancel -l task=a", code: 2, want: says("gives --yes")},
		{line: "cancel -l task=a", stdin: strings.NewReader("n\n"), code: 1, want: says("cancel the 2 lanes above?", "Nothing was recorded")},
		{line: "retry -l task=a", stdin: strings.NewReader("y\n"), want: says("retry the 1 lane above?", "retried")},
		{line: "retry -l task=a -y", want: says("Nothing to retry")},
	} {
		c.by = w.author
		w.plugin(c)
	}
	w.plugin(call{by: w.reviewer, line: "cancel -l task=a -y", code: 1, want: says("lacks the verb update", "2 Refused")})

	// The first of them starts to publish while the question is open.
	first, second := lanes[shopURL], lanes[twinURL]
	if first.Name > second.Name {
		first, second = second, first
	}
	answer := slowAnswer(func() { w.setStatus(w.labelled("a", 2)[first.Spec.Repository], in(v1alpha1.PhasePublishing)) })
	w.plugin(call{by: w.author, line: "cancel -l task=a", stdin: answer, code: 1, want: says("Refused: "+first.Name, "cancelled")})
	for lane, want := range map[*v1alpha1.AgentLane]int{first: 0, second: 1, bystander: 0} {
		expect.Alike(t, "cancellations of "+lane.Name, w.ledgerOf(lane).Count(decisions.Cancel), want)
	}
}
