package forgeserver

import (
	"context"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// GitLabSelf is the account that every token belongs to.
const GitLabSelf = "bot"

// GitLabProject is a Part with a project's settings. The zero value merges with a commit, once a pipeline has succeeded.
type GitLabProject struct {
	// Members are the direct ones, with their access levels.
	Members map[string]int
	// MergeMethod is merge, rebase_merge or ff. SquashOption is always, never, default_on or default_off.
	MergeMethod, SquashOption string
	PipelinesOptional, Trains bool
	// Protected keeps GitLabSelf from merging.
	Protected bool
	// NoApprovedAt is how older versions answer.
	NoApprovedAt bool
}

// GitLabDirectory is a Part of the repository with the empty name.
type GitLabDirectory struct {
	// Users have the state active or blocked.
	Users map[string]string
	// Groups have direct members, with their access levels. One that is not here is hidden.
	Groups map[string]map[string]int
}

// MergeRequest is a PullPart. Its methods are what people do, with the effects that GitLab's services give that.
type MergeRequest struct {
	Draft, Squash, OnTrain bool
	// Obstacle is the detailed_merge_status of a rule that the stand-in does not know, such as not_approved.
	Obstacle string
	// Unchecked is set while GitLab has yet to look for conflicts.
	Unchecked                           bool
	MergedBy, MergeCommit, SquashCommit string

	Notes    []Note
	Versions []Version
	// Approvals have their times, and Reviewers their states.
	Approvals map[string]time.Time
	Reviewers map[string]string
	// Updated moves as updated_at does, and Clock with every event.
	Updated, Clock time.Time
}

// Note is a comment, or GitLab's own line about an event. It is on the diff if it has a Path.
type Note struct {
	Author, Body, Path         string
	Line                       int
	System, Internal, Resolved bool
	Time                       time.Time
}

// Version is a commit that the merge request has proposed, and since when.
type Version struct {
	Head string
	Time time.Time
}

// OnGitLab lets GitLab notice any push to a merge request, and then lets someone act on it.
func (s *Server) OnGitLab(name string, number int, act func(*MergeRequest)) {
	s.Edit(name, func(r *Repository) {
		x := &exchange{Request: new(http.Request).WithContext(context.Background()), Repository: r, name: name, dir: filepath.Join(s.root, path.Clean("/"+name)+".git")}
		act(x.request(number))
	})
}

// request is a merge request's own state, with a version for its present commit.
func (x *exchange) request(number int) *MergeRequest {
	m, tip := PullPart[MergeRequest](x.Repository, number), x.tip(number)
	if m.Approvals == nil {
		m.Approvals, m.Reviewers = map[string]time.Time{}, map[string]string{}
	}
	if len(m.Versions) == 0 || m.Versions[len(m.Versions)-1].Head != tip {
		m.Updated = m.now()
		m.Versions = append(m.Versions, Version{tip, m.Updated})
	}
	return m
}

// now never gives one millisecond twice.
func (m *MergeRequest) now() time.Time {
	m.Clock = slices.MaxFunc([]time.Time{time.Now().Truncate(time.Millisecond), m.Clock.Add(time.Millisecond)}, time.Time.Compare)
	return m.Clock
}

// Age makes all that has happened so much older.
func (m *MergeRequest) Age(by time.Duration) {
	for i := range m.Notes {
		m.Notes[i].Time = m.Notes[i].Time.Add(-by)
	}
	for i := range m.Versions {
		m.Versions[i].Time = m.Versions[i].Time.Add(-by)
	}
	for login, at := range m.Approvals {
		m.Approvals[login] = at.Add(-by)
	}
	m.Updated = m.Updated.Add(-by)
}

// Write adds a note. As with GitLab's ThrottledTouch, that moves updated_at at most once in a minute.
func (m *MergeRequest) Write(n Note) {
	n.Time = m.now()
	m.Notes = append(m.Notes, n)
	if n.Time.Sub(m.Updated) > time.Minute {
		m.Updated = n.Time
	}
}

// Approve approves, unless the user has. GitLab writes the note in the background, which is what the result does.
func (m *MergeRequest) Approve(login string) (background func()) {
	if _, already := m.Approvals[login]; already {
		return func() {}
	}
	m.Approvals[login] = m.now()
	m.review(login, "approved")
	return func() { m.Write(Note{Author: login, System: true, Body: "approved this merge request"}) }
}

// Unapprove takes an approval back.
func (m *MergeRequest) Unapprove(login string) {
	delete(m.Approvals, login)
	m.review(login, "unapproved")
	m.Write(Note{Author: login, System: true, Body: "unapproved this merge request"})
}

// RequestChanges ends a review, whose notes are written first. Only a listed reviewer loses an approval by it.
func (m *MergeRequest) RequestChanges(login string) {
	m.Write(Note{Author: login, System: true, Body: "requested changes"})
	if _, approved := m.Approvals[login]; approved && m.Reviewers[login] != "" {
		m.Unapprove(login)
	}
	m.review(login, "requested_changes")
}

func (m *MergeRequest) review(login, state string) {
	if m.Reviewers[login] != "" {
		m.Reviewers[login] = state
	}
}
