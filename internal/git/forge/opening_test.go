package forge

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// triageStage is a stage with the labels bug, docs and Needs Review, and the people ann and bob. Where it has teams, it has web.
type triageStage interface {
	stage
	// triage is that of the first pull request.
	triage() forgeserver.Triage
	// clear takes its labels and ann's review away, and gives it another title.
	clear(title string)
}

var knownTriage = forgeserver.Triage{Labels: []string{"bug", "docs", "Needs Review"}, People: []string{"ann", "bob"}, Teams: []string{"web"}}

func propose(t *testing.T, config Config, spec PullRequestSpec) Proposed {
	t.Helper()
	got, err := connect(t, config).EnsurePullRequest(t.Context(), spec)
	expect.NoError(t, err)
	return got
}

// cutOff lets some requests through, as a pod does that then dies.
type cutOff struct {
	http.RoundTripper
	left int
}

func (c *cutOff) RoundTrip(r *http.Request) (*http.Response, error) {
	if c.left--; c.left < 0 {
		return nil, os.ErrClosed
	}
	return c.RoundTripper.RoundTrip(r)
}

var openings = map[string]func(*testing.T, triageStage){
	"labels, reviewers and draft are set once": func(t *testing.T, s triageStage) {
		spec, want := fix, forgeserver.Triage{Labels: []string{"Needs Review", "bug"}, People: []string{"ann"}}
		spec.Labels, spec.Reviewers, spec.Draft = []string{"bug", "needs review"}, []string{"Ann"}, true
		s.branch(fix.Head)
		expect.Equal(t, "unmet", propose(t, s.config(), spec).Unmet, "")
		expect.Equal(t, "the triage", s.triage(), want)
		prefix := map[Kind]string{GitLab: "Draft: ", Gitea: "WIP: "}[s.config().Kind]
		expect.Equal(t, "opened", s.pulls(), pulls{{Head: fix.Head, Base: "trunk", Title: prefix + "Fix", Body: "Checked."}})

		s.clear("Ready")
		spec.Body = "Again."
		expect.Equal(t, "unmet later", propose(t, s.config(), spec).Unmet, "")
		expect.Equal(t, "what a person took away", s.triage(), forgeserver.Triage{})
		expect.Equal(t, "updated", s.pulls(), pulls{{Head: fix.Head, Base: "trunk", Title: "Ready", Body: "Again."}})
	},
	"what is unknown is told, and the rest survives a crash at any point": func(t *testing.T, s triageStage) {
		spec, want := fix, forgeserver.Triage{Labels: []string{"docs"}, People: []string{"ann", "bob"}}
		spec.Labels, spec.Reviewers = []string{"bgu", "docs"}, []string{"ann", "nobody", "bob"}
		if s.config().Kind != GitLab {
			owner := strings.Split(s.config().RepositoryURL, "/")[3]
			spec.Reviewers, want.Teams = append(spec.Reviewers, owner+"/web", owner+"/gone", "other/web"), []string{"web"}
		}
		s.branch(fix.Head)
		for requests := 1; ; requests++ {
			config, transport := s.config(), http.DefaultTransport
			if config.HTTP != nil {
				transport = config.HTTP.Transport
			}
			config.HTTP, config.Patience = &http.Client{Transport: &cutOff{transport, requests}}, time.Nanosecond
			if _, err := connect(t, config).EnsurePullRequest(t.Context(), spec); err == nil {
				break
			} else if requests > 40 {
				t.Fatal(err)
			}
		}
		expect.Equal(t, "the triage", s.triage(), want)
		// As after a crash once it is all done.
		unmet := propose(t, s.config(), spec).Unmet
		expect.Contains(t, unmet, "the repository has no label bgu; nobody was not asked")
		expect.Equal(t, "reviewers in "+unmet, strings.Count(unmet, "was not asked"), len(spec.Reviewers)-len(want.People)-len(want.Teams))
		expect.Equal(t, "the pull requests", s.pulls(), pulls{{Head: fix.Head, Base: "trunk", Title: "Fix", Body: withUnmet(unmet, "Checked.")}})
	},
}

func (s *standIn) triage() (has forgeserver.Triage) {
	s.edit(func(r *forgeserver.Repository) {
		has = *forgeserver.PullPart[forgeserver.Triage](r, 1)
		expect.Equal(s.t, "the repository's labels", forgeserver.Part[forgeserver.Triage](r).Labels, knownTriage.Labels)
	})
	slices.Sort(has.Labels)
	return has
}

func (s *standIn) clear(title string) {
	s.edit(func(r *forgeserver.Repository) {
		r.Pulls[0].Title, *forgeserver.PullPart[forgeserver.Triage](r, 1) = title, forgeserver.Triage{}
	})
}

func TestOpening(t *testing.T) {
	for _, kind := range []Kind{GitHub, GitLab, Gitea} {
		for name, test := range openings {
			t.Run(string(kind)+"/"+name, func(t *testing.T) {
				t.Parallel()
				s := newStandIn(t, kind)
				s.edit(func(r *forgeserver.Repository) { *forgeserver.Part[forgeserver.Triage](r) = knownTriage })
				s.forge.Edit("", func(r *forgeserver.Repository) {
					forgeserver.Part[forgeserver.GitLabDirectory](r).Users = map[string]string{"ann": "active", "bob": "active", "nobody": "active"}
				})
				test(t, s)
			})
		}
	}
}

func (g realGitea) triage() (has forgeserver.Triage) {
	var p struct {
		Labels []named
		People []named `json:"requested_reviewers"`
		Teams  []named `json:"requested_reviewers_teams"`
	}
	g.do("GET", g.repo+"/pulls/1", nil, &p)
	for _, person := range p.People {
		has.People = append(has.People, person.Login)
	}
	has.Labels, has.Teams = labelNames(p.Labels), labelNames(p.Teams)
	slices.Sort(has.Labels)
	slices.Sort(has.People)
	return has
}

func (g realGitea) clear(title string) {
	g.do("DELETE", g.repo+"/issues/1/labels", nil, nil)
	g.do("DELETE", g.repo+"/pulls/1/requested_reviewers", object{"reviewers": []string{"ann"}}, nil)
	g.do("PATCH", g.repo+"/pulls/1", object{"title": title}, nil)
}

func TestOpeningOnRealGitea(t *testing.T) {
	if os.Getenv("GITEA") == "" {
		t.Skip("set GITEA to the path of a gitea program")
	}
	server := startGitea(t)
	var team struct{ ID int }
	server.do("POST", "/orgs/acme/teams", object{"name": "web", "permission": "write", "includes_all_repositories": true, "units": []string{"repo.code", "repo.pulls"}}, &team)
	for _, login := range knownTriage.People {
		server.do("POST", "/admin/users", object{"username": login, "email": login + "@example.com", "password": "not-a-secret"}, nil)
		server.do("PUT", fmt.Sprint("/teams/", team.ID, "/members/", login), nil, nil)
	}
	server.do("POST", "/orgs/acme/labels", object{"name": "docs", "color": "#ffffff"}, nil)
	for name, test := range openings {
		t.Run(name, func(t *testing.T) {
			g := server.repository(t)
			for _, label := range []string{"bug", "Needs Review"} {
				g.do("POST", g.repo+"/labels", object{"name": label, "color": "#ffffff"}, nil)
			}
			test(t, g)
		})
	}
	t.Run("a team is not passed over in a person's repository", func(t *testing.T) {
		g, spec := server.repository(t), fix
		g.branch(fix.Head)
		g.do("POST", g.repo+"/transfer", object{"new_owner": "boss"}, nil)
		config := g.config()
		config.RepositoryURL, spec.Reviewers = g.url+"/boss/"+g.name, []string{"boss/web"}
		expect.Contains(t, propose(t, config, spec).Unmet, "boss/web was not asked", "not owned by an organization")
	})
	t.Run("a merge closes the issue that the body closes, and no other", func(t *testing.T) {
		g, spec := server.repository(t), fix
		for range 3 {
			g.fileIssue(Issue{Title: "Broken"})
		}
		g.branch(fix.Head)
		spec.Body, spec.Labels = "Closes #1\n\nFor #2\n\n- "+inert.Span("fixes #3", 64), []string{"closes #3"}
		number := propose(t, g.config(), spec).Number
		expect.Within(t, 2*time.Minute, "the merge", func() bool {
			status, _ := g.try("POST", fmt.Sprint(g.repo, "/pulls/", number, "/merge"), object{"Do": "merge"})
			return status == http.StatusOK
		})
		for i, want := range []string{"closed", "open", "open"} {
			var issue struct{ State string }
			g.do("GET", fmt.Sprint(g.repo, "/issues/", i+1), nil, &issue)
			expect.Equal(t, fmt.Sprint("issue ", i+1), issue.State, want)
		}
	})
}
