package runner

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// chooseBase also returns the tree that is the lane's work on that base, if this run makes one.
func (p *pinning) chooseBase(ctx context.Context) (report protocol.PrepareReport, tree string, err error) {
	task, ref := p.Prepare, p.Prepare.Ref
	if task.KeepBase {
		if len(p.Work.BaseParents) > 0 { // only the store has a merge of dependencies
			_, err = p.download(ctx, protocol.Work{Base: p.Work.Base}, p.layout)
		}
		return protocol.PrepareReport{Base: p.Work.Base, BaseParents: p.Work.BaseParents, KeptBase: true}, "", err
	}
	rebasing := p.Work.Base != ""
	if err := p.settleAfter(ctx, rebasing); err != nil {
		return report, "", err
	}
	withRef := rebasing || task.WithRef
	if len(task.After) > 0 && !withRef {
		ref = task.After[0]
	}
	tip, err := p.refs.Resolve(ref)
	switch {
	case err != nil:
		return report, "", hostProblem(resolving(ref), err)
	case task.Head != "" && rebasing:
		return p.adoptPush(ctx, tip)
	case task.Continue != nil:
		return p.takeOver(ctx, tip)
	case len(task.After) > 1, len(task.After) == 1 && withRef:
		return p.mergeDependencies(ctx, tip)
	case task.Head != "":
		return p.adoptHead(ctx, tip)
	case p.Work.Tree != "" && p.Work.Base != tip:
		return p.rebase(ctx, tip)
	}
	return protocol.PrepareReport{Base: tip}, "", nil
}

func resolving(ref string) string { return fmt.Sprintf("resolving %q", cmp.Or(ref, "HEAD")) }

// adoptHead makes a branch's whole difference from tip the lane's work.
func (p *pinning) adoptHead(ctx context.Context, tip string) (report protocol.PrepareReport, tree string, err error) {
	if report.Head, err = p.refs.Resolve(p.Prepare.Head); err != nil {
		return report, "", hostProblem(fmt.Sprintf("resolving the head %q", p.Prepare.Head), err)
	}
	repo, err := p.fetchHistory(ctx, tip, report.Head)
	if err != nil {
		return report, "", err
	}
	if report.Base, err = repo.MergeBase(ctx, tip, report.Head); err != nil {
		return report, "", hostProblem("comparing the head with the ref", err)
	}
	tree, err = repo.Tree(ctx, report.Head)
	return report, tree, err
}

// mergeDependencies makes a base that holds tip and what every dependency published.
func (p *pinning) mergeDependencies(ctx context.Context, tip string) (report protocol.PrepareReport, _ string, _ error) {
	if p.Work.Tree != "" {
		if _, err := p.download(ctx, p.Work, p.layout); err != nil {
			return report, "", err
		}
	}
	commits := append([]string{tip}, p.Prepare.After...)
	repo, err := p.fetchHistory(ctx, commits...)
	if err != nil {
		return report, "", err
	}
	report, conflicts, err := mergeAll(ctx, repo, commits)
	if err != nil {
		return report, "", err
	}
	if len(conflicts) > 0 {
		return report, "", &protocol.Problem{Obstacle: reason.DependenciesConflict, Message: fmt.Sprintf(
			"the dependencies' changes conflict with each other or with the ref, in %s; merge them first, or make one of those lanes depend on the other", text.Line(strings.Join(conflicts, ", "), 300))}
	}
	return p.carry(ctx, repo, report)
}

// rebase moves the lane's work to tip.
func (p *pinning) rebase(ctx context.Context, tip string) (protocol.PrepareReport, string, error) {
	report := protocol.PrepareReport{Base: tip}
	repo, err := p.download(ctx, p.Work, p.layout)
	if err != nil {
		return report, "", err
	}
	if err := p.remote.Fetch(ctx, repo, tip); err != nil {
		return report, "", hostProblem("fetching "+tip, err)
	}
	return p.carry(ctx, repo, report)
}

// carry puts the lane's work, if it has any, on the report's base. Conflicts stay in the work, for the agent.
func (p *pinning) carry(ctx context.Context, repo *git.Repo, report protocol.PrepareReport) (protocol.PrepareReport, string, error) {
	if p.Work.Tree == "" {
		return report, "", nil
	}
	return replay(ctx, repo, p.Work.Base, p.Work.Tree, report)
}

func replay(ctx context.Context, repo *git.Repo, from, work string, report protocol.PrepareReport) (protocol.PrepareReport, string, error) {
	tree, conflicts, err := repo.Replay(ctx, from, work, report.Base)
	report.Conflicts = named(conflicts)
	return report, tree, err
}

// named keeps a report small. Policy finds conflict markers in any file.
func named(conflicts []string) []string { return conflicts[:min(len(conflicts), 1000)] }

func (p *pinning) fetchHistory(ctx context.Context, commits ...string) (*git.Repo, error) {
	repo, err := git.Init(ctx, p.layout, commits[0])
	if err != nil {
		return nil, err
	}
	return repo, hostProblem("fetching "+strings.Join(commits, " and "), p.remote.FetchHistory(ctx, repo, commits...))
}
