package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// prepare pins the base, stores its snapshot unless another lane already has, and
// builds the context bundle. It has no working tree, so nothing from the repository
// runs beside the credential.
func (j *job) prepare(ctx context.Context) (report *protocol.PrepareReport, err error) {
	pin := func(ctx context.Context) (err error) {
		report, err = j.pin(ctx)
		return err
	}
	if j.Prepare.KeepBase {
		report = &protocol.PrepareReport{Base: j.Work.Base, KeptBase: true}
	} else if err := withinRoom(ctx, j.scratch, protocol.MaxFetchSize, pin); err != nil {
		return nil, err
	}
	// The bundle is built from a download of its own, and the disk has no room for both.
	if err := os.RemoveAll(filepath.Join(j.scratch, "git")); err != nil {
		return nil, err
	}
	report.After = j.Prepare.After
	if j.Prepare.Context != nil {
		report.Context, err = j.buildBundle(ctx, report.Base)
	}
	return report, err
}

func (j *job) pin(ctx context.Context) (*protocol.PrepareReport, error) {
	remote, err := j.connect(ctx, j.Prepare.Repository, protocol.GitSecretDir)
	if err != nil {
		return nil, err
	}
	task, ref := j.Prepare, j.Prepare.Ref
	rebasing := j.Work.Base != ""
	if len(task.After) > 0 && !rebasing {
		ref = task.After[0]
	}
	tip, err := remote.Resolve(ctx, ref)
	if err != nil {
		return nil, hostProblem(fmt.Sprintf("resolving %q", cmp.Or(ref, "HEAD")), err)
	}
	layout := git.Layout{Dir: filepath.Join(j.scratch, "git")}
	switch {
	case len(task.After) > 1, len(task.After) == 1 && rebasing:
		return j.mergeDependencies(ctx, remote, layout, tip)
	case task.Head != "":
		return j.adoptHead(ctx, remote, layout, tip)
	case j.Work.Tree != "" && j.Work.Base != tip:
		return j.rebase(ctx, remote, layout, tip)
	}

	if stored, err := j.store.HasSnapshot(ctx, tip); err != nil || stored {
		return &protocol.PrepareReport{Base: tip}, err
	}
	repo, err := git.Init(ctx, layout, tip)
	if err != nil {
		return nil, err
	}
	if err := remote.Fetch(ctx, repo, tip); err != nil {
		return nil, hostProblem("fetching "+tip, err)
	}
	return j.storeBase(ctx, repo, protocol.PrepareReport{Base: tip}, "")
}

// adoptHead makes a branch's whole difference from tip the lane's work.
func (j *job) adoptHead(ctx context.Context, remote git.Remote, layout git.Layout, tip string) (*protocol.PrepareReport, error) {
	head, err := remote.Resolve(ctx, j.Prepare.Head)
	if err != nil {
		return nil, hostProblem(fmt.Sprintf("resolving the head %q", j.Prepare.Head), err)
	}
	repo, err := fetchHistory(ctx, remote, layout, tip, head)
	if err != nil {
		return nil, err
	}
	base, err := repo.MergeBase(ctx, tip, head)
	if err != nil {
		return nil, hostProblem("comparing the head with the ref", err)
	}
	tree, err := repo.Tree(ctx, head)
	if err != nil {
		return nil, err
	}
	return j.storeBase(ctx, repo, protocol.PrepareReport{Base: base, Head: head}, tree)
}

// mergeDependencies makes a base that holds tip and what every dependency published.
func (j *job) mergeDependencies(ctx context.Context, remote git.Remote, layout git.Layout, tip string) (*protocol.PrepareReport, error) {
	if j.Work.Tree != "" {
		if _, err := j.download(ctx, j.Work, layout); err != nil {
			return nil, err
		}
	}
	commits := append([]string{tip}, j.Prepare.After...)
	repo, err := fetchHistory(ctx, remote, layout, commits...)
	if err != nil {
		return nil, err
	}
	parents, err := repo.Independent(ctx, commits)
	if err != nil {
		return nil, err
	}
	report := protocol.PrepareReport{Base: parents[0]}
	for i := 1; i < len(parents); i++ {
		tree, conflicts, err := repo.Merge(ctx, report.Base, parents[i])
		if err != nil {
			return nil, err
		}
		if len(conflicts) > 0 {
			return nil, &protocol.Problem{Obstacle: "DependenciesConflict", Message: fmt.Sprintf(
				"the dependencies' changes conflict with each other or with the ref, in %s; merge them first, or make one of those lanes depend on the other", text.Line(strings.Join(conflicts, ", "), 300))}
		}
		report.BaseParents = parents[:i+1]
		if report.Base, err = repo.Commit(ctx, tree, parents[0], "Merge the lane's dependencies\n", time.Unix(0, 0), report.BaseParents[1:]...); err != nil {
			return nil, err
		}
	}
	return j.carry(ctx, repo, report)
}

// rebase moves the lane's work to tip.
func (j *job) rebase(ctx context.Context, remote git.Remote, layout git.Layout, tip string) (*protocol.PrepareReport, error) {
	repo, err := j.download(ctx, j.Work, layout)
	if err != nil {
		return nil, err
	}
	if err := remote.Fetch(ctx, repo, tip); err != nil {
		return nil, hostProblem("fetching "+tip, err)
	}
	return j.carry(ctx, repo, protocol.PrepareReport{Base: tip})
}

// carry stores the report's base, and the lane's work, if it has any, on top of
// that. Conflicts stay in the work, for the agent.
func (j *job) carry(ctx context.Context, repo *git.Repo, report protocol.PrepareReport) (*protocol.PrepareReport, error) {
	if j.Work.Tree == "" {
		return j.storeBase(ctx, repo, report, "")
	}
	tree, conflicts, err := repo.Replay(ctx, j.Work.Base, j.Work.Tree, report.Base)
	if err != nil {
		return nil, err
	}
	const named = 1000 // keeps the report small; policy finds markers in any file
	report.Conflicts = conflicts[:min(len(conflicts), named)]
	return j.storeBase(ctx, repo, report, tree)
}

func fetchHistory(ctx context.Context, remote git.Remote, layout git.Layout, commits ...string) (*git.Repo, error) {
	repo, err := git.Init(ctx, layout, commits[0])
	if err != nil {
		return nil, err
	}
	return repo, hostProblem("fetching "+strings.Join(commits, " and "), remote.FetchHistory(ctx, repo, commits...))
}

// storeBase stores the report's base without its history, and tree, if there is one, as the work on it.
func (j *job) storeBase(ctx context.Context, repo *git.Repo, report protocol.PrepareReport, tree string) (*protocol.PrepareReport, error) {
	if err := repo.CutHistory(report.Base); err != nil {
		return nil, err
	}
	stored, err := j.store.HasSnapshot(ctx, report.Base)
	if err == nil && !stored {
		err = j.spool(
			func(w io.Writer) error { return repo.Bundle(ctx, report.Base, "", w) },
			func(f *os.File) error { return j.store.PutSnapshot(ctx, report.Base, f) },
		)
	}
	if err != nil || tree == "" {
		return &report, hostProblem("storing the base", err)
	}
	report.Captured, err = j.storeTree(ctx, repo, report.Base, tree)
	if tooLarge(err) {
		return nil, &protocol.Problem{Obstacle: "ChangeTooLarge", Message: err.Error()}
	}
	return &report, err
}
