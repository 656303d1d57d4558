package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

// ciForge stands in for both forges. Each token gets other answers about the same person.
func ciForge(t *testing.T) string {
	answers := map[string]string{
		"write /repos/acme/shop/collaborators/Developer/permission": `{"permission": "write", "role_name": "maintain"}`,
		"write /repos/acme/shop/pulls/12":                           `{"user": {"login": "writer"}, "head": {"ref": "topic", "repo": {"id": 7}}, "base": {"ref": "main", "repo": {"id": 7}}}`,
		"admin /repos/acme/shop/collaborators/Developer/permission": `{"permission": "admin", "role_name": "admin"}`,
		"admin /repos/acme/shop/pulls/12":                           `{"head": {"ref": "topic", "repo": null}, "base": {"ref": "main", "repo": {"id": 7}}}`,
		"read /repos/acme/shop/collaborators/Developer/permission":  `{"permission": "read", "role_name": "triage"}`,
		"write /api/v4/projects/acme%2Fshop/members/all/3":          `{"access_level": 30}`,
		"read /api/v4/projects/acme%2Fshop/members/all/3":           `{"access_level": 20}`,
		"write /api/v4/users/4":                                     `{"username": "reporter"}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		switch answer, ok := answers[token+" "+r.URL.EscapedPath()]; {
		case token == "expired":
			w.WriteHeader(http.StatusUnauthorized)
		case !ok:
			w.WriteHeader(http.StatusNotFound)
		default:
			_, _ = io.WriteString(w, answer)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// There is no operator, so every lane outlasts the wait.
func TestCI(t *testing.T) {
	c, api, seen := startLaneCluster(t), ciForge(t), map[string]bool{}
	stopped := regexp.MustCompile(`(?s)^::stop-commands::(\w{26})\n.*\n::(\w+)::\n$`)
	var askers []string
	follower := blockedLane()
	expect.NoError(t, c.admin.Create(t.Context(), follower))
	follower.Status = v1alpha1.LaneStatus{Phase: v1alpha1.PhaseReviewing, Repository: "git@git.example.com:acme/shop", Until: v1alpha1.UntilMerged, PullRequest: &v1alpha1.PullRequest{Number: 12}}
	expect.NoError(t, c.admin.Status().Update(t.Context(), follower))
	const (
		label, comment, pull = "GITHUB_EVENT_NAME=issues", "GITHUB_EVENT_NAME=issue_comment", `"pull_request": {}, "number"`
		queue                = "GITHUB_EVENT_NAME=merge_group"
		started, again       = "the lane goes on", "delivered before"
		byHand               = "CI_PIPELINE_SOURCE=web CI_PROJECT_ID=7 CI_PROJECT_URL=https://git.example.com/acme/shop LANEKEEPER_BRIEF=Tidy. LANEKEEPER_USERS=*=*"
	)
	for _, tc := range []struct {
		payload, env, edit string
		code               int
		says               string
		starts             bool
	}{
		{"github-label", label + " LANEKEEPER_TOKEN=read", "", 0, "no write access", false},
		{"github-label", label + " LANEKEEPER_TOKEN=stranger", "", 0, "no write access", false},
		{"github-label", label + " LANEKEEPER_TOKEN=expired", "", 2, "401", false},
		{"github-label", label + " LANEKEEPER_TOKEN=", "", 2, "takes LANEKEEPER_TOKEN", false},
		{"github-label", label + " LANEKEEPER_ALLOW=other", "", 0, "not among those", false},
		{"github-label", label + " LANEKEEPER_TIMEOUT=30", "", 2, "such as 30m", false},
		{"github-label", label + " LANEKEEPER_AGENT=" + strings.Repeat("x", 41), "", 1, "spec.agent", false},
		{"github-label", label + " LANEKEEPER_NAMESPACE=absent", "", 2, "in the setting namespace", false},
		{"github-label", label, "", 5, started, true},
		{"github-label", label + " GITHUB_RUN_ID=101", "", 5, again, false},
		{"github-label", label + " GITHUB_RUN_ID=102", "", 5, "write Developer=NAME, or *=*", false},
		{"github-label", label + " GITHUB_RUN_ID=101 GITHUB_RUN_ATTEMPT=2", "", 5, started, true},
		{"github-comment", comment + " LANEKEEPER_TOKEN=read", "", 0, "no write access", false},
		{"github-comment", comment + " LANEKEEPER_TOKEN=admin", pull, 0, "fork", false},
		{"github-comment", comment, pull, 5, started, true},
		{"github-build", "GITHUB_EVENT_NAME=workflow_run LANEKEEPER_TOKEN=", "", 5, "Fix the build of main", true},
		{"github-label", "GITHUB_EVENT_NAME=workflow_dispatch LANEKEEPER_BRIEF=Tidy.", "", 5, "/manual-100-", true},
		{"github-queue", queue + " LANEKEEPER_USERS=*=* LANEKEEPER_TOKEN=stranger", "", 2, "asking who opened", false},
		{"github-queue", queue + " LANEKEEPER_USERS=*=*", "", 5, "/queue-12-", true},
		{"github-queue", queue + " LANEKEEPER_UNTIL=closed", "", 2, "until takes Opened, Merged", false},
		{"github-queue", queue + " LANEKEEPER_NAMESPACE=demo", "", 0, "fix follows this pull request", false},
		{"github-comment", comment + " LANEKEEPER_NAMESPACE=demo", pull, 0, "fix follows this pull request", false},
		{"github-comment", comment + " LANEKEEPER_NAMESPACE=demo", "", 5, started, false},
		{"github-queue", queue + " LANEKEEPER_NAMESPACE=demo LANEKEEPER_REPOSITORY=https://git.example.com/other/shop", "", 5, started, false},

		{"gitlab-comment", "LANEKEEPER_TOKEN=read", "", 0, "no write access", false},
		{"gitlab-comment", "LANEKEEPER_TOKEN= LANEKEEPER_ALLOW=developer LANEKEEPER_USERS=*=*", "", 2, "takes LANEKEEPER_TOKEN", false},
		{"gitlab-comment", "LANEKEEPER_USERS=*=oidc:*", "", 5, started, true},
		{"gitlab-comment", "CI_PIPELINE_ID=301 CI_JOB_ID=401", "", 5, again, false},
		{"gitlab-comment", "CI_JOB_ID=402", "", 5, started, true},
		{"gitlab-comment", "CI_PIPELINE_ID=301 CI_JOB_ID=403 CI_JOB_RETRY_COUNT=1", "", 5, started, true},
		{"gitlab-label", "LANEKEEPER_TOKEN= LANEKEEPER_ALLOW=developer", `"iid": 13, "was"`, 5, started, true},
		{"gitlab-label", byHand + " GITLAB_USER_LOGIN=first", "", 5, started, true},
		{"gitlab-label", byHand + " GITLAB_USER_LOGIN=second CI_JOB_ID=404", "", 5, started, true},
	} {
		c.Run(tc.payload, c.in(func(c *laneCluster) {
			dir := c.TempDir()
			event, summary, outputs := filepath.Join(dir, "event"), filepath.Join(dir, "summary"), filepath.Join(dir, "outputs")
			read := func(path string) string {
				data, err := os.ReadFile(path)
				expect.NoError(c, err)
				return string(data)
			}
			payload := read("ci/testdata/" + tc.payload + ".json")
			if tc.edit != "" {
				payload = strings.NewReplacer(`"number"`, tc.edit, `"iid"`, tc.edit).Replace(payload)
			}
			expect.NoError(c, os.WriteFile(event, []byte(payload), 0o600))
			system, _, _ := strings.Cut(tc.payload, "-")
			names := ciSystems[system]
			for name, value := range map[string]string{"GITHUB_API_URL": api, "CI_API_V4_URL": api + "/api/v4", names.payload: event, names.summary: summary, names.outputs: outputs} {
				c.Setenv(name, value)
			}
			for variable := range strings.FieldsSeq("LANEKEEPER_TOKEN=write LANEKEEPER_TIMEOUT=1ms LANEKEEPER_NAMESPACE=default GITHUB_RUN_ID=100 GITHUB_RUN_ATTEMPT=1 " +
				"GITHUB_REF_NAME=main CI_PIPELINE_SOURCE=trigger CI_PIPELINE_ID=300 CI_JOB_ID=400 CI_JOB_RETRY_COUNT= " + tc.env) {
				name, value, _ := strings.Cut(variable, "=")
				c.Setenv(name, value)
			}

			code, stdout, stderr := c.kubectlLane("ci " + system)
			if code != tc.code || stderr != "" || !strings.Contains(read(summary), tc.says) || !strings.Contains(stdout, read(summary)) {
				c.Errorf("%s: got %d, want %d and %q:\n%s%s", tc.env, code, tc.code, tc.says, stdout, stderr)
			}
			if m := stopped.FindStringSubmatch(stdout); (m != nil && m[1] == m[2]) != (system == "github") {
				c.Errorf("workflow commands must be stopped on GitHub alone, from start to end:\n%s", stdout)
			}
			var lanes v1alpha1.AgentLaneList
			expect.NoError(c, c.admin.List(c.Context(), &lanes))
			starts := false
			for _, lane := range lanes.Items {
				if lane.Namespace != "default" || seen[lane.Name] {
					continue
				}
				seen[lane.Name], starts = true, true
				askers = append(askers, fmt.Sprint(lane.Spec.AskedBy))
				if !strings.Contains(read(outputs), "\nlane="+lane.Name+"\n") || (lane.Spec.Head == "topic") != (tc.edit == pull) {
					c.Errorf("lane %s has the head %q, and the outputs are:\n%s", lane.Name, lane.Spec.Head, read(outputs))
				}
			}
			if starts != tc.starts {
				c.Errorf("%s: started a lane: %t", tc.env, starts)
			}
		}))
	}
	// GitLab's payloads name neither an issue's author nor who ran a job before it was retried, and a merge group's no pull request's author.
	for _, want := range []string{"[{Developer oidc:Developer} {reporter oidc:reporter}]", "[{second second} {first first}]", "[{Developer Developer} {writer writer}]"} {
		if !slices.Contains(askers, want) {
			t.Errorf("no lane was asked for by %s: %q", want, askers)
		}
	}
}

func TestCISummaryKeepsTextAsText(t *testing.T) {
	const hostile = "`x` | <b>\n```\nlane=forged\x1b[0K"
	result := ciResult{outcome: view.Failed, lane: &v1alpha1.AgentLane{}, evidence: make([]v1alpha1.Evidence, 1)}
	result.lane.Namespace, result.lane.Name, result.lane.Spec.Brief = "demo", "fix", hostile
	result.lane.Status = v1alpha1.LaneStatus{
		Phase:        v1alpha1.PhaseFailed,
		PullRequest:  &v1alpha1.PullRequest{URL: "https://git.example.com/1>\nlane=forged"},
		CommitStatus: &v1alpha1.CommitStatus{Commit: firstRevision, State: v1alpha1.CommitFailure, Description: "test failed"},
		Requirements: []v1alpha1.Requirement{{Name: "test", State: v1alpha1.StateFailed, Why: hostile, Evidence: "test-1"}},
	}
	result.evidence[0].Name, result.evidence[0].Spec.Summary = "test-1", hostile
	want := strings.ReplaceAll(`## The lane failed

- **Lane:** ~demo/fix~
- **Brief:** ~'x' ¦ <b>~
- **Phase:** ~Failed~
- **Pull request:** ~https://git.example.com/1> lane=forged~
- **Commit status:** ~Failure on 5d41402a: test failed~

| Requirement | State | Why |
|---|---|---|
| ~test~ | Failed | ~'x' ¦ <b> ''' lane=forged�[0K~ |

### Failed: ~test~

~~~text
~x~ | <b>
~~`+"\u200b"+`~
lane=forged�[0K
~~~
`, "~", "`")
	if diff := cmp.Diff(want, result.summary()); diff != "" {
		t.Errorf("the summary (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff("outcome=Failed\nlane=fix\nrevision=\nbranch=\npull_request=https://git.example.com/1> lane=forged\n", result.outputs()); diff != "" {
		t.Errorf("the outputs (-want +got):\n%s", diff)
	}
	result.lane.Status.PullRequest.URL = "https://git.example.com/1"
	if !strings.Contains(result.summary(), " <https://git.example.com/1>\n") {
		t.Errorf("no link in:\n%s", result.summary())
	}
}

// An input that is not passed on, or not read, would be dropped without a word.
func TestEveryCISettingIsAnInputAndDocumented(t *testing.T) {
	action, err := os.ReadFile("../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	listed := manual.Block(t, "ci-settings")
	settings := 1 // the script itself reads the kubeconfig
	_, err = readCISettings(func(variable string) string {
		settings++
		input := strings.ToLower(strings.TrimPrefix(variable, "LANEKEEPER_"))
		if !strings.Contains(string(action), fmt.Sprintf("%s: ${{ inputs.%s }}", variable, input)) || !strings.Contains(listed, "`"+input+"`") {
			t.Errorf("%s is missing from action.yml or the manual", input)
		}
		return ""
	})
	if passed := strings.Count(string(action), "${{ inputs."); err != nil || passed != settings {
		t.Errorf("the action passes on %d inputs, and %d are read: %v", passed, settings, err)
	}
}
