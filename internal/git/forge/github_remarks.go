package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// githubNote is a review, a comment on a line, or a comment in the conversation.
type githubNote struct {
	ID int64
	// User is null if the account has been deleted.
	User    struct{ Login string }
	Body    string
	Created time.Time `json:"created_at"`

	State     string
	Commit    string    `json:"commit_id"`
	Submitted time.Time `json:"submitted_at"`

	Review int64 `json:"pull_request_review_id"`
	Path   string
	// Line is null once a later commit has changed that line.
	Line         int
	OriginalLine int    `json:"original_line"`
	Subject      string `json:"subject_type"`
}

func githubPages() url.Values { return url.Values{"per_page": {"100"}} }

func (g github) notes(ctx context.Context, format string, number int) ([]githubNote, error) {
	return list[githubNote](ctx, g.api, g.repo+fmt.Sprintf(format, number), githubPages())
}

func (g github) remarks(ctx context.Context, number int) ([]Remark, error) {
	// Reviews come first, so that none is read without its comments.
	reviews, err := g.notes(ctx, "/pulls/%d/reviews", number)
	if err != nil {
		return nil, err
	}
	onLines, err := g.notes(ctx, "/pulls/%d/comments", number)
	if err != nil {
		return nil, err
	}
	conversation, err := g.notes(ctx, "/issues/%d/comments", number)
	return githubRemarks(reviews, onLines, conversation), err
}

func githubRemarks(reviews, onLines, conversation []githubNote) (remarks []Remark) {
	instruct := func(kind string, n githubNote, when time.Time, lines ...LineComment) {
		remarks = append(remarks, Remark{ID: fmt.Sprint(kind, n.ID), Kind: Instruction, Login: n.User.Login, Time: when, Text: n.Body, Lines: lines})
	}
	// A review has its number from when it was begun.
	slices.SortStableFunc(reviews, func(a, b githubNote) int { return a.Submitted.Compare(b.Submitted) })
	for _, review := range reviews {
		remark := Remark{ID: fmt.Sprint("review-", review.ID), Kind: Approval, Login: review.User.Login, Commit: review.Commit, Time: review.Submitted, Text: review.Body}
		own := slices.DeleteFunc(slices.Clone(onLines), func(n githubNote) bool { return n.Review != review.ID || n.User != review.User })
		switch review.State {
		case "CHANGES_REQUESTED":
			remark.Kind = Objection
			for _, n := range own {
				remark.Lines = append(remark.Lines, n.place(n.Body))
			}
			remarks = append(remarks, remark)
			continue // all of its text reaches the agent already
		case "APPROVED":
			remarks = append(remarks, remark)
		case "DISMISSED":
			// What that person said before does not come back.
			remarks = slices.DeleteFunc(remarks, func(r Remark) bool { return r.Login == remark.Login && r.Kind != Instruction })
			continue
		case "COMMENTED":
		default:
			continue // not yet submitted
		}
		instruct("summary-", review, review.Submitted)
		// Each comment on a line belongs to a review, even a lone one or a reply.
		for _, n := range own {
			instruct("line-", n, review.Submitted, n.place(""))
		}
	}
	for _, n := range conversation {
		instruct("comment-", n, n.Created)
	}
	return remarks
}

func (n githubNote) place(text string) LineComment {
	if n.Subject == "file" {
		return LineComment{Path: n.Path, Text: text}
	}
	return LineComment{Path: n.Path, Line: cmp.Or(n.Line, n.OriginalLine), Text: text}
}

func (g github) comments(ctx context.Context, number int) (all []comment, _ error) {
	notes, err := g.notes(ctx, "/issues/%d/comments", number)
	for _, n := range notes {
		all = append(all, comment{id: n.ID, login: n.User.Login, body: n.Body})
	}
	return all, err
}

func (g github) writeComment(ctx context.Context, number int, id int64, body string) (err error) {
	if id == 0 {
		_, err = once[struct{}](ctx, g.api, http.MethodPost, fmt.Sprintf("%s/issues/%d/comments", g.repo, number), fields{"body": body})
	} else {
		_, err = call[struct{}](ctx, g.api, http.MethodPatch, fmt.Sprintf("%s/issues/comments/%d", g.repo, id), fields{"body": body})
	}
	return err
}

func (g github) setBody(ctx context.Context, number int, body string) error {
	_, err := call[struct{}](ctx, g.api, http.MethodPatch, fmt.Sprintf("%s/pulls/%d", g.repo, number), fields{"body": body})
	return err
}
