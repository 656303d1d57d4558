package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// followedRequest is a merge request with what tells how far it is from being merged.
type followedRequest struct {
	mergeRequest
	Draft, Squash bool
	UpdatedAt     time.Time `json:"updated_at"`
	// MergeStatus is git's verdict alone. Detailed names only the first obstacle, which may hide a conflict.
	MergeStatus  string     `json:"merge_status"`
	Detailed     string     `json:"detailed_merge_status"`
	MergeCommit  string     `json:"merge_commit_sha"`
	SquashCommit string     `json:"squash_commit_sha"`
	MergeUser    gitlabUser `json:"merge_user"`
}

const (
	needRebase    = "need_rebase"
	stillChecking = "GitLab is still checking whether it can be merged"

	// checkPolls is how many seconds a snapshot waits for that check, which reading may itself have started.
	checkPolls = 8
)

// obstacles puts detailed_merge_status into words.
var obstacles = map[string]string{
	"mergeable":                "",
	"approvals_syncing":        stillChecking,
	"checking":                 stillChecking,
	"preparing":                stillChecking,
	"unchecked":                stillChecking,
	"ci_must_pass":             "its pipeline must succeed",
	"ci_still_running":         "its pipeline has not finished",
	"conflict":                 "it has conflicts",
	"discussions_not_resolved": "all threads must be resolved",
	"draft_status":             "it is a draft",
	"merge_request_blocked":    "another merge request must be merged first",
	"merge_time":               "it is set to be merged later",
	needRebase:                 "it must be rebased",
	"not_approved":             "it lacks a required approval",
	"not_open":                 "it is not open",
	"requested_changes":        "a reviewer has requested changes",
}

// state takes a locked one for open: GitLab is trying to merge it, which may fail.
func (m followedRequest) state() PullState {
	switch m.State {
	case "merged":
		return Merged
	case "closed":
		return Closed
	}
	return Open
}

func (m followedRequest) held() string {
	if words, known := obstacles[m.Detailed]; known || m.Detailed == "" {
		return words
	}
	return "GitLab reports " + text.Line(strings.ReplaceAll(m.Detailed, "_", " "), 60)
}

func (m followedRequest) snapshot() Snapshot {
	s := Snapshot{State: m.state(), Head: m.SHA, Base: m.TargetBranch, Draft: m.Draft}
	if s.State == Open {
		s.MayConflict, s.Behind, s.Held = m.MergeStatus != "can_be_merged", m.Detailed == needRebase, m.held()
	}
	if s.State == Merged {
		s.MergeCommit, s.MergedBy = cmp.Or(m.MergeCommit, m.SquashCommit, m.SHA), m.MergeUser.Username
	}
	return s
}

func (g gitlab) requestPath(number int) string {
	return fmt.Sprintf("%s/merge_requests/%d", g.project, number)
}

func (g gitlab) followed(ctx context.Context, number int) (followedRequest, error) {
	return call[followedRequest](ctx, g.api, http.MethodGet, g.requestPath(number), nil)
}

func (g gitlab) checked(ctx context.Context, number int) (followedRequest, error) {
	for polls := 0; ; polls++ {
		m, err := g.followed(ctx, number)
		if err != nil || m.state() != Open || m.held() != stillChecking || polls == checkPolls {
			return m, err
		}
		select {
		case <-ctx.Done():
			return m, ctx.Err()
		case <-time.After(min(time.Second, g.api.patience)):
		}
	}
}

// waitsOnlyForUs reports whether the pipeline would pass with a success, which is the caller's own to set.
func (p place) waitsOnlyForUs() bool {
	return (p.judged() || p.vacant()) &&
		slices.ContainsFunc(p.jobs, func(j job) bool { return j.Name == StatusContext && j.Status != "success" }) &&
		p.passed()
}

// snapshot never sets Queued. A merge train's pipeline asks for no status of ours.
func (g gitlab) snapshot(ctx context.Context, number int) (Snapshot, error) {
	m, err := g.checked(ctx, number)
	if err != nil || m.state() != Open {
		return m.snapshot(), err
	}
	s := m.snapshot()
	if strings.HasPrefix(m.Detailed, "ci_") { // GitLab looks at the pipeline last, so nothing else is in the way
		p, err := g.placeOf(ctx, m.mergeRequest)
		if err != nil {
			return Snapshot{}, err
		}
		if p.waitsOnlyForUs() {
			s.Held = ""
		}
	}
	talk, err := g.talk(ctx, number)
	if err != nil {
		return Snapshot{}, err
	}
	// These are read last, so that they have every push that came before a review.
	versions, err := list[diffVersion](ctx, g.api, g.requestPath(number)+"/versions", hundred())
	if err != nil {
		return Snapshot{}, err
	}
	s.Remarks = talk.remarks(versions)
	return s, nil
}

func (g gitlab) comments(ctx context.Context, number int) (all []comment, err error) {
	notes, err := g.notes(ctx, number)
	for _, n := range notes {
		if n.written() && n.Position == nil {
			all = append(all, comment{n.ID, n.Author.Username, n.Body})
		}
	}
	return all, err
}

func (g gitlab) writeComment(ctx context.Context, number int, id int64, body string) (err error) {
	path, note := g.requestPath(number)+"/notes", fields{"body": body}
	if id == 0 {
		_, err = once[struct{}](ctx, g.api, http.MethodPost, path, note)
	} else {
		_, err = call[struct{}](ctx, g.api, http.MethodPut, fmt.Sprintf("%s/%d", path, id), note)
	}
	return err
}

func (g gitlab) setBody(ctx context.Context, number int, body string) error {
	_, err := call[struct{}](ctx, g.api, http.MethodPut, g.requestPath(number), fields{"description": body})
	return err
}
