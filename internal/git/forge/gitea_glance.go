package forge

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const (
	// giteaFew is how many pull requests are cheaper to get one by one than by listing all that are open.
	giteaFew = 4
	// giteaTurns is how many pull requests one glance reads whole with no cause, those read longest ago.
	// A listing shows no edited comment and no build.
	giteaTurns = 10
	// giteaTick outlasts the second in which Gitea's time of the last update hides another.
	giteaTick = 2 * time.Second
	// giteaBuildStart is how long after an update a build is expected to appear.
	giteaBuildStart = 5 * time.Minute
)

// giteaWatch keeps what a listing does not show. Gitea has no conditional requests.
type giteaWatch struct {
	gitea
	known map[int]*giteaKnown
}

type giteaKnown struct {
	// listed is what the listing has shown of it since then. read is when the rest was last asked for.
	listed      string
	since, read time.Time
	talk        string
	statuses    []Build
}

func (g gitea) glancer() func(context.Context, []int) (map[int]Glance, error) {
	return giteaWatch{g, map[int]*giteaKnown{}}.glance
}

func (w giteaWatch) glance(ctx context.Context, numbers []int) (map[int]Glance, error) {
	maps.DeleteFunc(w.known, func(number int, _ *giteaKnown) bool { return !slices.Contains(numbers, number) })
	for _, number := range numbers {
		if w.known[number] == nil {
			w.known[number] = new(giteaKnown)
		}
	}
	var open []giteaPull
	var err error
	if len(numbers) > giteaFew {
		if open, err = list[giteaPull](ctx, w.api, w.repo+"/pulls", url.Values{"state": {"open"}, "sort": {"oldest"}, "limit": {"50"}}); err != nil {
			return nil, err
		}
	}
	glances, turns := map[int]Glance{}, giteaTurns
	for _, number := range slices.SortedFunc(maps.Keys(w.known), func(a, b int) int { return w.known[a].read.Compare(w.known[b].read) }) {
		var p giteaPull
		if i := slices.IndexFunc(open, func(p giteaPull) bool { return p.Number == number }); i >= 0 {
			p = open[i]
		} else if p, err = call[giteaPull](ctx, w.api, http.MethodGet, w.pullAt(number), nil); errors.Is(err, ErrNotFound) {
			glances[number] = Glance{Mark: "gone", Ended: true}
			continue
		} else if err != nil {
			return nil, err
		}
		if p.state() != Open {
			glances[number] = Glance{Mark: string(p.state()), Ended: true}
			continue
		}
		if err := w.refresh(ctx, p, turns > 0); err != nil {
			return nil, err
		}
		glances[number], turns = Glance{Mark: w.known[number].mark(p)}, turns-1
	}
	return glances, nil
}

func (w giteaWatch) refresh(ctx context.Context, p giteaPull, itsTurn bool) (err error) {
	k := *w.known[p.Number]
	if listed := fmt.Sprint(p.Updated.Unix(), p.Head, p.Comments, p.Reviewers); listed != k.listed {
		k.listed, k.since = listed, time.Now()
	}
	whole := itsTurn || k.read.Sub(k.since) < giteaTick
	if whole {
		k.read = time.Now()
		k.talk, err = w.talk(ctx, p.Number)
	}
	building := slices.ContainsFunc(k.statuses, func(b Build) bool { return b.State == Pending && b.Name != StatusContext })
	if err == nil && (whole || building || time.Since(p.Updated) < giteaBuildStart) {
		k.statuses, err = w.statuses(ctx, p.Head.SHA)
	}
	// One that cannot be read must not hide the others. Reading it will say why.
	if errors.Is(err, ErrRefused) || errors.Is(err, ErrNotFound) {
		k.talk, err = fmt.Sprint(p.Updated.Unix()), nil
	}
	if err == nil {
		*w.known[p.Number] = k
	}
	return err
}

// talk is a digest of the reviews and commands. Other comments, such as the client's own, change nothing that is read.
func (w giteaWatch) talk(ctx context.Context, number int) (string, error) {
	reviews, err := w.reviews(ctx, number)
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	for _, r := range reviews {
		fmt.Fprintln(digest, r.ID, r.State, r.Dismissed, r.Official, r.Lines, r.Body)
	}
	comments, err := w.conversation(ctx, number)
	for _, c := range comments {
		if text, ok := command(c.Body); ok {
			fmt.Fprintln(digest, c.ID, text)
		}
	}
	return string(digest.Sum(nil)), err
}

func (k giteaKnown) mark(p giteaPull) string {
	digest := sha256.New()
	fmt.Fprintln(digest, p.Head.SHA, p.Base.Ref, p.Draft, p.Mergeable, p.outdated(), k.talk)
	if p.Draft { // Gitea does not say whether one conflicts
		fmt.Fprintln(digest, p.Base.SHA)
	}
	for _, b := range k.statuses {
		// Gitea may admit that it wants a rebase only once StatusContext has passed.
		if b.State != Pending && (b.Name != StatusContext || p.outdated()) {
			fmt.Fprintln(digest, b.Name, b.State, b.URL, b.Summary)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:12])
}
