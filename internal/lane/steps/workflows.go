package steps

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// workflowsTask has a prepare pod ask GitHub whether a workflow could be pushed. It is nil where that
// pod has other credentials than the one that pushes, so that only the push can tell.
func workflowsTask(l *state.Lane) *protocol.WorkflowsTask {
	repo := l.Terms.Repository
	if l.Mode() != v1alpha1.ModeChange || repo.Forge == nil || repo.Forge.Type != v1alpha1.ForgeGitHub ||
		repo.PushCredentials != nil || repo.Forge.ReadCredentials != nil {
		return nil
	}
	workflows := glob.Granting(forge.WorkflowsDir)
	return &protocol.WorkflowsTask{InScope: l.Status.BaseCommit == "" && l.Spec.Head == "" && slices.ContainsFunc(l.Spec.Scope, func(pattern v1alpha1.Glob) bool {
		within, _ := workflows.Covering(string(pattern)) // admission has checked it
		return len(within) > 0
	})}
}

func noteWorkflows(l *state.Lane, lacks bool) {
	if !lacks {
		meta.RemoveStatusCondition(&l.Status.Conditions, v1alpha1.ConditionWorkflowsWritable)
		return
	}
	l.SetCondition(v1alpha1.ConditionWorkflowsWritable, metav1.ConditionFalse, reason.WorkflowsPermissionMissing,
		"GitHub does not let git's credentials push a change to "+forge.WorkflowsDir)
}

func lacksWorkflows(l *state.Lane) bool {
	return meta.IsStatusConditionFalse(l.Status.Conditions, v1alpha1.ConditionWorkflowsWritable)
}

// stopsAtWorkflows reports whether a workflow in the change is sure to be refused. GitHub takes
// one that is on a branch already, as it may be where a person has pushed to the lane's.
func stopsAtWorkflows(l *state.Lane) bool {
	return lacksWorkflows(l) && l.Status.HeadCommit == "" && l.Status.Commit == ""
}

func workflowsLine(l *state.Lane) []string {
	if !lacksWorkflows(l) {
		return nil
	}
	return []string{"adding or changing a file in " + forge.WorkflowsDir + ", which the lane's credentials cannot push. If the task needs that, ask before you start."}
}
