package forge

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Reviews and builds are one connection each.
const githubGlanceFields = `state headRefOid baseRefName isDraft mergeable mergeStateStatus totalCommentsCount
mergeQueueEntry { headCommit { oid } baseCommit { oid } }`

const githubReviewFields = `reviews(last: 1, states: [APPROVED, CHANGES_REQUESTED, COMMENTED]) { totalCount nodes { id } }`

const githubBuildFields = `statusCheckRollup { commit { status { contexts { context state createdAt } } }
contexts(first: 1) { checkRunCountsByState { state count } } }`

type githubSight struct {
	githubStanding
	TotalCommentsCount int
	Reviews            *struct {
		TotalCount int
		Nodes      []struct{ ID string }
	}
	StatusCheckRollup struct {
		Commit struct {
			Status struct {
				Contexts []struct{ Context, State, CreatedAt string }
			}
		}
		Contexts struct {
			CheckRunCountsByState []struct {
				State string
				Count int
			}
		}
	}
}

// githubMark has the parts of a mark that a glance may not bring.
type githubMark struct{ head, fit, reviews, builds string }

// mark takes from the last one what was not asked for, and what GitHub is still working out. Otherwise
// each move of the target branch would change the mark of every pull request, twice.
func (p *githubSight) mark(m githubMark, withBuilds bool) (githubMark, Glance) {
	if m.head != p.HeadRefOid {
		m = githubMark{head: p.HeadRefOid, reviews: m.reviews}
	}
	if !p.computing() {
		// BLOCKED, which is usual while the gate is pending, is the same as not knowing.
		m.fit = map[string]string{"DIRTY": "conflicts", "BEHIND": "behind", "CLEAN": "free", "UNSTABLE": "free", "HAS_HOOKS": "free"}[p.MergeStateStatus]
		if p.Mergeable == "CONFLICTING" {
			m.fit = "conflicts"
		}
	}
	if p.Reviews != nil {
		m.reviews = fmt.Sprint(*p.Reviews) // a dismissal lowers the count
	}
	if withBuilds {
		m.builds = p.finished()
	}
	parts := []any{p.State, p.HeadRefOid}
	if p.State == "OPEN" {
		parts = append(parts, m, p.BaseRefName, p.IsDraft, p.TotalCommentsCount, p.MergeQueueEntry != nil, p.queued())
	}
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintln(hash, part)
	}
	return m, Glance{Mark: fmt.Sprintf("%.12x", hash.Sum(nil)), Ended: p.State != "OPEN"}
}

func (p *githubSight) finished() string {
	var all []string
	for _, runs := range p.StatusCheckRollup.Contexts.CheckRunCountsByState {
		if runs.Count > 0 && githubOutcome(runs.State) != Pending {
			all = append(all, fmt.Sprint(runs))
		}
	}
	for _, status := range p.StatusCheckRollup.Commit.Status.Contexts {
		if status.Context != StatusContext && githubOutcome(status.State) != Pending {
			all = append(all, fmt.Sprint(status))
		}
	}
	slices.Sort(all)
	return strings.Join(all, "")
}
