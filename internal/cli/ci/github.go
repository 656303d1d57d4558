package ci

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type githubRepository struct {
	ID            int64
	CloneURL      string `json:"clone_url"`
	DefaultBranch string `json:"default_branch"`
}

type githubPull struct {
	Head, Base struct {
		Ref  string
		Repo githubRepository
	}
}

type githubPayload struct {
	Action     string
	Sender     Person
	Repository githubRepository
	Label      struct{ Name string }
	Comment    struct {
		ID   int64
		Body string
	}
	Issue struct {
		Number             int64
		Title, Body, State string
		User               Person
		URL                string    `json:"html_url"`
		UpdatedAt          string    `json:"updated_at"`
		PullRequest        *struct{} `json:"pull_request"`
	}
	Run   githubRun   `json:"workflow_run"`
	Group githubGroup `json:"merge_group"`
}

type githubRun struct {
	ID                      int64
	Name, Event, Conclusion string
	Actor                   Person
	Attempt                 int64            `json:"run_attempt"`
	URL                     string           `json:"html_url"`
	HeadBranch              string           `json:"head_branch"`
	HeadRepository          githubRepository `json:"head_repository"`
	PullRequests            []githubPull     `json:"pull_requests"`
}

// GitHub reads the event of a GitHub Actions job. The payload is the file GITHUB_EVENT_PATH.
func GitHub(getenv func(string) string, payload []byte, o Options) (Event, error) {
	var p githubPayload
	if err := json.Unmarshal(payload, &p); err != nil {
		return Event{}, fmt.Errorf("GITHUB_EVENT_PATH does not hold an event of GitHub's: %w", err)
	}
	attempt := getenv("GITHUB_RUN_ATTEMPT")
	e := Event{
		Job:    Job{Run: getenv("GITHUB_RUN_ID"), Attempt: attempt, Rerun: attempt != "1", Starter: getenv("GITHUB_TRIGGERING_ACTOR")},
		Person: p.Sender, Project: p.Repository.ID, Repository: p.Repository.CloneURL,
		Number: p.Issue.Number, URL: p.Issue.URL, Title: p.Issue.Title, Body: p.Issue.Body, Author: p.Issue.User,
	}
	switch name := getenv("GITHUB_EVENT_NAME"); {
	case p.Issue.State == "closed":
		return Event{}, closed
	case name == "issues" && p.Action == "labeled":
		if !strings.EqualFold(p.Label.Name, o.Label) {
			return Event{}, notLabelled(o)
		}
		return e.labelled(o.Label, p.Issue.UpdatedAt), nil
	case name == "issue_comment" && p.Action == "created":
		e.PullRequest = p.Issue.PullRequest != nil
		return e.comment(p.Comment.ID, p.Comment.Body, o.Command)
	case name == "workflow_run" && p.Action == "completed":
		return p.Run.failure(e, p.Repository.DefaultBranch)
	case name == "merge_group" && p.Action == "checks_requested":
		return p.Group.entry(e)
	case name == "workflow_dispatch":
		e.Kind, e.Ref = Manual, getenv("GITHUB_REF_NAME")
		e.Number = number(e.Job.Run)
		return e, nil
	default:
		return Event{}, Ignored(fmt.Sprintf("the event %q asks for no lane", strings.TrimSpace(name+" "+p.Action)))
	}
}

// builds are the events whose runs build their head branch. A run that a label,
// a comment or another run set off, as a lane's own is, only names the default branch.
var builds = []string{"push", "pull_request", "schedule"}

func (r githubRun) failure(e Event, base string) (Event, error) {
	switch {
	case r.Conclusion != "failure":
		return Event{}, Ignored("the build did not fail")
	case r.HeadRepository.ID != e.Project:
		return Event{}, fromFork
	case !slices.Contains(builds, r.Event):
		return Event{}, Ignored(fmt.Sprintf("the run was set off by %q, so it is not a build", r.Event))
	}
	// The list also holds pull requests from this branch to other repositories.
	ours := func(pr githubPull) bool { return pr.Base.Repo.ID == e.Project && pr.Head.Ref == r.HeadBranch }
	if i := slices.IndexFunc(r.PullRequests, ours); i >= 0 && r.HeadBranch != base {
		base = r.PullRequests[i].Base.Ref
	}
	e.Number, e.Identity, e.Person = r.ID, strconv.FormatInt(r.Attempt, 10), r.Actor
	e.Title, e.URL = "The workflow "+r.Name, r.URL
	return e.failedOn(r.HeadBranch, base)
}

// OnPullRequest completes a comment on a pull request, whose payload names no branch.
func (e Event) OnPullRequest(base, head string, fork bool) (Event, error) {
	if fork {
		return Event{}, fromFork
	}
	e.Ref, e.Head, e.PullRequest = base, head, false
	return e, nil
}
