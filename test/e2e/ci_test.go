//go:build e2e

package e2e

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// hostileIssue is what the payloads' issue says.
var hostileIssue = []string{"$(touch pwned)", "`touch pwned`", "\n::set-output name=lane::forged"}

type variables = map[string]string

// ciStage is a workspace whose agent commits its prompt, and the little of a CI runner that the scripts need.
type ciStage struct {
	*fixture.Workspace
	t          *testing.T
	contract   *fixture.Contract
	repository string
	kubeconfig string
	// api stands in for a forge on which everyone has write access.
	api string
}

func newCIStage(t *testing.T) ciStage {
	w := fixture.New(t)
	repo := w.Repository(readme)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"permission": "write", "access_level": 30}`)
	}))
	t.Cleanup(api.Close)
	return ciStage{w, t, repo.Contract().Review("lead").Agent(`cp "$LANE_PROMPT_FILE" prompt`).Apply(), repo.HTTPS, w.Kubeconfig("ci", fixture.LaneAuthor), api.URL}
}

func (s ciStage) path(fromRoot string) string {
	path, err := filepath.Abs(filepath.Join("../..", fromRoot))
	expect.NoError(s.t, err)
	return path
}

func (s ciStage) read(path string) string {
	data, err := os.ReadFile(path)
	expect.NoError(s.t, err)
	return string(data)
}

// bash runs a script with both runners' shell options. The administrator's kubeconfig is out of its reach.
func (s ciStage) bash(dir, script string, layers ...variables) (log string, code int) {
	cmd := exec.CommandContext(s.t.Context(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "KUBECONFIG="+os.DevNull)
	for _, layer := range layers {
		for name, value := range layer {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	out, err := cmd.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		expect.NoError(s.t, err)
	}
	if _, err := os.Stat(filepath.Join(dir, "pwned")); err == nil {
		s.t.Error("a shell ran the issue's text")
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// ciRun is what a job left.
type ciRun struct {
	log, summary, outputs string
	code                  int
}

// play has job handle an event, its redelivery and a rerun. The last does not wait for its lane.
func (s ciStage) play(job func(variables) ciRun, redelivery, rerun variables) {
	t := s.t
	ends := func(run ciRun, code int, outcome string) *fixture.Lane {
		t.Helper()
		m := regexp.MustCompile(`^outcome=` + outcome + `\nlane=(\S+)\n`).FindStringSubmatch(run.outputs)
		if m == nil || run.code != code {
			t.Fatalf("want %s and status %d, got %d:\n%s%s", outcome, code, run.code, run.outputs, run.log)
		}
		return s.contract.Lane(m[1]).Refresh()
	}
	first := job(nil)
	lane := ends(first, 0, "AwaitsReview")
	expect.Contains(t, first.summary, "## The lane waits for review", "| `test` | Passed |", "| `signoff/lead` | Pending |", lane.Status.Revision)
	expect.Contains(t, first.log, first.summary)
	expect.Contains(t, lane.Spec.Context.Issue.Text, hostileIssue...)

	asker := s.Person("oidc:developer", fixture.Reviewer)
	s.Grant(asker, "signoff", "reviewers", "lead")
	expect.Error(t, lane.SignOff(asker, "lead"), "requested this lane")
	expect.NoError(t, lane.SignOff(s.Reviewer("lead"), "lead"))
	expect.Contains(t, lane.AwaitPublished().File("prompt"), hostileIssue[:2]...)

	second := job(redelivery)
	expect.Alike(t, "the lane of a redelivery", ends(second, 0, "Succeeded").UID, lane.UID)
	expect.Contains(t, second.outputs, "\nbranch="+lane.Status.Branch+"\n")
	lanes := func() int { return len(strings.Fields(s.Kubectl("get", "agentlanes", "--output=name"))) }
	expect.Alike(t, "lanes after a redelivery", lanes(), 1)

	another := ends(job(rerun), 5, "TimedOut")
	expect.Alike(t, "lanes after a rerun", lanes(), 2)
	another.Cancel("It has shown what it had to.").Await(v1alpha1.PhaseCancelled)
}

func TestTheGitHubActionRunsALane(t *testing.T) {
	s := newCIStage(t)
	var action struct {
		Runs struct {
			Steps []struct {
				Run string
				Env variables
			}
		}
	}
	expect.NoError(t, yaml.Unmarshal([]byte(s.read(s.path("action.yml"))), &action))
	temp, expression := t.TempDir(), regexp.MustCompile(`^\$\{\{ inputs\.(\w+) }}$`)
	s.play(func(given variables) (run ciRun) {
		inputs := variables{"kubeconfig": s.kubeconfig, "namespace": s.Namespace, "repository": s.repository, "users": "*=oidc:*", "token": "job", "timeout": "4m"}
		maps.Copy(inputs, given)
		dir := t.TempDir()
		env := variables{
			"GITHUB_ACTION_PATH": s.path("."), "RUNNER_TEMP": temp, "GITHUB_API_URL": s.api, "GITHUB_RUN_ID": "100", "GITHUB_RUN_ATTEMPT": "1",
			"GITHUB_EVENT_NAME": "issues", "GITHUB_EVENT_PATH": s.path("internal/cli/ci/testdata/github-label.json"),
			"GITHUB_STEP_SUMMARY": filepath.Join(dir, "summary"), "GITHUB_OUTPUT": filepath.Join(dir, "outputs"),
		}
		for _, step := range action.Runs.Steps {
			expect.Lacks(t, step.Run, "${{")
			for name, value := range step.Env {
				env[name] = expression.ReplaceAllStringFunc(value, func(e string) string { return inputs[expression.FindStringSubmatch(e)[1]] })
			}
			if run.log, run.code = s.bash(dir, step.Run, env, given); run.code != 0 {
				break
			}
		}
		if !strings.HasPrefix(run.log, "::stop-commands::") {
			t.Fatalf("the log does not start by stopping workflow commands:\n%s", run.log)
		}
		left, err := filepath.Glob(filepath.Join(temp, "kubeconfig*"))
		expect.NoError(t, err)
		expect.Alike(t, "kubeconfigs left on the runner", left, nil)
		run.summary, run.outputs = s.read(env["GITHUB_STEP_SUMMARY"]), s.read(env["GITHUB_OUTPUT"])
		return run
	}, variables{"GITHUB_RUN_ID": "101"}, variables{"GITHUB_RUN_ATTEMPT": "2", "timeout": "1ms"})
}

func TestTheGitLabTemplateRunsALane(t *testing.T) {
	s := newCIStage(t)
	var template map[string]struct {
		Script    []string
		Variables variables
		Artifacts struct{ Paths []string }
	}
	expect.NoError(t, yaml.Unmarshal([]byte(s.read(s.path("templates/gitlab-ci.yml"))), &template))
	job, dir, kubeconfig := template[".lanekeeper"], t.TempDir(), filepath.Join(t.TempDir(), "kubeconfig")
	expect.NoError(t, os.WriteFile(kubeconfig, []byte(s.kubeconfig), 0o600))
	s.play(func(given variables) (run ciRun) {
		run.log, run.code = s.bash(dir, strings.Join(job.Script, "\n"), job.Variables, variables{
			"PATH": s.path("bin") + ":" + os.Getenv("PATH"), "KUBECONFIG": kubeconfig,
			"LANEKEEPER_NAMESPACE": s.Namespace, "LANEKEEPER_REPOSITORY": s.repository, "LANEKEEPER_USERS": "*=oidc:*", "LANEKEEPER_TOKEN": "job", "LANEKEEPER_TIMEOUT": "4m",
			"CI_API_V4_URL": s.api, "CI_PIPELINE_SOURCE": "trigger", "CI_PIPELINE_ID": "100", "CI_JOB_ID": "200",
			"TRIGGER_PAYLOAD": s.path("internal/cli/ci/testdata/gitlab-comment.json"),
		}, given)
		run.summary, run.outputs = s.read(filepath.Join(dir, job.Artifacts.Paths[0])), s.read(filepath.Join(dir, job.Artifacts.Paths[1]))
		return run
	}, variables{"CI_PIPELINE_ID": "101", "CI_JOB_ID": "201"}, variables{"CI_JOB_ID": "202", "LANEKEEPER_TIMEOUT": "1ms"})
}
