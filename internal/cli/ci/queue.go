package ci

import (
	"fmt"
	"regexp"
	"strings"
)

// queueBranches starts the name of every branch of GitHub's merge queue.
const queueBranches = "gh-readonly-queue/"

// queuedPull finds the pull request's number, which the payload gives nowhere else.
var queuedPull = regexp.MustCompile(`^` + queueBranches + `.+/pr-(\d+)-[0-9a-f]+$`)

type githubGroup struct {
	Commit string `json:"head_sha"`
	Head   string `json:"head_ref"`
	Base   string `json:"base_ref"`
}

// entry makes e a request to verify the queue's commit. That is compared with the target branch, and
// not with its parent: merging it also merges the entries ahead of it, whatever became of their checks.
func (g githubGroup) entry(e Event) (Event, error) {
	e.Kind, e.Identity = Queued, g.Commit
	e.Ref, e.Head = strings.TrimPrefix(g.Base, "refs/heads/"), strings.TrimPrefix(g.Head, "refs/heads/")
	m := queuedPull.FindStringSubmatch(e.Head)
	if m == nil || e.Ref == "" {
		return Event{}, fmt.Errorf("the merge group's branch %q is not named %sBASE/pr-NUMBER-COMMIT: verify it with kubectl lane run --head", g.Head, queueBranches)
	}
	e.Number = number(m[1])
	return e, nil
}
