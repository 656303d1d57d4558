package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A review on GitLab names no commit, and an approval outlives a push. So its commit is worked
// out from when it was given, and from when the merge request got each of its versions.

// readingTime is how long a new commit must have been there for a review to be taken as one of it.
const readingTime = 30 * time.Second

// These are the whole texts of system notes, which the API gives no other kind. They are not translated.
const (
	noteApproved   = "approved this merge request"
	noteUnapproved = "unapproved this merge request"
	noteObjected   = "requested changes"
)

type gitlabNote struct {
	ID     int64
	Body   string
	Author gitlabUser
	Time   time.Time `json:"created_at"`
	// System is set by GitLab alone. Anyone can write the same words.
	System, Internal, Resolved bool
	Position                   *struct {
		Path    string `json:"new_path"`
		Line    int    `json:"new_line"`
		OldLine int    `json:"old_line"`
	}
}

// written reports whether a person wrote it for all to see. An agent could repeat an internal note in public.
func (n gitlabNote) written() bool { return !n.System && !n.Internal }

func (n gitlabNote) command() bool {
	_, ok := command(n.Body)
	return ok
}

func (n gitlabNote) lines(text string) []LineComment {
	if n.Position == nil {
		return nil
	}
	return []LineComment{{n.Position.Path, cmp.Or(n.Position.Line, n.Position.OldLine), text}}
}

type gitlabApproval struct {
	User gitlabUser
	// Time is missing in older versions.
	Time time.Time `json:"approved_at"`
}

type gitlabReviewer struct {
	User  gitlabUser
	State string
}

type diffVersion struct {
	Head string    `json:"head_commit_sha"`
	Time time.Time `json:"created_at"`
}

// gitlabTalk is what people have said and done on a merge request.
type gitlabTalk struct {
	notes     []gitlabNote
	approvals []gitlabApproval
	reviewers []gitlabReviewer
}

func hundred() url.Values { return url.Values{"per_page": {"100"}} }

// notes are oldest first, so that one which is added meanwhile shifts no page.
func (g gitlab) notes(ctx context.Context, number int) ([]gitlabNote, error) {
	notes, err := list[gitlabNote](ctx, g.api, g.requestPath(number)+"/notes", url.Values{"per_page": {"100"}, "sort": {"asc"}})
	// An owner can backdate a note.
	slices.SortFunc(notes, func(a, b gitlabNote) int { return cmp.Compare(a.ID, b.ID) })
	return notes, err
}

func (g gitlab) talk(ctx context.Context, number int) (t gitlabTalk, err error) {
	if t.notes, err = g.notes(ctx, number); err != nil {
		return t, err
	}
	if t.reviewers, err = list[gitlabReviewer](ctx, g.api, g.requestPath(number)+"/reviewers", hundred()); err != nil {
		return t, err
	}
	state, err := call[struct {
		Approvals []gitlabApproval `json:"approved_by"`
	}](ctx, g.api, http.MethodGet, g.requestPath(number)+"/approvals", nil)
	t.approvals = state.Approvals
	return t, err
}

func (t gitlabTalk) remarks(versions []diffVersion) (all []Remark) {
	for _, n := range t.notes {
		switch {
		case n.written() && n.command():
			all = append(all, Remark{ID: fmt.Sprint("note-", n.ID), Kind: Instruction, Login: n.Author.Username, Time: n.Time, Text: n.Body, Lines: n.lines("")})
		case n.System && n.Body == noteObjected && t.stands(n):
			r := Remark{ID: fmt.Sprint("note-", n.ID), Kind: Objection, Login: n.Author.Username, Time: n.Time, Commit: onlyHead(versions, n.Time.Add(-readingTime), n.Time)}
			r.Text, r.Lines = t.review(n.Author, n.Time)
			all = append(all, r)
		}
	}
	for _, a := range t.approvals {
		if r, ok := t.approval(a, versions); ok {
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b Remark) int { return a.Time.Compare(b.Time) })
	return all
}

// last finds a user's latest system note with one of these texts. Its ID is 0 if there is none.
func (t gitlabTalk) last(user gitlabUser, texts ...string) gitlabNote {
	for _, n := range slices.Backward(t.notes) {
		if n.System && n.Author.ID == user.ID && slices.Contains(texts, n.Body) {
			return n
		}
	}
	return gitlabNote{}
}

// stands reports whether a request for changes still holds. Only those who were asked to review have a state.
func (t gitlabTalk) stands(objection gitlabNote) bool {
	user := objection.Author
	if i := slices.IndexFunc(t.reviewers, func(r gitlabReviewer) bool { return r.User.ID == user.ID }); i >= 0 {
		return t.reviewers[i].State == "requested_changes" && t.last(user, noteObjected).ID == objection.ID
	}
	return t.last(user, noteObjected, noteApproved).ID == objection.ID
}

// approval is not ok while GitLab has yet to say when it was given, or if its author has objected since.
func (t gitlabTalk) approval(a gitlabApproval, versions []diffVersion) (r Remark, ok bool) {
	from, to := a.Time, a.Time
	if a.Time.IsZero() {
		// The note of an approval is written in the background, any time later. That of a withdrawal is written at once.
		note, withdrawal := t.last(a.User, noteApproved), t.last(a.User, noteUnapproved)
		if note.ID <= withdrawal.ID {
			return r, false
		}
		from, to = withdrawal.Time, note.Time
	}
	r = Remark{ID: fmt.Sprintf("approval-%d-%d", a.User.ID, to.UnixMilli()), Kind: Approval, Login: a.User.Username, Time: to, Commit: onlyHead(versions, from.Add(-readingTime), to)}
	r.Text, _ = t.review(a.User, to)
	return r, !t.last(a.User, noteObjected).Time.After(to)
}

// review gathers what a user wrote between their previous verdict and one at this time, and is not resolved.
// The API does not say which notes were submitted together.
func (t gitlabTalk) review(user gitlabUser, at time.Time) (summary string, lines []LineComment) {
	var texts []string
	for _, n := range t.notes {
		switch {
		case n.Author.ID != user.ID || n.Time.After(at):
		case n.System && (n.Body == noteObjected || n.Body == noteApproved) && n.Time.Before(at):
			texts, lines = nil, nil
		case !n.written() || n.Resolved || n.command():
		case n.Position != nil:
			lines = append(lines, n.lines(n.Body)...)
		default:
			texts = append(texts, n.Body)
		}
	}
	return strings.Join(texts, "\n\n"), lines
}

// onlyHead is the commit that a merge request showed all through a span of time, or empty if it showed several.
func onlyHead(versions []diffVersion, from, to time.Time) (head string) {
	for _, v := range slices.SortedFunc(slices.Values(versions), func(a, b diffVersion) int { return a.Time.Compare(b.Time) }) {
		switch {
		case v.Time.After(to):
			return head
		case v.Time.Before(from), head == "":
			head = v.Head
		case v.Head != head:
			return ""
		}
	}
	return head
}
