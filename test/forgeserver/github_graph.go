package forgeserver

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
)

func (s *Server) graphRoot(w http.ResponseWriter, x *exchange, run *graphRun, operation ast.Operation) object {
	open := func(name string, needs Access, then func(*exchange) any) any {
		repo := s.exchange(w, x.Request, name)
		run.first = cmp.Or(run.first, repo)
		if _, err := os.Stat(repo.dir); err != nil || s.access(name, x.token()) == None {
			return graphProblem{"NOT_FOUND", "Could not resolve to a Repository with the name '" + name + "'."}
		}
		if s.access(name, x.token()) < needs {
			return graphProblem{"FORBIDDEN", "Resource not accessible by this token"}
		}
		return then(repo)
	}
	if operation == ast.Mutation {
		return object{"enqueuePullRequest": resolver(func(args map[string]any) any {
			input, _ := args["input"].(map[string]any)
			name, id, _ := strings.Cut(fmt.Sprint(input["pullRequestId"]), "#")
			number, _ := strconv.Atoi(id)
			return open(name, Write, func(x *exchange) any { return s.enqueue(x, number, input["expectedHeadOid"]) })
		})}
	}
	return object{
		"viewer": object{"login": x.githubLogin()},
		"repository": resolver(func(args map[string]any) any {
			return open(fmt.Sprint(args["owner"], "/", args["name"]), Read, func(x *exchange) any {
				return object{"pullRequest": resolver(func(args map[string]any) any {
					number, _ := args["number"].(int64)
					return s.graphPull(x, int(number))
				})}
			})
		}),
	}
}

var noSuchPull = graphProblem{"NOT_FOUND", "Could not resolve to a PullRequest."}

func (s *Server) enqueue(x *exchange, number int, head any) any {
	switch {
	case number < 1 || number > len(x.Pulls):
		return noSuchPull
	case head != nil && head != x.githubHead(number):
		return graphProblem{"UNPROCESSABLE", "The head of the pull request is not the expected one"}
	case !x.hasQueue(), x.Pulls[number-1].Closed, x.githubPull(number).Queue != nil, s.mergeState(x, number, x.githubBranch(x.Pulls[number-1].Base), x.githubHead(number)) != "CLEAN":
		return graphProblem{"UNPROCESSABLE", "The pull request cannot be added to the merge queue"}
	}
	x.githubPull(number).Queue = &GitHubEntry{}
	return object{"mergeQueueEntry": object{"id": "entry"}}
}

func graphCommit(id string) any {
	if id == "" {
		return nil
	}
	return object{"oid": id}
}

func (s *Server) graphPull(x *exchange, number int) any {
	if number < 1 || number > len(x.Pulls) {
		return noSuchPull
	}
	p, more, head := x.Pulls[number-1], x.githubPull(number), x.githubHead(number)
	comments := len(more.Comments)
	for _, review := range more.Reviews {
		if review.State != "PENDING" {
			comments += len(review.Lines)
		}
	}
	pull := object{
		"id": fmt.Sprint(x.name, "#", number), "state": "OPEN", "headRefOid": head, "baseRefName": p.Base, "isDraft": more.Draft,
		"mergeable": "UNKNOWN", "mergeStateStatus": "UNKNOWN", "reviewDecision": orNull(x.reviewDecision(number)),
		"isMergeQueueEnabled": x.hasQueue(), "mergeQueueEntry": nil, "mergeCommit": graphCommit(more.MergeCommit), "mergedBy": nil,
		"totalCommentsCount": comments, "reviews": connection(more.graphReviews),
		"statusCheckRollup": resolver(func(map[string]any) any { return x.graphRollup(head) }),
	}
	switch {
	case more.MergeCommit != "":
		login, bot := strings.CutSuffix(more.MergedBy, "[bot]")
		pull["state"], pull["mergedBy"] = "MERGED", object{"login": login, "__typename": map[bool]string{false: "User", true: "Bot"}[bot]}
		return pull
	case p.Closed:
		pull["state"] = "CLOSED"
		return pull
	case more.Queue != nil:
		pull["mergeQueueEntry"] = object{"headCommit": graphCommit(more.Queue.Commit), "baseCommit": graphCommit(more.Queue.Onto)}
	}
	base := x.githubBranch(p.Base)
	if pair := base + head; pair != more.Computed {
		more.Computed, more.Asked = pair, 0
	}
	if more.Asked++; more.Asked > x.github().Computing {
		state := s.mergeState(x, number, base, head)
		pull["mergeStateStatus"], pull["mergeable"] = state, map[bool]string{false: "MERGEABLE", true: "CONFLICTING"}[state == "DIRTY"]
	}
	return pull
}

func (p *GitHubPull) graphReviews(args map[string]any) any {
	states, filtered := args["states"].([]any)
	last, _ := args["last"].(int64)
	nodes := []object{}
	for i, review := range p.Reviews {
		if !filtered || slices.Contains(states, any(review.State)) {
			nodes = append(nodes, object{"id": fmt.Sprint("review", i)})
		}
	}
	return object{"totalCount": len(nodes), "nodes": nodes[max(len(nodes)-int(last), 0):]}
}

// graphRollup is null for a commit that nothing has reported on.
func (x *exchange) graphRollup(commit string) any {
	contexts, counts, byState := []object{}, []object{}, map[string]int{}
	for name, i := range x.newestStatuses(commit) {
		contexts = append(contexts, object{"context": name, "state": strings.ToUpper(x.Statuses[i].State), "createdAt": time.Unix(int64(i), 0).UTC().Format(time.RFC3339)})
	}
	for _, run := range x.github().Runs {
		if run.Commit == commit {
			byState[strings.ToUpper(cmp.Or(run.Conclusion, "in_progress"))]++
		}
	}
	for state, count := range byState {
		counts = append(counts, object{"state": state, "count": count})
	}
	if len(contexts)+len(counts) == 0 {
		return nil
	}
	return object{"commit": object{"status": object{"contexts": contexts}},
		"contexts": connection(func(map[string]any) any { return object{"checkRunCountsByState": counts} })}
}
