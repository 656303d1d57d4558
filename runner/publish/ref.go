package publish

import (
	"cmp"
	"context"
	"errors"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// checkRef looks at where the ref is now, and reports whether the work conflicts with that.
// It also refuses to bring back commits that the ref has dropped, which may be why it was rewritten.
func (h Host) checkRef(ctx context.Context, task protocol.PublishTask) (conflicts bool, err error) {
	ref := cmp.Or(task.Ref, "HEAD")
	refs, err := h.Remote.List(ctx, ref)
	if err != nil {
		return false, err
	}
	tip, _ := refs.Resolve(ref)
	// There is no history to compare with if the ref is gone, and no point once an earlier pod has pushed.
	if head, _ := refs.Resolve("refs/heads/" + task.Branch); tip == "" || tip == h.Work.Base || head != task.Continues {
		return false, nil
	}
	if task.Stacked || len(h.Work.BaseParents) > 0 {
		if err = h.Remote.FetchHistory(ctx, h.Repo, append([]string{tip}, h.Work.Foundations()...)...); errors.Is(err, git.ErrNoSuchRef) {
			err = git.ErrBaseRewritten
		}
	} else if holds, failed := h.Remote.Holds(ctx, h.Repo, tip, h.Work.Base); !holds {
		err = cmp.Or(failed, git.ErrBaseRewritten)
	}
	if err != nil {
		return false, err
	}
	work, err := h.Repo.CommitOn(ctx, h.Work.Tree, "The work\n", h.Work.Base)
	if err != nil {
		return false, err
	}
	return h.conflicts(ctx, tip, work)
}

func (h Host) conflicts(ctx context.Context, ours, theirs string) (bool, error) {
	_, files, err := h.Repo.Merge(ctx, ours, theirs)
	return len(files) > 0, err
}
