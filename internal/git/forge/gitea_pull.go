package forge

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// giteaPull is the same alone and in a listing.
type giteaPull struct {
	Number     int
	State      string
	Head, Base struct{ Ref, SHA string }
	MergeBase  string `json:"merge_base"`
	// Mergeable is also false for a draft, and while Gitea is finding out.
	Draft, Mergeable, Merged bool
	MergeCommit              string    `json:"merge_commit_sha"`
	MergedBy                 giteaUser `json:"merged_by"`
	Updated                  time.Time `json:"updated_at"`
	Comments                 int
	// Reviewers, in a listing, are all whose review is asked for or stands.
	Reviewers []giteaUser `json:"requested_reviewers"`
}

func (p giteaPull) state() PullState {
	switch {
	case p.Merged:
		return Merged
	case p.State == "closed":
		return Closed
	}
	return Open
}

func (p giteaPull) outdated() bool { return p.MergeBase != p.Base.SHA }

func (g gitea) pullAt(number int) string { return fmt.Sprintf("%s/pulls/%d", g.repo, number) }

func (g gitea) readPull(ctx context.Context, number int) (giteaPull, error) {
	p, err := call[giteaPull](ctx, g.api, http.MethodGet, g.pullAt(number), nil)
	if err != nil || p.state() == Open {
		return p, err
	}
	// Gitea gives the branch's tip as the head, even if that was pushed after the end.
	ref := fmt.Sprintf("refs/pull/%d/head", number)
	refs, err := call[[]struct{ Object struct{ SHA string } }](ctx, g.api, http.MethodGet, g.repo+"/git/"+ref, nil)
	if p.Head.SHA = ""; len(refs) > 0 {
		p.Head.SHA = refs[0].Object.SHA
	}
	return p, err
}

func (g gitea) snapshot(ctx context.Context, number int) (Snapshot, error) {
	p, err := g.readPull(ctx, number)
	if err != nil {
		return Snapshot{}, err
	}
	s := Snapshot{State: p.state(), Head: p.Head.SHA, Base: p.Base.Ref, Draft: p.Draft, MayConflict: !p.Mergeable,
		MergeCommit: p.MergeCommit, MergedBy: p.MergedBy.Login}
	if s.State != Open {
		return s, nil
	}
	reviews, err := g.reviews(ctx, number)
	if err != nil {
		return Snapshot{}, err
	}
	if err := g.addRemarks(ctx, &s, number, reviews); err != nil {
		return Snapshot{}, err
	}
	s.Held, s.Behind, err = g.obstacles(ctx, p, reviews)
	return s, err
}

func (g gitea) setBody(ctx context.Context, number int, body string) error {
	_, err := call[struct{}](ctx, g.api, http.MethodPatch, g.pullAt(number), fields{"body": body})
	return err
}

// counted gets every page of a listing that has a total and no links. A page may be short, or empty, before
// the end: Gitea caps its size, and counts the unfinished reviews that it hides.
func counted[P, T any](ctx context.Context, a *api, path string, items func(P) []T) ([]T, error) {
	return retry(ctx, a.patience, func() (all []T, _ error) {
		size, total := 1, 0
		for number := 1; number <= maxPages; number++ {
			var page P
			header, err := a.send(ctx, http.MethodGet, fmt.Sprintf("%s?limit=50&page=%d", path, number), nil, &page)
			if err != nil {
				return nil, err
			}
			now, err := strconv.Atoi(header.Get("X-Total-Count"))
			if err != nil {
				return nil, &lasting{ErrRefused, fmt.Sprintf("GET %s: the answer has no X-Total-Count; check that no proxy drops it", path)}
			}
			if now < total {
				return nil, fmt.Errorf("GET %s: the pages shifted while they were read", path)
			}
			all, size, total = append(all, items(page)...), max(size, len(items(page))), now
			if number*size >= total {
				return all, nil
			}
		}
		return nil, &lasting{ErrRefused, fmt.Sprintf("GET %s: there are more than %d pages", path, maxPages)}
	})
}
