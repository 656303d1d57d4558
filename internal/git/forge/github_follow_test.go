package forge

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// githubStage is a followStage. Its account is an administrator, so only the client keeps it within the rules.
type githubStage struct{ *standIn }

func newGitHubStage(t *testing.T) githubStage {
	s := githubStage{newStandIn(t, GitHub)}
	s.git("branch", "lane", "trunk")
	s.write("lane", "notes", "one\ntwo\n")
	s.openPull(forgeserver.Pull{Head: "lane", Base: "trunk", Title: "Add notes"})
	s.set(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) {
		g.Roles = map[string]string{"ann": "maintain", "bob": "write", "eve": "triage"}
		g.Teams = map[string]map[string]string{"acme/security": {"ann": "active", "bob": "pending"}}
		g.Protection.Checks = map[string]int{"test": 0}
	})
	return s
}

func (s githubStage) set(change func(*forgeserver.GitHub, *forgeserver.GitHubPull)) {
	s.edit(func(r *forgeserver.Repository) {
		change(forgeserver.Part[forgeserver.GitHub](r), forgeserver.PullPart[forgeserver.GitHubPull](r, 1))
	})
}

func (s githubStage) repo(change func(*forgeserver.GitHub)) {
	s.set(func(g *forgeserver.GitHub, _ *forgeserver.GitHubPull) { change(g) })
}

func (s githubStage) pull(change func(*forgeserver.GitHubPull)) {
	s.set(func(_ *forgeserver.GitHub, p *forgeserver.GitHubPull) { change(p) })
}

// write adds a commit to a branch, which then has this one file.
func (s githubStage) write(branch, file, content string) string {
	return strings.TrimSpace(shell.Run(s.t, s.dir, `export GIT_DIR=$PWD
		tree=$(printf '100644 blob %s\t%s\n' $(printf %s "$3" | git hash-object -w --stdin) "$2" | git mktree)
		git update-ref refs/heads/$1 $(git commit-tree -p $1 -m Write $tree); git rev-parse $1`, branch, file, content))
}

func (s githubStage) head() string { return s.git("rev-parse", "lane") }
func (s githubStage) push() string { return s.write("lane", "notes", s.head()) }
func (s githubStage) conflict()    { s.write("trunk", "notes", "other") }
func (s githubStage) close()       { s.closePull(1) }

func (s githubStage) submit(review forgeserver.GitHubReview) {
	review.Commit, review.Time = s.head(), time.Now()
	s.pull(func(p *forgeserver.GitHubPull) { p.Reviews = append(p.Reviews, review) })
}

func (s githubStage) review(login string, kind RemarkKind, text string, lines ...LineComment) {
	review := forgeserver.GitHubReview{Login: login, Body: text, State: map[RemarkKind]string{Approval: "APPROVED", Objection: "CHANGES_REQUESTED"}[kind]}
	for _, line := range lines {
		review.Lines = append(review.Lines, forgeserver.GitHubComment{Path: line.Path, Line: line.Line, Body: line.Text})
	}
	s.submit(review)
}

func (s githubStage) dismiss(login string) {
	s.pull(func(p *forgeserver.GitHubPull) {
		for i, review := range slices.Backward(p.Reviews) {
			if review.Login == login {
				p.Reviews[i].State = "DISMISSED"
				return
			}
		}
	})
}

func (s githubStage) say(login, text string) {
	s.pull(func(p *forgeserver.GitHubPull) {
		p.Comments = append(p.Comments, forgeserver.GitHubComment{Login: login, Body: text, Time: time.Now()})
	})
}

func (s githubStage) sayOnLine(login, text string) {
	s.submit(forgeserver.GitHubReview{Login: login, State: "COMMENTED", Lines: []forgeserver.GitHubComment{{Path: "notes", Line: 1, Body: text}}})
}

func (s githubStage) said(login string) (bodies []string) {
	s.pull(func(p *forgeserver.GitHubPull) {
		for _, c := range p.Comments {
			if c.Login == login {
				bodies = append(bodies, c.Body)
			}
		}
	})
	return bodies
}

func (s githubStage) build(commit, name string, state State) {
	run := forgeserver.GitHubRun{Commit: commit, Name: name, App: forgeserver.GitHubActions, Conclusion: strings.TrimPrefix(string(state), "pending")}
	s.repo(func(g *forgeserver.GitHub) { g.Runs = append(g.Runs, run) })
}

func (s githubStage) description() (title, body string) { return s.pulls()[0].Title, s.pulls()[0].Body }

func newGitHubApp() (*forgeserver.App, Credentials) {
	key := expect.Must(rsa.GenerateKey(rand.Reader, 2048))
	return &forgeserver.App{ID: "42", PublicKey: x509.MarshalPKCS1PublicKey(&key.PublicKey), Installation: 7},
		Credentials{AppID: "42", PrivateKey: string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))}
}

func TestGitHubFollowing(t *testing.T) {
	runFollowing(t, func(t *testing.T) followStage { return newGitHubStage(t) })
}

func TestGitHubRemarks(t *testing.T) {
	type lines = []forgeserver.GitHubComment
	s := newGitHubStage(t)
	for _, review := range []forgeserver.GitHubReview{
		{Login: "bob", State: "CHANGES_REQUESTED", Lines: lines{
			{Path: "notes", Line: 2, Outdated: true, Body: "/lane old"}, {Path: "notes", Body: "whole"}, {Login: "eve", Path: "notes", Line: 1, Body: "mine"}}},
		{Login: "bob", State: "COMMENTED", Body: "/lane in a summary"},
		{Login: "bob", State: "PENDING", Body: "/lane unsent", Lines: lines{{Path: "notes", Line: 1, Body: "/lane unsent"}}},
		{Login: "", State: "APPROVED"},
		{Login: "nobody", State: "APPROVED"},
	} {
		s.submit(review)
	}
	hears(t, s, "the remarks", Remark{Kind: Instruction, Login: "bob", Text: "in a summary"},
		Remark{Kind: Objection, Login: "bob", Commit: s.head(), Lines: []LineComment{{"notes", 2, "/lane old"}, {"notes", 0, "whole"}}})

	got, err := connect(t, s.config()).Read(t.Context(), 1, []string{"acme/unknown", "security"})
	expect.NoError(t, err)
	expect.Contains(t, strings.Join(got.Notes, "\n"), "members of acme/unknown", "ORGANISATION/TEAM")
	expect.Alike(t, "notes on a team that is there", snapshotOf(t, s).Notes, nil)
}

func TestGitHubAppKnowsItself(t *testing.T) {
	s := newGitHubStage(t)
	config := s.config()
	s.edit(func(r *forgeserver.Repository) { r.App, config.Credentials = newGitHubApp() })
	client := connect(t, config)
	for _, body := range []string{"one", "two"} {
		expect.NoError(t, client.KeepComment(t.Context(), 1, body))
	}
	expect.Equal(t, "its comments", s.said(forgeserver.GitHubBot), []string{commentMarker + "\n\ntwo"})
	s.build(s.head(), "test", Success)
	expect.NoError(t, client.Merge(t.Context(), 1, s.head(), "Squash"))
	expect.Equal(t, "who merged", snapshotOf(t, s).MergedBy, forgeserver.GitHubBot)
}

func TestGitHubWhileComputing(t *testing.T) {
	s := newGitHubStage(t)
	s.repo(func(g *forgeserver.GitHub) { g.Computing = 1 })
	expect.Equal(t, "a conflict is possible after a short wait", snapshotOf(t, s).MayConflict, false)

	s.repo(func(g *forgeserver.GitHub) { g.Computing = 100 })
	config := s.config()
	config.Patience = time.Millisecond
	client := connect(t, config)
	got, err := client.Read(t.Context(), 1, nil)
	expect.NoError(t, err)
	expect.Equal(t, "what is known", got, Snapshot{State: Open, Head: s.head(), Base: "trunk", MayConflict: true}, cmpopts.EquateEmpty())
	expect.Error(t, client.Merge(t.Context(), 1, s.head(), "Merge"), "not yet worked out")
}

type answering func(*http.Request) (*http.Response, error)

func (a answering) RoundTrip(r *http.Request) (*http.Response, error) { return a(r) }
