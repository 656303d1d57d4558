// Package publish takes a verified change to the git host, and tells the forge of it.
// Every step may be repeated after a crash.
package publish

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Host is where one lane's work goes.
type Host struct {
	Lane protocol.Lane
	Work protocol.Work
	// Repo holds the work. It has no working tree, so nothing from the repository runs beside the credentials.
	Repo   *git.Repo
	Remote git.Remote
	// Forge is nil for plain git.
	Forge *forge.Client
	// Redact is for what people and builds have written, and Store keeps a file of that for the agent.
	Redact func(string) string
	Store  func(ctx context.Context, file string, data []byte) (*protocol.Artifact, error)
}

// ForgeError is the forge's doing, and not the git host's.
type ForgeError struct {
	Doing string
	Err   error
}

func (e *ForgeError) Error() string { return e.Doing + ": " + e.Err.Error() }
func (e *ForgeError) Unwrap() error { return e.Err }

// Publish pushes the verified tree and, on a forge, sets its status and proposes it.
func (h Host) Publish(ctx context.Context, task protocol.PublishTask, account scan.Account) (*protocol.PublishReport, error) {
	if own := protocol.BranchPrefix(h.Lane.Namespace); !strings.HasPrefix(task.Branch, own) {
		return nil, fmt.Errorf("only branches under %s are pushed to", own)
	}
	if conflicts, err := h.checkRef(ctx, task); err != nil || conflicts {
		return &protocol.PublishReport{Conflicts: conflicts}, err
	}
	parents, err := h.parents(ctx, task)
	if err != nil {
		return nil, err
	}
	// Whatever the host, the repository's own CI must see the commit.
	message := inert.Unskippable(Message(task, account))
	if h.Forge != nil {
		message = inert.Text(message) // a commit closes issues, too
	}
	commit, err := h.Repo.Commit(ctx, h.Work.Tree, parents[0], message, task.Time, parents[1:]...)
	if err != nil {
		return nil, err
	}
	report := &protocol.PublishReport{Branch: task.Branch}
	if h.Forge == nil || task.Proposal == nil {
		report.Commit, err = h.push(ctx, task, commit, parents)
		return report, err
	}

	// An earlier pod may have proposed it and died. What a person then closed or merged must not come back.
	closed, found, err := h.Forge.Closed(ctx, task.Branch, commit)
	if err != nil {
		return nil, &ForgeError{"looking for the pull request", err}
	}
	if found {
		report.Commit, report.PullRequest = commit, &protocol.PullRequest{URL: closed.URL, Number: int64(closed.Number)}
		return report, nil
	}

	// The branch may turn out to hold another commit, but only of the same tree on the same parents.
	status, target, err := h.judge(ctx, *task.Repository.Forge, commit, task.Proposal.Verdict)
	if err != nil {
		return nil, err
	}
	if report.Commit, err = h.push(ctx, task, commit, parents); err != nil {
		return nil, err
	}
	status.Commit, report.Status = report.Commit, &status
	settings := task.Proposal.Settings
	pull, err := h.Forge.EnsurePullRequest(ctx, forge.PullRequestSpec{
		Head: task.Branch, Base: target.Name, Title: title(task, message),
		Body:   body(h.Lane, task.Revision, *task.Proposal, account.Report.Text, status),
		Labels: settings.Labels, Reviewers: settings.Reviewers, Draft: settings.Draft,
	})
	if err != nil {
		return nil, &ForgeError{"opening the pull request", err}
	}
	report.PullRequest, report.Unmet = &protocol.PullRequest{URL: pull.URL, Number: int64(pull.Number)}, pull.Unmet
	// Last, so that nothing can be merged before the pull request says what it holds.
	return report, h.set(ctx, &status)
}

// title is for a new pull request. One that replaces a closed one holds the original request's work too, and is named for that.
func title(task protocol.PublishTask, message string) string {
	if earlier := task.Proposal.Story.Earlier; task.Continues != "" && len(earlier) > 0 {
		message = inert.Text(inert.Unskippable(text.CommitMessage(earlier[0].Text)))
	}
	subject, _, _ := strings.Cut(message, "\n")
	return cmp.Or(subject, task.Branch)
}

// Message is the agent's commit message if it wrote one, and otherwise the task's. The trailers follow.
func Message(task protocol.PublishTask, account scan.Account) string {
	if account.Message.Text != "" {
		return text.CommitMessage(account.Message.Text) + task.Trailers
	}
	return task.Message + task.Trailers
}

// parents returns those of the commit to publish, and fetches what a push of it needs.
func (h Host) parents(ctx context.Context, task protocol.PublishTask) ([]string, error) {
	base, continues := h.Work.Base, task.Continues
	if continues == "" {
		// The host does not have a base that merges several dependencies, so that is pushed too.
		if len(h.Work.BaseParents) == 0 {
			return []string{base}, nil
		}
		return []string{base}, h.Remote.FetchHistory(ctx, h.Repo, h.Work.BaseParents...)
	}
	if err := h.Remote.FetchHistory(ctx, h.Repo, append([]string{continues}, h.Work.Foundations()...)...); err != nil {
		return nil, err
	}
	if has, err := h.Repo.Contains(ctx, continues, base); err != nil || has {
		return []string{continues}, err
	}
	// After a rebase, merging the new base in rewrites nothing.
	merged, conflicts, err := h.Repo.Merge(ctx, continues, base)
	if err != nil || len(conflicts) > 0 || merged == h.Work.Tree {
		return []string{continues, base}, err
	}
	// A forge's "rebase and merge" drops merge commits with all that they hold, so further work gets a commit of its own.
	merge, err := h.Repo.Commit(ctx, merged, continues, "Merge the new base\n", task.Time, base)
	return []string{merge}, err
}

func (h Host) push(ctx context.Context, task protocol.PublishTask, commit string, parents []string) (string, error) {
	// First, so that nobody can fetch a pointer to nothing.
	if err := h.Remote.PushLFS(ctx, h.Repo, h.Work.Tree, task.Branch); err != nil {
		return "", err
	}
	if task.Continues != "" {
		return h.Remote.Continue(ctx, h.Repo, task.Branch, task.Continues, commit, h.Work.Tree, parents...)
	}
	return h.Remote.Publish(ctx, h.Repo, task.Branch, commit, h.Work.Tree, parents[0])
}
