package forge

import (
	"slices"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

func TestFollowingOnGitLab(t *testing.T) {
	runFollowing(t, func(t *testing.T) followStage {
		t.Parallel()
		p := newProject(t).do(file("topic", "notes"), onProject(func(s *forgeserver.GitLabProject) { s.Members = map[string]int{"bob": 30, "bot": 30, "eve": 20} }))
		p.forge.Edit("", func(r *forgeserver.Repository) {
			*forgeserver.Part[forgeserver.GitLabDirectory](r) = forgeserver.GitLabDirectory{
				Users:  map[string]string{"ann": "active", "bob": "active", "bot": "active", "eve": "active"},
				Groups: map[string]map[string]int{"acme/web": {"ann": 30}, "acme/security": {"ann": 30}},
			}
		})
		return gitlabStage{p}
	})
}

type gitlabStage struct{ *project }

func (s gitlabStage) on(act func(*forgeserver.MergeRequest)) { s.forge.OnGitLab(s.name, 1, act) }

func (s gitlabStage) head() string { return s.commit }

func (s gitlabStage) push() string { return s.do(elapses(0), file("topic", "after-"+s.commit)).commit }

// review takes its time, and first revokes an approval, as one must to approve again.
func (s gitlabStage) review(login string, kind RemarkKind, text string, lines ...LineComment) {
	s.on(func(m *forgeserver.MergeRequest) {
		m.Age(time.Minute)
		m.Reviewers[login] = "review_started"
		for _, l := range append(slices.Clone(lines), LineComment{Text: text}) {
			if l.Text != "" {
				m.Write(forgeserver.Note{Author: login, Body: l.Text, Path: l.Path, Line: l.Line})
			}
		}
		if kind == Objection {
			m.RequestChanges(login)
			return
		}
		if _, approved := m.Approvals[login]; approved {
			m.Unapprove(login)
		}
		m.Approve(login)()
	})
}

func (s gitlabStage) dismiss(login string) {
	s.on(func(m *forgeserver.MergeRequest) {
		if m.Reviewers[login] == "approved" {
			m.Unapprove(login)
		}
		m.Reviewers[login] = "unreviewed"
	})
}

func (s gitlabStage) say(login, text string) {
	s.on(func(m *forgeserver.MergeRequest) { m.Write(forgeserver.Note{Author: login, Body: text}) })
}

func (s gitlabStage) sayOnLine(login, text string) {
	s.on(func(m *forgeserver.MergeRequest) {
		m.Write(forgeserver.Note{Author: login, Body: text, Path: "notes", Line: 1})
	})
}

func (s gitlabStage) said(login string) (bodies []string) {
	s.on(func(m *forgeserver.MergeRequest) {
		for _, n := range m.Notes {
			if n.Author == login && !n.System && n.Path == "" {
				bodies = append(bodies, n.Body)
			}
		}
	})
	return bodies
}

func (s gitlabStage) build(commit, name string, state State) {
	s.do(settings(func(ci *forgeserver.CI) {
		ci.Pipelines = append(ci.Pipelines, forgeserver.Pipeline{Source: "push", Ref: "topic", Commit: commit, Jobs: []forgeserver.Job{{Name: name, State: gitlabStates[state]}}})
	}))
}

func (s gitlabStage) conflict() {
	s.git("read-tree", "--empty")
	s.do(file("trunk", "notes/inside"))
}

func (s gitlabStage) close() { s.closePull(1) }

func (s gitlabStage) description() (title, body string) { return s.pulls()[0].Title, s.pulls()[0].Body }
