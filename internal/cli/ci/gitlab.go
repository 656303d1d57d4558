package ci

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

type gitlabLabels []struct{ Title string }

func (l gitlabLabels) has(label string) bool {
	return slices.ContainsFunc(l, func(l struct{ Title string }) bool { return strings.EqualFold(l.Title, label) })
}

// gitlabObject is an issue, a merge request or a comment.
type gitlabObject struct {
	ID, IID                                      int64
	Title, Description, Note, State, Action, URL string
	System, Confidential                         bool
	UpdatedAt                                    string `json:"updated_at"`
	SourceBranch                                 string `json:"source_branch"`
	TargetBranch                                 string `json:"target_branch"`
	SourceProject                                int64  `json:"source_project_id"`
	Author                                       int64  `json:"author_id"`
}

type gitlabPayload struct {
	Canary string
	Kind   string `json:"object_kind"`
	Type   string `json:"event_type"`
	User   struct {
		ID       int64
		Username string
	}
	Project struct {
		ID  int64
		URL string `json:"git_http_url"`
	}
	Object       gitlabObject  `json:"object_attributes"`
	Issue        *gitlabObject `json:"issue"`
	MergeRequest *gitlabObject `json:"merge_request"`
	Labels       gitlabLabels
	Changes      struct {
		Labels struct{ Previous, Current gitlabLabels }
	}
}

// canary comes from the webhook's URL into the payload. Some versions of GitLab expand
// variables there, so that an issue which names a secret one is given its value.
const canary = "$CI_JOB_ID"

// GitLab reads the event of a GitLab CI job. The payload is the file TRIGGER_PAYLOAD, if there is one.
func GitLab(getenv func(string) string, payload []byte, o Options) (Event, error) {
	job := Job{
		Run: getenv("CI_PIPELINE_ID"), Attempt: getenv("CI_JOB_ID"),
		Rerun: number(getenv("CI_JOB_RETRY_COUNT")) > 0, Starter: getenv("GITLAB_USER_LOGIN"),
	}
	if getenv("CI_PIPELINE_SOURCE") == "trigger" {
		return gitlabWebhook(job, payload, o)
	}
	e := Event{
		Job: job, Number: number(job.Run), Person: Person{Login: job.Starter},
		// CI_REPOSITORY_URL holds the job's token.
		Project: number(getenv("CI_PROJECT_ID")), Repository: getenv("CI_PROJECT_URL") + ".git",
	}
	switch {
	case getenv("CI_MERGE_REQUEST_SOURCE_PROJECT_ID") != getenv("CI_MERGE_REQUEST_PROJECT_ID"):
		return Event{}, fromFork
	case getenv("LANEKEEPER_BUILD_FAILED") != "true": // nothing predefined says so: the template sets it
		e.Kind, e.Ref = Manual, getenv("CI_COMMIT_REF_NAME")
		return e, nil
	}
	e.Title, e.URL = "The pipeline", getenv("CI_PIPELINE_URL")
	return e.failedOn(
		cmp.Or(getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"), getenv("CI_COMMIT_BRANCH")),
		cmp.Or(getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"), getenv("CI_DEFAULT_BRANCH")))
}

// gitlabWebhook takes the person from the payload: the job's own user is the owner of the trigger token.
func gitlabWebhook(job Job, payload []byte, o Options) (Event, error) {
	var p gitlabPayload
	if err := json.Unmarshal(payload, &p); err != nil {
		return Event{}, fmt.Errorf("TRIGGER_PAYLOAD does not hold an event of GitLab's: %w", err)
	}
	subject := cmp.Or(p.Issue, p.MergeRequest, &p.Object)
	e := Event{
		Job: job, Person: Person{ID: p.User.ID, Login: p.User.Username}, Project: p.Project.ID, Repository: p.Project.URL,
		Number: subject.IID, Title: subject.Title, Body: subject.Description, Author: Person{ID: subject.Author},
	}
	e.URL, _, _ = strings.Cut(p.Object.URL, "#") // a comment's address is that of its issue, and an anchor
	switch labels := p.Changes.Labels; {
	case p.Kind != "issue" && p.Kind != "note":
		return Event{}, Ignored(fmt.Sprintf("the event %q asks for no lane", p.Kind))
	case p.Canary == "":
		return Event{}, errors.New("add &canary=%24CI_JOB_ID to the webhook's URL: it shows whether GitLab expands variables in issue text")
	case p.Canary != canary:
		return Event{}, errors.New("this GitLab expands variables in TRIGGER_PAYLOAD, so issue text could read the job's secrets: remove the webhook until GitLab is upgraded")
	case subject.State == "closed", subject.State == "merged":
		return Event{}, closed
	case subject.Confidential, strings.HasPrefix(p.Type, "confidential"):
		return Event{}, Ignored("it is confidential, and neither a lane nor a job's log is")
	case p.Kind == "issue":
		if p.Object.Action == "open" && p.Labels.has(o.Label) || labels.Current.has(o.Label) && !labels.Previous.has(o.Label) {
			return e.labelled(o.Label, p.Object.UpdatedAt), nil
		}
		return Event{}, notLabelled(o)
	case subject == &p.Object, p.Object.System, p.Object.Action == "update":
		return Event{}, Ignored("it is not a new comment on an issue or a merge request")
	case subject == p.MergeRequest && subject.SourceProject != e.Project:
		return Event{}, fromFork
	}
	e.Ref, e.Head = subject.TargetBranch, subject.SourceBranch
	return e.comment(p.Object.ID, p.Object.Note, o.Command)
}
