package runner

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// askAboutWorkflows answers a prepare task's question, if it has one.
func (j *job) askAboutWorkflows(ctx context.Context, ofGit secret) (lacks bool, err error) {
	task := cmp.Or(j.Prepare.Repository.Forge, &protocol.ForgeAccess{}).Workflows
	if lacks = task != nil && j.lacksWorkflows(ctx, j.Prepare.Repository, ofGit); lacks && task.InScope {
		return true, workflowsProblem("the lane's scope is in")
	}
	return lacks, nil
}

// lacksWorkflows reports whether GitHub is known to refuse a workflow from the token that git has here. It only
// spares a lane the work before a refusal, so a forge that gives no answer stops nothing.
func (j *job) lacksWorkflows(ctx context.Context, repo protocol.RepositoryAccess, ofGit secret) bool {
	if !strings.HasPrefix(strings.ToLower(repo.URL), "http") {
		return false // an SSH key needs no such permission
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if ofGit.holds("password") { // git prefers that to the forge's own Secret
		access := *repo.Forge
		access.Secret, repo.Forge = "", &access
	}
	client, err := j.signIn(ctx, repo, ofGit)
	if err != nil {
		return false
	}
	lacks, _ := client.LacksWorkflows(ctx)
	return lacks
}

// writesWorkflow finds a workflow that a change creates or updates, which is what GitHub refuses.
func writesWorkflow(changes []git.Change) bool {
	return slices.ContainsFunc(changes, func(c git.Change) bool {
		return !c.New.Absent() && strings.HasPrefix(c.Path, forge.WorkflowsDir+"/")
	})
}

func workflowsProblem(cause string) *protocol.Problem {
	return &protocol.Problem{
		Obstacle: reason.WorkflowsPermissionMissing,
		Message:  cause + " " + forge.WorkflowsDir + ", which GitHub does not let git's credentials push; " + forge.WorkflowsAdvice,
	}
}
