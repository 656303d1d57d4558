package forge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// hasJob adds a job to the newest pipeline, and jobIs changes the state of its first.
func hasJob(job forgeserver.Job) step {
	return settings(func(ci *forgeserver.CI) {
		last := &ci.Pipelines[len(ci.Pipelines)-1]
		last.Jobs = append(last.Jobs, job)
	})
}

func jobIs(state string) step {
	return settings(func(ci *forgeserver.CI) { ci.Pipelines[len(ci.Pipelines)-1].Jobs[0].State = state })
}

func told(state State) step { return func(p *project) { p.tell(state) } }

func TestBuildsOnGitLab(t *testing.T) {
	type steps = []step
	configured := file("trunk", ".gitlab-ci.yml")
	for name, tc := range map[string]struct {
		steps steps
		want  string
	}{
		"no CI":                         {steps{told(Pending)}, ""},
		"it has yet to start":           {steps{configured}, "pipeline pending"},
		"none is to run":                {steps{configured, func(p *project) { p.noPipelines = true }}, ""},
		"it starts":                     {steps{runs("branch", "created")}, "test pending"},
		"ours is left out":              {steps{runs("branch", "success"), told(Failure)}, "test success"},
		"only the deciding pipeline":    {steps{runs("request", "failed"), runs("branch", "success")}, "test failure"},
		"merged results":                {steps{runs("merged", "failed")}, "test failure"},
		"pipelines need not succeed":    {steps{runs("branch", "failed"), onProject(func(s *forgeserver.GitLabProject) { s.PipelinesOptional = true })}, "test failure"},
		"it may fail":                   {steps{runs("optional", "failed")}, "test failure optional"},
		"cancelled":                     {steps{runs("branch", "canceled")}, "test pending"},
		"it waits for a person":         {steps{runs("branch", "manual")}, "test pending"},
		"nothing waits for these":       {steps{runs("optional", "manual"), hasJob(forgeserver.Job{Name: "a", State: "skipped"}), hasJob(forgeserver.Job{Name: "b", State: "success"})}, "b success"},
		"skipped":                       {steps{runs("empty", "skipped"), told(Pending)}, "pipeline pending"},
		"the configuration is at fault": {steps{runs("empty", "failed"), told(Failure)}, "pipeline failure"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t).do(tc.steps...)
			config := p.config()
			config.NoPipelines = p.noPipelines
			builds, err := connect(t, config).Builds(t.Context(), p.commit, "trunk")
			expect.NoError(t, err)
			var got []string
			for _, b := range builds {
				got = append(got, fmt.Sprintf("%s %s%s", b.Name, b.State, map[bool]string{false: " optional"}[b.Required]))
			}
			expect.Equal(t, "builds", strings.Join(got, ", "), tc.want)
		})
	}
}

func TestAJobsTrace(t *testing.T) {
	p := newProject(t).do(runs("trunk", "failed"), hasJob(forgeserver.Job{Name: "unit", State: "failed", Log: "start\nFAIL"}))
	client := connect(t, p.config())
	builds, err := client.Builds(t.Context(), p.git("rev-parse", "trunk"), "trunk")
	expect.NoError(t, err)
	expect.Equal(t, "URL", builds[1].URL, p.server.URL+"/acme/web/Shop/-/jobs/1001")
	for i, want := range []string{"", "FAIL"} {
		log, err := client.BuildLog(t.Context(), builds[i], 4)
		expect.NoError(t, err)
		expect.Equal(t, builds[i].Name, string(log), want)
	}
}
