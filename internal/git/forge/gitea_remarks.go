package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// giteaMaxThreads is how many reviews' line comments one Read gets. Each costs a request.
const giteaMaxThreads = 100

type giteaReview struct {
	ID                         int64
	User                       giteaUser
	State, Body                string
	Commit                     string `json:"commit_id"`
	Official, Dismissed, Stale bool
	// Lines counts its line comments, with everyone's replies to them.
	Lines int       `json:"comments_count"`
	Time  time.Time `json:"submitted_at"`
}

var giteaVerdicts = map[string]RemarkKind{"APPROVED": Approval, "REQUEST_CHANGES": Objection}

type giteaComment struct {
	ID         int64
	User       giteaUser
	Body, Path string
	// Line is 0 for a line that was removed.
	Line    int       `json:"position"`
	OldLine int       `json:"original_position"`
	Time    time.Time `json:"created_at"`
}

func (c giteaComment) place(text string) LineComment {
	return LineComment{c.Path, cmp.Or(c.Line, c.OldLine), text}
}

func (c giteaComment) instruction() Remark {
	r := Remark{ID: fmt.Sprint("comment-", c.ID), Kind: Instruction, Login: c.User.name(), Time: c.Time, Text: c.Body}
	if c.Path != "" {
		r.Lines = []LineComment{c.place("")}
	}
	return r
}

// reviews are oldest first. All but each person's last approval or objection count as dismissed, which Gitea
// itself omits after a review with line comments.
func (g gitea) reviews(ctx context.Context, number int) ([]giteaReview, error) {
	all, err := counted(ctx, g.api, g.pullAt(number)+"/reviews", func(page []giteaReview) []giteaReview { return page })
	all = slices.DeleteFunc(all, func(r giteaReview) bool { return r.State == "PENDING" })
	decided := map[int64]bool{}
	for i, r := range slices.Backward(all) {
		if giteaVerdicts[r.State] != "" {
			all[i].Dismissed, decided[r.User.ID] = r.Dismissed || decided[r.User.ID], true
		}
	}
	return all, err
}

// conversation has no pages.
func (g gitea) conversation(ctx context.Context, number int) ([]giteaComment, error) {
	return call[[]giteaComment](ctx, g.api, http.MethodGet, fmt.Sprintf("%s/issues/%d/comments", g.repo, number), nil)
}

func (g gitea) addRemarks(ctx context.Context, s *Snapshot, number int, reviews []giteaReview) error {
	threads, err := g.threads(ctx, s, number, reviews)
	if err != nil {
		return err
	}
	for _, review := range reviews {
		s.Remarks = append(s.Remarks, review.remarks(threads[review.ID])...)
	}
	comments, err := g.conversation(ctx, number)
	if errors.Is(err, ErrRefused) { // a flood must not hide the reviews
		s.note("Commands in the conversation were not read: " + err.Error())
		return nil
	}
	for _, c := range comments {
		s.Remarks = append(s.Remarks, c.instruction())
	}
	return err
}

// threads gets line comments by review: first those of reviews that Gitea counts, then the newest.
func (g gitea) threads(ctx context.Context, s *Snapshot, number int, reviews []giteaReview) (map[int64][]giteaComment, error) {
	threads := map[int64][]giteaComment{}
	for _, official := range []bool{true, false} {
		for _, r := range slices.Backward(reviews) {
			if r.Lines == 0 || r.Official != official {
				continue
			}
			if len(threads) == giteaMaxThreads {
				s.note(fmt.Sprintf("More than %d reviews have line comments, so the oldest of those comments were not read.", giteaMaxThreads))
				return threads, nil
			}
			thread, err := call[[]giteaComment](ctx, g.api, http.MethodGet, fmt.Sprintf("%s/reviews/%d/comments", g.pullAt(number), r.ID), nil)
			if errors.Is(err, ErrRefused) || errors.Is(err, ErrNotFound) {
				s.note("Some line comments were not read: " + err.Error())
			} else if err != nil {
				return nil, err
			}
			slices.SortFunc(thread, func(a, b giteaComment) int { return cmp.Compare(a.ID, b.ID) })
			threads[r.ID] = thread
		}
	}
	return threads, nil
}

// remarks are a review's verdict, and whatever in it may be a command.
func (r giteaReview) remarks(thread []giteaComment) (remarks []Remark) {
	verdict := Remark{ID: fmt.Sprint("review-", r.ID), Kind: giteaVerdicts[r.State], Login: r.User.name(), Time: r.Time, Text: r.Body, Official: r.Official}
	// The API stores whatever a reviewer gives it, such as part of an ID.
	if commitID.MatchString(r.Commit) {
		verdict.Commit = r.Commit
	}
	for _, c := range thread {
		// Replies, by anyone, are filed under the review that they answer.
		_, commands := command(c.Body)
		if verdict.Kind == Objection && c.User.ID == r.User.ID && !commands {
			verdict.Lines = append(verdict.Lines, c.place(c.Body))
		} else {
			remarks = append(remarks, c.instruction())
		}
	}
	if verdict.Kind != Objection {
		remarks = append(remarks, Remark{ID: fmt.Sprint("summary-", r.ID), Kind: Instruction, Login: verdict.Login, Time: r.Time, Text: r.Body})
	}
	if verdict.Kind != "" && !r.Dismissed {
		remarks = slices.Insert(remarks, 0, verdict)
	}
	return remarks
}

func (g gitea) comments(ctx context.Context, number int) (all []comment, _ error) {
	theirs, err := g.conversation(ctx, number)
	for _, c := range theirs {
		all = append(all, comment{c.ID, c.User.name(), c.Body})
	}
	return all, err
}

func (g gitea) writeComment(ctx context.Context, number int, id int64, body string) error {
	method, path := http.MethodPatch, fmt.Sprintf("/issues/comments/%d", id)
	if id == 0 {
		method, path = http.MethodPost, fmt.Sprintf("/issues/%d/comments", number)
	}
	_, err := once[struct{}](ctx, g.api, method, g.repo+path, fields{"body": body})
	return err
}
