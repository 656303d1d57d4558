package forgeserver

import (
	"cmp"
	"net/http"
	"os/exec"
)

// gitlabTree is the result of merging a merge request, or empty if that conflicts.
func (x *exchange) gitlabTree(p Pull, head string) string {
	out, err := exec.CommandContext(x.Context(), "git", "--git-dir", x.dir, "merge-tree", "--write-tree", "refs/heads/"+p.Base, head).Output()
	if err != nil {
		return ""
	}
	return string(out[:len(out)-1])
}

// mergeStatuses are merge_status and detailed_merge_status. The second goes by DetailedMergeStatusService,
// which names the first obstacle, and looks at git's late and at the pipeline last.
func (x *exchange) mergeStatuses(number int, m *MergeRequest) (plain, detailed string) {
	p, head, project := x.Pulls[number-1], m.Versions[len(m.Versions)-1].Head, Part[GitLabProject](x.Repository)
	switch {
	case p.Closed:
		return "can_be_merged", "not_open"
	case m.Unchecked:
		return "checking", "checking"
	}
	plain, detailed = "can_be_merged", "mergeable"
	if x.gitlabTree(p, head) == "" {
		plain, detailed = "cannot_be_merged", "conflict"
	} else if cmp.Or(project.MergeMethod, "merge") != "merge" && x.git("merge-base", "refs/heads/"+p.Base, head) != x.branch(p.Base) {
		detailed = "need_rebase"
	}
	if detailed = cmp.Or(m.Obstacle, detailed); m.Draft {
		detailed = "draft_status"
	}
	if detailed == "mergeable" && !project.PipelinesOptional {
		switch x.pipeline(x.headPipeline(number))["status"] {
		case "success":
		case "running":
			detailed = "ci_still_running"
		default:
			detailed = "ci_must_pass"
		}
	}
	return plain, detailed
}

// refuseMerge has what merging and joining a train both check. Its status is 0 if all is well.
func (x *exchange) refuseMerge(number int, m *MergeRequest) reply {
	switch head := x.tip(number); {
	case Part[GitLabProject](x.Repository).Protected:
		return refuse(http.StatusUnauthorized, "401 Unauthorized")
	case cmp.Or(x.field("sha"), head) != head:
		return refuse(http.StatusConflict, "SHA does not match HEAD of source branch: "+head)
	}
	m.Squash = m.Squash || string(x.fields["squash"]) == "true"
	return reply{}
}

func gitlabMerge(x *exchange, number int, m *MergeRequest) reply {
	if refusal := x.refuseMerge(number, m); refusal.status != 0 {
		return refusal
	}
	if _, detailed := x.mergeStatuses(number, m); detailed != "mergeable" {
		return refuse(http.StatusMethodNotAllowed, "405 Method Not Allowed")
	}
	p, project, last := &x.Pulls[number-1], Part[GitLabProject](x.Repository), x.tip(number)
	commit := func(tree string, parents ...string) string {
		return x.git(append([]string{"-c", "user.name=GitLab", "-c", "user.email=gitlab@example.com", "commit-tree", "-m", "Merge " + p.Head, tree}, parents...)...)
	}
	if project.SquashOption == "always" || m.Squash && project.SquashOption != "never" {
		last = commit(last+"^{tree}", "-p", x.git("merge-base", "refs/heads/"+p.Base, last))
		m.SquashCommit = last
	}
	if project.MergeMethod != "ff" {
		last = commit(x.gitlabTree(*p, last), "-p", x.branch(p.Base), "-p", last)
		m.MergeCommit = last
	}
	x.git("update-ref", "refs/heads/"+p.Base, last)
	p.Closed, m.MergedBy = true, GitLabSelf
	return reply{http.StatusOK, mergeRequest(x, number)}
}

// gitlabTrain reads or adds a merge request's car. The train never moves.
func gitlabTrain(x *exchange, number int, m *MergeRequest) reply {
	car := object{"status": "idle"}
	switch {
	case x.Method == http.MethodGet && m.OnTrain:
		return reply{http.StatusOK, car}
	case x.Method == http.MethodGet || !Part[GitLabProject](x.Repository).Trains:
		return notFound
	case m.OnTrain:
		return refuse(http.StatusBadRequest, "Failed to merge")
	}
	if refusal := x.refuseMerge(number, m); refusal.status != 0 {
		return refusal
	}
	m.OnTrain = true
	return reply{http.StatusCreated, []object{car}}
}
