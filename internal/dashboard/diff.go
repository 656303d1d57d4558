package dashboard

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/dashboard/diffview"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
)

// highlightTime is how long a page may wait for its colours.
const highlightTime = 2 * time.Second

// diffTab is the change of the revision that was seen, which is the one that the tab's forms decide about.
type diffTab struct {
	*laneHead
	// Revision has no ID if there is no patch to show.
	Revision diffview.Revision
	// Review is the user's last, if they have made one.
	Review *decisions.Entry
	// Since is set if the page shows only what has changed since Review. If that was asked for in vain, Obstacle says why.
	Since    bool
	Obstacle string
	Page     diffview.Page
	Problem  *problem
	// Findings are what the revision moved. If the Evidence cannot be read, NoFindings says why.
	Findings   []laneview.Finding
	NoFindings *problem
}

// PageLink leads to another page of the same comparison.
func (t diffTab) PageLink(number int) string {
	if number == t.Page.Number {
		return ""
	}
	link := fmt.Sprintf("%s&page=%d", t.Link("/diff"), number)
	if t.Since {
		link += "&since=review"
	}
	return link
}

// Previous is 0 on the first page.
func (t diffTab) Previous() int { return t.Page.Number - 1 }

// Next is 0 on the last page.
func (t diffTab) Next() int { return (t.Page.Number + 1) % (t.Page.Of + 1) }

func (s *Server) serveDiff(w http.ResponseWriter, r *http.Request, head *laneHead) error {
	tab := &diffTab{laneHead: head}
	p := head.page(page{Template: "diff", View: tab, Styles: []string{"diff.css"}, Scripts: []string{"diff.js"}})
	// A trial may end while the page is open, so the update that offers the sign-off also brings what it found.
	if status := head.Lane.Status; status.Revision == head.seen.Revision {
		evidence, err := head.client.Evidence(r.Context(), head.Lane)
		if tab.Findings = laneview.Findings(status, evidence); err != nil {
			tab.NoFindings = problemOf(err)
			head.Decisions.bar("This page could not read the Evidence, which says what the change does to the tests. Reload it, or use kubectl lane.")
		}
	}
	// A live update leaves the patch alone: what is being reviewed never changes on screen.
	if r.Header.Get("Lanekeeper-Live") == "" {
		if err := s.fillDiff(r, tab); err != nil {
			tab.Problem = problemOf(err)
			head.Decisions.bar("This page could not show the change. Reload it, or use kubectl lane.")
			// An update would not know that, and offer the sign-off again.
			p.Status, p.Live = tab.Problem.Status, ""
		}
	}
	return s.render(w, p)
}

func (s *Server) fillDiff(r *http.Request, t *diffTab) error {
	ctx, found := r.Context(), false
	if t.Revision, found = diffview.Find(t.Lane.Status, t.seen.Revision); !found {
		return nil
	}
	changes, err := t.changes(ctx, t.Revision)
	if err != nil {
		return err
	}
	t.Review, err = t.lastReview(ctx)
	if r.FormValue("since") != "" {
		if err == nil {
			changes, err = t.narrow(ctx, changes)
		}
		if err != nil {
			t.Obstacle = "What you reviewed cannot be had. " + problemOf(err).Error()
		}
	}
	number, _ := strconv.Atoi(r.FormValue("page")) // the first, if there is none
	deadline := time.Now().Add(highlightTime)
	t.Page = diffview.Render(changes, max(number, 1), s.Lexers, func() bool { return time.Now().After(deadline) })
	if number > t.Page.Of {
		return errNoPage
	}
	return nil
}

func (t *diffTab) lastReview(ctx context.Context) (*decisions.Entry, error) {
	record, err := decisions.Of(t.Lane)
	if err != nil || len(record.Entries) == 0 {
		return nil, err
	}
	user, err := t.client.User(ctx)
	if err != nil {
		return nil, err
	}
	return diffview.LastReview(record, user), nil
}

// narrow gives what has changed since the user's review. If it cannot, even with an error, it gives the whole change.
func (t *diffTab) narrow(ctx context.Context, whole []diffview.Change) ([]diffview.Change, error) {
	var reviewed diffview.Revision
	if reviewed, t.Obstacle = diffview.Since(t.Lane.Status, t.Review, t.Revision); t.Obstacle != "" {
		return whole, nil
	}
	earlier, err := t.changes(ctx, reviewed)
	if err != nil {
		return whole, err
	}
	since, err := diffview.Between(earlier, whole)
	if err != nil {
		return whole, err
	}
	t.Since = true
	return since, nil
}

func (t *diffTab) changes(ctx context.Context, revision diffview.Revision) ([]diffview.Change, error) {
	store := t.client.Store(t.Lane, laneclient.GatewayPatience)
	patch, err := store.Client.Read(ctx, revision.Patch, diffview.MaxPatch)
	unshown := &problem{
		Status: http.StatusUnprocessableEntity, Title: "None of this change can be shown",
		Advice: fmt.Sprintf("Read it with kubectl lane diff %s -n %s, or with kubectl lane checkout.", t.Lane.Name, t.Lane.Namespace),
	}
	if errors.Is(err, gatewayclient.ErrTooLarge) {
		unshown.Detail = fmt.Sprintf("Its patch has more than %d MiB.", diffview.MaxPatch>>20)
		return nil, unshown
	} else if err != nil {
		return nil, store.Advise(err)
	}
	changes, err := diffview.Parse(patch)
	if err != nil {
		unshown.Detail = err.Error()
		return nil, unshown
	}
	return changes, nil
}
