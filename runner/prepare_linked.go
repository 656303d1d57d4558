package runner

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// part is a commit whose files are in a checkout: the lane's own, or a submodule's.
type part struct {
	remote       git.Remote
	path, commit string
}

// storeLinked stores what the base's tree only points to, unless another lane already has.
func (p *pinning) storeLinked(ctx context.Context, repo *git.Repo, base string, stored *protocol.StoredCheckout) error {
	own := part{remote: p.remote, commit: base}
	submodules, err := p.fetchSubmodules(ctx, repo, own, p.Prepare.Repository.URL, 0)
	if err != nil {
		return err
	}
	for _, s := range submodules {
		stored.Submodules = append(stored.Submodules, s.commit)
	}
	if commits := stored.Submodules; len(commits) > 0 {
		if err := p.storeOnce(ctx, snapshotName(base, "submodules", commits), func(w io.Writer) error { return repo.BundleSubmodules(ctx, commits, w) }); err != nil {
			return hostProblem("storing the submodules", err)
		}
	}
	return p.storeLFS(ctx, repo, append([]part{own}, submodules...), stored)
}

// fetchSubmodules fetches those that the contract lists, at any depth. It goes to the
// contract's URL: what .gitmodules says only tells which of those is meant.
func (p *pinning) fetchSubmodules(ctx context.Context, repo *git.Repo, of part, origin string, level int) (parts []part, err error) {
	listed := p.Prepare.Checkout.Submodules
	if len(listed) == 0 || level == git.MaxNesting {
		return nil, nil
	}
	links, err := repo.Submodules(ctx, of.commit, origin)
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		i := slices.IndexFunc(listed, func(r protocol.RepositoryAccess) bool { return giturl.Same(r.URL, link.URL) })
		if i < 0 {
			continue
		}
		s := part{path: of.path + link.Path + "/", commit: link.Commit}
		if s.remote, err = p.connectBeside(ctx, listed[i], secret(protocol.SubmoduleSecretDir(i))); err != nil {
			return nil, err
		}
		if err := p.fetchSubmodule(ctx, s); err != nil {
			return nil, hostProblem("fetching the submodule "+strconv.Quote(text.Line(of.path+link.Path, 100)), err)
		}
		nested, err := p.fetchSubmodules(ctx, repo, s, listed[i].URL, level+1)
		if err != nil {
			return nil, err
		}
		parts = append(append(parts, s), nested...)
	}
	return parts, nil
}

func (p *pinning) fetchSubmodule(ctx context.Context, s part) error {
	if p.fetched[s.commit] {
		return nil
	}
	repo, err := p.emptyRepository(ctx, s.commit)
	if err != nil {
		return err
	}
	if err := s.remote.Fetch(ctx, repo, s.commit); err != nil {
		return err
	}
	p.fetched[s.commit] = true
	return repo.KeepSubmodule(s.commit)
}

// fetchForChange fetches what a change that was made elsewhere points to, so that it can be stored with it.
func (p *pinning) fetchForChange(ctx context.Context, repo *git.Repo, base, tree string) error {
	if _, err := p.fetchSubmodules(ctx, repo, part{commit: tree}, p.Prepare.Repository.URL, 0); err != nil {
		return err
	}
	changed, err := repo.ChangedLFS(ctx, base, tree)
	if err != nil {
		return err
	}
	// Storing the change names a file that is still missing.
	if err := p.remote.FetchLFS(ctx, repo, slices.Collect(maps.Values(changed))); !errors.Is(err, lfs.ErrUnavailable) {
		return hostProblem("fetching LFS files", err)
	}
	return nil
}

// snapshotName names a further snapshot of base by its kind, and by all else that decides its content.
func snapshotName(base, kind string, recipe ...any) string {
	return protocol.SnapshotName(base, kind, strconv.Itoa(protocol.CheckoutVersion), digest.JSON(recipe))
}

func (p *pinning) storeOnce(ctx context.Context, name string, write func(io.Writer) error) error {
	if stored, err := p.store.HasSnapshot(ctx, name); err != nil || stored {
		return err
	}
	return p.putSnapshot(ctx, name, write)
}
