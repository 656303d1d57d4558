package forge

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// actionsRunner speaks to Gitea as a runner does, and runs nothing.
type actionsRunner struct {
	giteaStage
	Runner struct{ UUID, Token string }
	Task   struct{ ID string }
}

func (r *actionsRunner) call(method string, body object) {
	request, err := http.NewRequestWithContext(r.t.Context(), "POST", r.url+"/api/actions/runner.v1.RunnerService/"+method, bytes.NewReader(expect.Must(json.Marshal(body))))
	expect.NoError(r.t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "X-Runner-Uuid": {r.Runner.UUID}, "X-Runner-Token": {r.Runner.Token}}
	response, err := http.DefaultClient.Do(request)
	expect.NoError(r.t, err)
	defer response.Body.Close()
	expect.Equal(r.t, method, response.StatusCode, http.StatusOK)
	expect.NoError(r.t, json.NewDecoder(response.Body).Decode(r))
}

var giteaActions = map[string]func(*testing.T, giteaStage){
	"a job of Actions has its own log, for a team that administers the repository": func(t *testing.T, g giteaStage) {
		var registration struct{ Token string }
		g.do("POST", g.repo+"/actions/runners/registration-token", nil, &registration)
		runner := &actionsRunner{giteaStage: g}
		runner.call("Register", object{"name": "test", "token": registration.Token, "labels": []string{"here"}})
		g.put(".gitea/workflows/ci.yml", `{name: CI, on: push, jobs: {
  a: {runs-on: elsewhere, steps: [{run: make}]}, b: {runs-on: elsewhere, steps: [{run: make}]}, c: {runs-on: here, steps: [{run: make}]}}}`, object{"branch": "fix"})
		// Gitea offers the task before it has set the jobs' first statuses.
		client := connect(t, g.config())
		expect.Within(t, time.Minute, "the builds of three jobs", func() bool {
			builds := expect.Must(client.Builds(t.Context(), g.head(), "trunk"))
			return len(slices.DeleteFunc(builds, func(b Build) bool { return !strings.HasPrefix(b.Name, "CI / ") })) == 3
		})
		expect.Within(t, time.Minute, "a task", func() bool { runner.call("FetchTask", object{}); return runner.Task.ID != "" })
		now := time.Now().UTC()
		runner.call("UpdateLog", object{"taskId": runner.Task.ID, "noMore": true,
			"rows": []object{{"time": now, "content": strings.Repeat("noise ", 100)}, {"time": now, "content": "FAIL: TestLogin"}}})
		runner.call("UpdateTask", object{"state": object{"id": runner.Task.ID, "result": "RESULT_FAILURE", "stoppedAt": now}})
		g.build(g.head(), "test", Failure)

		builds := expect.Must(client.Builds(t.Context(), g.head(), "trunk"))
		expect.Equal(t, "the number of builds", len(builds), 4)
		expect.Equal(t, "the log, for a mere writer", len(expect.Must(client.BuildLog(t.Context(), builds[2], 100))), 0)
		var admins giteaTeam
		g.do("POST", "/orgs/acme/teams", object{"name": "admins", "permission": "admin"}, &admins)
		g.join(admins, "bot")
		g.do("PUT", g.repo+"/teams/admins", nil, nil)
		for _, build := range builds {
			log := string(expect.Must(client.BuildLog(t.Context(), build, 100)))
			if build.Name != "CI / c (push)" {
				expect.Equal(t, "the log of "+build.Name, log, "")
			} else if len(log) != 100 || !strings.HasSuffix(log, "FAIL: TestLogin\n") || build.State != Failure || !strings.HasPrefix(build.URL, g.config().RepositoryURL) {
				t.Errorf("%+v has the log %q", build, log)
			}
		}
	},
}
