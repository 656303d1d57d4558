package forgeserver

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// githubBranch spares a process where it can: a test may glance at a branch many thousand times.
func (x *exchange) githubBranch(name string) string {
	if loose, err := os.ReadFile(filepath.Join(x.dir, "refs/heads", filepath.Clean("/"+name))); err == nil {
		return strings.TrimSpace(string(loose))
	}
	return x.branch(name)
}

func (x *exchange) githubHead(number int) string {
	if p := x.Pulls[number-1]; !p.Closed {
		return x.githubBranch(p.Head)
	}
	return cmp.Or(x.tip(number), x.githubBranch(x.Pulls[number-1].Head))
}

// meeting is how a head fits a base.
type meeting struct{ conflicts, behind bool }

func (s *Server) meet(x *exchange, base, head string) meeting {
	m, ok := s.meetings[base+head]
	if !ok {
		// A clean merge prints its tree and no more.
		m = meeting{strings.Contains(x.git("merge-tree", "--write-tree", base, head), "\n"), x.git("merge-base", base, head) != base}
		s.meetings[base+head] = m
	}
	return m
}

// reviewDecision is empty unless the rules ask for approvals.
func (x *exchange) reviewDecision(number int) string {
	last, count := map[string]string{}, map[string]int{}
	for _, review := range x.githubPull(number).Reviews {
		if role := x.baseRole(review.Login); review.State != "COMMENTED" && review.State != "PENDING" && (role == "write" || role == "admin") {
			last[review.Login] = review.State
		}
	}
	for _, state := range last {
		count[state]++
	}
	switch needed := max(x.github().Protection.Approvals, x.github().Ruleset.Approvals); {
	case needed == 0:
		return ""
	case count["CHANGES_REQUESTED"] > 0:
		return "CHANGES_REQUESTED"
	case count["APPROVED"] < needed:
		return "REVIEW_REQUIRED"
	}
	return "APPROVED"
}

func (x *exchange) checkPasses(commit, name string, app int) bool {
	var results []string
	if i, ok := x.newestStatuses(commit)[name]; ok {
		results = append(results, x.Statuses[i].State)
	}
	for _, run := range slices.Backward(x.github().Runs) {
		if run.Commit == commit && run.Name == name && cmp.Or(app, run.App) == run.App {
			results = append(results, run.Conclusion)
			break
		}
	}
	return results != nil && !slices.ContainsFunc(results, func(r string) bool { return r != "success" && r != "neutral" && r != "skipped" })
}

// mergeState is what GitHub finds once it has worked it out.
func (s *Server) mergeState(x *exchange, number int, base, head string) string {
	m, repo := s.meet(x, base, head), *x.github()
	if repo.Bypass {
		repo.Ruleset = GitHubRules{}
	}
	blocked := cmp.Or(x.reviewDecision(number), "APPROVED") != "APPROVED"
	for _, rules := range []GitHubRules{repo.Protection, repo.Ruleset} {
		for name, app := range rules.Checks {
			blocked = blocked || !x.checkPasses(head, name, app)
		}
	}
	switch {
	case m.conflicts:
		return "DIRTY"
	case m.behind && (repo.Protection.UpToDate || repo.Ruleset.UpToDate):
		return "BEHIND"
	case blocked:
		return "BLOCKED"
	}
	return "CLEAN"
}

func githubCompare(x *exchange) reply {
	base, head, _ := strings.Cut(x.PathValue("range"), "...")
	behind, err := strconv.Atoi(x.git("rev-list", "--count", x.commit(head)+".."+x.commit(base)))
	if err != nil {
		return notFound
	}
	return reply{http.StatusOK, object{"behind_by": behind}}
}

func (x *exchange) hasQueue() bool { return x.github().Protection.Queue || x.github().Ruleset.Queue }

// githubMerge lets its administrator past every rule. For a rebase it makes one commit, however many there were.
func (s *Server) githubMerge(x *exchange, number int) reply {
	p, head, method := &x.Pulls[number-1], x.tip(number), cmp.Or(x.field("merge_method"), "merge")
	base := x.githubBranch(p.Base)
	switch {
	case !slices.Contains([]string{"merge", "squash", "rebase"}, method):
		return invalid("merge_method is not included in the list")
	case p.Closed, x.githubPull(number).Draft, s.meet(x, base, head).conflicts:
		return refuse(http.StatusMethodNotAllowed, "Pull Request is not mergeable")
	case cmp.Or(x.field("sha"), head) != head:
		return refuse(http.StatusConflict, "Head branch was modified. Review and try the merge again.")
	}
	args := []string{"-c", "user.name=GitHub", "-c", "user.email=noreply@example.com", "commit-tree", x.git("merge-tree", "--write-tree", base, head), "-m", "Merge " + p.Title, "-p", base}
	if method == "merge" {
		args = append(args, "-p", head)
	}
	merged := x.githubPull(number)
	p.Closed, merged.MergeCommit, merged.MergedBy = true, x.git(args...), x.githubLogin()
	x.git("update-ref", "refs/heads/"+p.Base, merged.MergeCommit, base)
	return reply{http.StatusOK, object{"sha": merged.MergeCommit, "merged": true}}
}
