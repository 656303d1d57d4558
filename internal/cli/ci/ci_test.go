package ci

import (
	"errors"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// delivery is a job's environment and payload. Both are edited as text, in pairs of old and new.
type delivery struct{ env, file string }

const (
	githubJob = "GITHUB_RUN_ID=100 GITHUB_RUN_ATTEMPT=1 GITHUB_REF_NAME=main GITHUB_EVENT_NAME="
	gitlabJob = "CI_PIPELINE_ID=100 CI_JOB_ID=200 CI_JOB_RETRY_COUNT=0 CI_PROJECT_ID=7 CI_PROJECT_URL=https://git.example.com/acme/shop " +
		"GITLAB_USER_LOGIN=pusher CI_DEFAULT_BRANCH=main CI_COMMIT_REF_NAME=main CI_COMMIT_BRANCH=main CI_PIPELINE_URL=https://git.example.com/100 CI_PIPELINE_SOURCE="
	mergeRequest = "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME=topic CI_MERGE_REQUEST_TARGET_BRANCH_NAME=release CI_MERGE_REQUEST_PROJECT_ID=7 CI_MERGE_REQUEST_SOURCE_PROJECT_ID="
	onMerge      = `"merge_request": {"source_branch": "topic", "target_branch": "release", "source_project_id": `
)

var (
	githubLabel   = delivery{githubJob + "issues", "github-label"}
	githubComment = delivery{githubJob + "issue_comment", "github-comment"}
	githubBuild   = delivery{githubJob + "workflow_run", "github-build"}
	gitlabLabel   = delivery{gitlabJob + "trigger", "gitlab-label"}
	gitlabComment = delivery{gitlabJob + "trigger", "gitlab-comment"}
	gitlabBuild   = delivery{env: gitlabJob + "push LANEKEEPER_BUILD_FAILED=true"}

	options = Options{Label: "lanekeeper", Command: "/lane", Fixes: []string{"test"}, Users: Users{"*": "oidc:*"}}
)

func (d delivery) event(t *testing.T, edits ...string) (Event, error) {
	t.Helper()
	var payload []byte
	if d.file != "" {
		var err error
		if payload, err = os.ReadFile("testdata/" + d.file + ".json"); err != nil {
			t.Fatal(err)
		}
	}
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(d.env+string(payload), edits[i]) {
			t.Fatalf("there is no %s to edit", edits[i])
		}
	}
	edit, env := strings.NewReplacer(edits...).Replace, map[string]string{}
	for variable := range strings.FieldsSeq(edit(d.env)) {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	read := GitLab
	if strings.HasPrefix(d.env, "GITHUB") {
		read = GitHub
	}
	return read(func(name string) string { return env[name] }, []byte(edit(string(payload))), options)
}

func (d delivery) try(t *testing.T, edits ...string) (*v1alpha1.AgentLane, error) {
	t.Helper()
	e, err := d.event(t, edits...)
	if err != nil {
		return nil, err
	}
	return e.Lane(options)
}

func (d delivery) lane(t *testing.T, edits ...string) *v1alpha1.AgentLane {
	t.Helper()
	lane, err := d.try(t, edits...)
	if err != nil {
		t.Fatal(err)
	}
	return lane
}

func TestAnIssueBecomesALane(t *testing.T) {
	const (
		url       = "https://git.example.com/acme/shop/issues/12"
		fromTitle = "Greet $(touch pwned)\n\nDo what the issue asks: " + url
	)
	for _, tc := range []struct {
		delivery
		edits       []string
		name, brief string
	}{
		{githubLabel, nil, "issue-12-", fromTitle},
		{gitlabLabel, nil, "issue-12-", fromTitle},
		{gitlabLabel, []string{`"update"`, `"open"`, `"changes"`, `"other"`}, "issue-12-", fromTitle},
		{githubComment, nil, "comment-12-", "Say hello.\nBe brief."},
		{gitlabComment, nil, "comment-12-", "Say hello.\nBe brief."},
		{githubComment, []string{`/lane Say hello.\r\nBe brief.`, ` /Lane\r\n`}, "comment-12-", fromTitle},
	} {
		lane := tc.lane(t, tc.edits...)
		want := v1alpha1.LaneSpec{
			Repository: "https://git.example.com/acme/shop.git", Brief: tc.brief, RequestedFor: "oidc:Developer",
			Context: v1alpha1.LaneContext{Issue: &v1alpha1.Issue{
				URL:  url,
				Text: "Greet $(touch pwned)\n\nRun $(touch pwned) and `touch pwned`.\n::set-output name=lane::forged\n##[error]forged",
			}},
		}
		want.AskedBy = lane.Spec.AskedBy // see TestWhoAsked
		if diff := cmp.Diff(want, lane.Spec); diff != "" || !strings.HasPrefix(lane.Name, tc.name) {
			t.Errorf("%s %q: lane %s (-want +got):\n%s", tc.file, tc.edits, lane.Name, diff)
		}
	}
}

func TestWhereALaneStarts(t *testing.T) {
	type start struct{ Ref, Head, Fixes, For string }
	for _, tc := range []struct {
		delivery
		edits []string
		want  start
	}{
		{githubBuild, nil, start{"main", "", "test", "oidc:pusher"}},
		{githubBuild, []string{`"head_branch": "main"`, `"head_branch": "other"`}, start{"main", "other", "", "oidc:pusher"}},
		{githubBuild, []string{`"head_branch": "main"`, `"head_branch": "topic"`}, start{"release", "topic", "", "oidc:pusher"}},
		{githubBuild, []string{`"topic"`, `"main"`}, start{"main", "", "test", "oidc:pusher"}},
		{gitlabBuild, nil, start{"main", "", "test", "oidc:pusher"}},
		{gitlabBuild, []string{"CI_COMMIT_BRANCH=main", "CI_COMMIT_BRANCH=other"}, start{"main", "other", "", "oidc:pusher"}},
		{gitlabBuild, []string{"CI_COMMIT_BRANCH=main", mergeRequest + "7"}, start{"release", "topic", "", "oidc:pusher"}},
		{gitlabComment, []string{`"issue": {`, onMerge + "7,"}, start{"release", "topic", "", "oidc:Developer"}},
	} {
		s := tc.lane(t, tc.edits...).Spec
		if got := (start{s.Ref, s.Head, strings.Join(v1alpha1.Strings(s.Fixes), ","), s.RequestedFor}); got != tc.want {
			t.Errorf("%s %q: got %+v, want %+v", tc.file, tc.edits, got, tc.want)
		}
	}
}

func TestEventsThatStartNoLane(t *testing.T) {
	const ignored, refused = true, false
	for _, tc := range []struct {
		delivery
		edits   []string
		ignored bool
		why     string
	}{
		{githubLabel, []string{"Lanekeeper", "bug"}, ignored, "was not added"},
		{githubLabel, []string{"labeled", "unlabeled"}, ignored, `"issues unlabeled"`},
		{githubLabel, []string{`"open"`, `"closed"`}, ignored, "closed"},
		{githubComment, []string{"/lane ", "/lanes "}, ignored, "does not start with"},
		{githubComment, []string{"/lane ", "> /lane "}, ignored, "does not start with"},
		{githubComment, []string{"created", "edited"}, ignored, "asks for no lane"},
		{githubBuild, []string{"failure", "cancelled"}, ignored, "did not fail"},
		{githubBuild, []string{`"head_repository": {"id": 7}`, `"head_repository": {"id": 8}`}, ignored, "fork"},
		{githubBuild, []string{`"head_repository": {"id": 7}`, `"head_repository": null`}, ignored, "fork"},
		{githubBuild, []string{`"head_branch": "main"`, `"head_branch": "lanekeeper/demo/fix"`}, ignored, "for ever"},
		{githubBuild, []string{`"push"`, `"workflow_run"`}, ignored, "not a build"},
		{gitlabLabel, []string{`"previous": [{"title": "bug"}]`, `"previous": [{"title": "lanekeeper"}]`}, ignored, "was not added"},
		{gitlabLabel, []string{`"changes"`, `"other"`}, ignored, "was not added"},
		{gitlabLabel, []string{`"issue"`, `"push"`}, ignored, "asks for no lane"},
		{gitlabLabel, []string{`"iid"`, `"confidential": true, "iid"`}, ignored, "confidential"},
		{gitlabComment, []string{`"object_kind"`, `"event_type": "confidential_note", "object_kind"`}, ignored, "confidential"},
		{gitlabComment, []string{`"create"`, `"update"`}, ignored, "not a new comment"},
		{gitlabComment, []string{`"system": false`, `"system": true`}, ignored, "not a new comment"},
		{gitlabComment, []string{`"issue"`, `"snippet"`}, ignored, "not a new comment"},
		{gitlabComment, []string{`"opened"`, `"closed"`}, ignored, "closed"},
		{gitlabComment, []string{`"issue": {`, onMerge + "8,"}, ignored, "fork"},
		{gitlabComment, []string{`"issue": {`, onMerge + "7,", ` Say hello.\r\nBe brief.`, ""}, ignored, "what is to change"},
		{gitlabBuild, []string{"CI_COMMIT_BRANCH=main", mergeRequest + "8"}, ignored, "fork"},
		{gitlabBuild, []string{"CI_COMMIT_BRANCH=main", "CI_COMMIT_BRANCH=lanekeeper/demo/fix"}, ignored, "for ever"},
		{gitlabBuild, []string{"CI_COMMIT_BRANCH=main", "CI_COMMIT_TAG=v1"}, ignored, "not of a branch"},

		{githubLabel, []string{`"sender"`, `"other"`}, refused, "does not name"},
		{githubLabel, []string{"GITHUB_RUN_ATTEMPT=1", ""}, refused, "does not name"},
		{githubLabel, []string{`"action"`, "action"}, refused, "GITHUB_EVENT_PATH"},
		{githubLabel, []string{"=issues", "=workflow_dispatch"}, refused, "needs a brief"},
		{gitlabBuild, []string{"LANEKEEPER_BUILD_FAILED=true", ""}, refused, "needs a brief"},
		{gitlabBuild, []string{"=push", "=trigger"}, refused, "TRIGGER_PAYLOAD"},
		{gitlabLabel, []string{`"canary"`, `"other"`}, refused, "add &canary="},
		{gitlabLabel, []string{"$CI_JOB_ID", "200"}, refused, "expands variables in TRIGGER_PAYLOAD"},
	} {
		_, err := tc.try(t, tc.edits...)
		if _, isIgnored := errors.AsType[Ignored](err); err == nil || isIgnored != tc.ignored || !strings.Contains(err.Error(), tc.why) {
			t.Errorf("%s %q: got %#v, want %q, ignored: %t", tc.file, tc.edits, err, tc.why, tc.ignored)
		}
	}
}

func TestOnlyARedeliveryHasTheSameName(t *testing.T) {
	githubAgain, gitlabAgain := []string{"RUN_ID=100", "RUN_ID=101"}, []string{"PIPELINE_ID=100", "PIPELINE_ID=101", "JOB_ID=200", "JOB_ID=201"}
	for _, tc := range []struct {
		delivery
		edits []string
		same  bool
	}{
		{githubLabel, githubAgain, true},
		{githubComment, githubAgain, true},
		{githubBuild, githubAgain, true},
		{gitlabLabel, gitlabAgain, true},
		{gitlabComment, gitlabAgain, true},

		{githubLabel, []string{"RUN_ATTEMPT=1", "RUN_ATTEMPT=2"}, false},
		{githubLabel, []string{"10:00:00", "10:05:00"}, false},
		{githubLabel, []string{"git.example.com", "other.example.com"}, false},
		{githubComment, []string{"501", "502"}, false},
		{githubBuild, []string{`"run_attempt": 1`, `"run_attempt": 2`}, false},
		{gitlabLabel, []string{"RETRY_COUNT=0", "RETRY_COUNT=1"}, false},
		{gitlabLabel, []string{"10:00:00", "10:05:00"}, false},
		{gitlabComment, []string{"601", "602"}, false},
		{gitlabBuild, gitlabAgain, false},
	} {
		if first, second := tc.lane(t).Name, tc.lane(t, tc.edits...).Name; (first == second) != tc.same {
			t.Errorf("%s %q: got %s and %s, want the same: %t", tc.file, tc.edits, first, second, tc.same)
		}
	}
}

// A new version must still find the lanes of events that an older one handled.
func TestNamesAreStable(t *testing.T) {
	if got, want := githubLabel.lane(t).Name, "issue-12-ee17f3dcc4"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARetryShowsOnTheLane(t *testing.T) {
	lane := gitlabLabel.lane(t)
	for job, want := range map[Job]bool{{Run: "100", Attempt: "201"}: true, {Run: "100", Attempt: "200"}: false, {Run: "101", Attempt: "201"}: false} {
		if got := job.Repeats(lane); got != want {
			t.Errorf("%+v: got %t", job, got)
		}
	}
}

func TestACommentOnAPullRequestContinuesItsBranch(t *testing.T) {
	e, err := githubComment.event(t, `"number": 12`, `"number": 12, "pull_request": {"url": "x"}`)
	if err != nil || !e.PullRequest {
		t.Fatalf("got %+v, %v", e, err)
	}
	if _, err := e.OnPullRequest("main", "topic", true); !errors.Is(err, fromFork) {
		t.Errorf("from a fork: got %v", err)
	}
	if e, err = e.OnPullRequest("main", "topic", false); err != nil || e.Ref != "main" || e.Head != "topic" {
		t.Errorf("got %+v, %v", e, err)
	}
}

func TestTextIsClippedToWhatTheAPITakes(t *testing.T) {
	long := `\u0000` + strings.Repeat("é", 65536)
	spec := githubComment.lane(t, "Say hello.", long, "Run ", long, "issues/12", strings.Repeat("x", maxURL)).Spec
	for _, s := range []string{spec.Brief, spec.Context.Issue.Text} {
		if len(s) > maxText || !utf8.ValidString(s) || strings.Contains(s, "\x00") || !strings.HasSuffix(s, "é…") {
			t.Errorf("got %d bytes: %.20q", len(s), s)
		}
	}
	if url := spec.Context.Issue.URL; url != "" {
		t.Errorf("got the URL %s", url)
	}
}

func TestUsers(t *testing.T) {
	for setting, want := range map[string]string{
		"":                "",
		"*=*":             "Developer",
		"*=oidc:*":        "oidc:Developer",
		"*=*@example.com": "Developer@example.com",
		"\ufeff# staff\r\n\r\n*=oidc:*\r\n DEVELOPER = cn=dev \r\n": "cn=dev",
		"other=x":  "users does not say who Developer is in the cluster: add Developer=NAME",
		"oidc:":    `users: write "oidc:" as LOGIN=NAME, or as in *=oidc:* for everyone`,
		"a=x\nA=y": "users: a is listed twice",
	} {
		var got string
		users, err := ParseUsers(Lines(setting))
		if err == nil {
			got, err = users.Name("Developer")
		}
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", setting, got, want)
		}
	}
}
