package view

import (
	"cmp"
	"fmt"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// isOpen reports whether a lane's pull request has all of its work, and waits for people.
func isOpen(status v1alpha1.LaneStatus) bool {
	why := status.Reason()
	return status.Following() && status.PullRequest.Revision == status.Revision && !merging(status) &&
		(why == reason.AwaitingSignOff || why == reason.AwaitingMerge)
}

func merging(status v1alpha1.LaneStatus) bool {
	return status.Run != nil && status.Run.Step == v1alpha1.StepMerge
}

// Verdict is a lane's phase, or its outcome where the phase alone would mislead.
func Verdict(status v1alpha1.LaneStatus) string {
	if status.Reason() == reason.MergedUnverified {
		return string(MergedUnverified)
	}
	return string(cmp.Or(status.Phase, v1alpha1.PhasePending))
}

// PullRequestState is empty unless the lane follows its pull request, or did.
func PullRequestState(status v1alpha1.LaneStatus) string {
	pull := cmp.Or(status.PullRequest, &v1alpha1.PullRequest{})
	state := string(pull.State)
	if pull.State == shared.PullOpen && status.Phase.Final() {
		state = "Open when the lane ended"
	}
	if pull.MergeCommit != "" {
		state += " as " + Short(pull.MergeCommit)
	}
	if pull.Rounds > 0 {
		state += fmt.Sprintf(", sent back %s", text.Count(int(pull.Rounds), "time"))
	}
	return state
}

// WorksOn reports whether a lane is for a repository. An empty address, on either side, stands for a workspace's only one.
func WorksOn(lane *v1alpha1.AgentLane, repository string) bool {
	its := cmp.Or(lane.Status.Repository, lane.Spec.Repository)
	return its == "" || repository == "" || giturl.Same(its, repository)
}
