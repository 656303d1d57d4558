package ci

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAMergeGroupIsOnlyVerified(t *testing.T) {
	queue := delivery{githubJob + "merge_group", "github-queue"}
	e := expect.Must(queue.event(t, "/main", "/release/pr-1-a"))
	lane := expect.Must(e.Lane(Options{Brief: "Tidy.", Agent: "other", Scope: []string{"docs/**"}}))
	expect.Equal(t, "the spec", lane.Spec, v1alpha1.LaneSpec{
		Repository: "https://git.example.com/acme/shop.git", RequestedFor: "Developer", AskedBy: []v1alpha1.Asker{{Login: "Developer"}},
		Ref: "release/pr-1-a", Head: "gh-readonly-queue/release/pr-1-a/pr-12-1111111111111111111111111111111111111111",
	})
	expect.Contains(t, lane.Name, "queue-12-")
	if queue.lane(t).Name == queue.lane(t, "2222", "3333").Name {
		t.Error("another commit of the queue gets the same lane")
	}
	_, err := queue.try(t, "pr-12", "twelve")
	expect.Error(t, err, "is not named")
	_, err = queue.try(t, "checks_requested", "destroyed")
	expect.Error(t, err, "asks for no lane")
	_, err = Event{}.failedOn(lane.Spec.Head, "main")
	expect.Error(t, err, "the merge queue's")
}
