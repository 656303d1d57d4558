package client

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// WaitMessage tells in full what a lane waits for, or why it has stopped.
func WaitMessage(status v1alpha1.LaneStatus) string {
	for _, kind := range []string{v1alpha1.ConditionStalled, v1alpha1.ConditionReconciling} {
		if meta.IsStatusConditionTrue(status.Conditions, kind) {
			return ConditionMessage(status, kind)
		}
	}
	return ""
}

// ConditionMessage is empty if the lane has no such condition.
func ConditionMessage(status v1alpha1.LaneStatus, kind string) string {
	if c := meta.FindStatusCondition(status.Conditions, kind); c != nil {
		return c.Message
	}
	return ""
}

// RetryHelps reports whether a retry would be accepted, and could let a Blocked lane go on.
func RetryHelps(status v1alpha1.LaneStatus) bool {
	return status.Retry == v1alpha1.RetryResumes || status.Retry == v1alpha1.RetryRenews
}
