package forge

import (
	"context"
	"errors"
	"fmt"
)

// githubStanding is where a pull request stands with its target branch. Only GraphQL has all of it.
type githubStanding struct {
	ID, State, HeadRefOid, BaseRefName string
	IsDraft                            bool
	Mergeable, MergeStateStatus        string
	ReviewDecision                     string
	IsMergeQueueEnabled                bool
	MergeQueueEntry                    *struct{ HeadCommit, BaseCommit struct{ Oid string } }
	MergeCommit                        struct{ Oid string }
	MergedBy                           struct {
		Login string
		Type  string `json:"__typename"`
	}
}

const githubStandingFields = `id state headRefOid baseRefName isDraft mergeable mergeStateStatus reviewDecision isMergeQueueEnabled
mergeQueueEntry { headCommit { oid } baseCommit { oid } } mergeCommit { oid } mergedBy { __typename login }`

var errComputing = errors.New("GitHub has not yet worked out whether the pull request can be merged")

// computing is true for a while after either branch has moved. It is the asking that starts the work.
func (p githubStanding) computing() bool {
	return p.State == "OPEN" && p.MergeQueueEntry == nil && (p.Mergeable == "UNKNOWN" || p.MergeStateStatus == "UNKNOWN")
}

// standing returns errComputing beside an answer that may soon be better.
func (g github) standing(ctx context.Context, number int) (githubStanding, error) {
	data, err := graph[struct {
		Repository struct{ PullRequest githubStanding }
	}](ctx, g.api, fmt.Sprintf("query { %s { pullRequest(number: %d) { %s } } }", graphRepository(g.api.site), number, githubStandingFields), nil)
	if err == nil && data.Repository.PullRequest.computing() {
		err = errComputing
	}
	return data.Repository.PullRequest, err
}

func (g github) snapshot(ctx context.Context, number int) (Snapshot, error) {
	p, err := retry(ctx, g.api.patience, func() (githubStanding, error) { return g.standing(ctx, number) })
	if err != nil && !errors.Is(err, errComputing) {
		return Snapshot{}, err
	}
	s := Snapshot{Head: p.HeadRefOid, Base: p.BaseRefName, Draft: p.IsDraft, MayConflict: p.Mergeable != "MERGEABLE"}
	switch p.State {
	case "MERGED":
		s.State, s.MergeCommit, s.MergedBy = Merged, p.MergeCommit.Oid, p.MergedBy.Login
		if p.MergedBy.Type == "Bot" {
			s.MergedBy += "[bot]" // as everywhere else, so that it cannot be taken for a person
		}
		return s, nil
	case "CLOSED":
		s.State = Closed
		return s, nil
	case "OPEN":
		if s.Held, err = g.held(ctx, p); err != nil {
			return Snapshot{}, err
		}
		s.State, s.Behind, s.Queued = Open, p.MergeStateStatus == "BEHIND" || s.Held == githubBehind, p.queued()
		s.Remarks, err = g.remarks(ctx, number)
		return s, err
	}
	return Snapshot{}, fmt.Errorf("GitHub gives the pull request the unknown state %q", p.State)
}

// verdict is what GitHub itself holds against a merge.
func (p githubStanding) verdict() string {
	switch {
	case p.IsDraft:
		return "it is a draft"
	case p.Mergeable == "CONFLICTING", p.MergeStateStatus == "DIRTY":
		return "it conflicts with the target branch"
	case p.MergeStateStatus == "BEHIND":
		return githubBehind
	case p.ReviewDecision == "CHANGES_REQUESTED":
		return "a reviewer has requested changes"
	case p.ReviewDecision == "REVIEW_REQUIRED":
		return "it lacks a required approval"
	case p.MergeStateStatus == "BLOCKED" && !p.IsMergeQueueEnabled:
		// A queue may itself be the rule that blocks. It checks the others at its door, for everyone.
		return "a required check or another rule of the target branch is not met"
	}
	return ""
}

// queued is nil for an entry that still waits for its turn to be built.
func (p githubStanding) queued() *Queued {
	entry := p.MergeQueueEntry
	if entry == nil || entry.HeadCommit.Oid == "" || entry.BaseCommit.Oid == "" {
		return nil
	}
	return &Queued{Commit: entry.HeadCommit.Oid, Onto: entry.BaseCommit.Oid}
}
