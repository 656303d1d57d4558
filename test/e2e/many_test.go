//go:build e2e

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func laneNames(w *fixture.Workspace, selector string) []string {
	return strings.Fields(w.Kubectl("get", "agentlanes", "--selector", selector, "--output=jsonpath={.items[*].metadata.name}"))
}

func TestOneCommandChangesManyRepositories(t *testing.T) {
	w := fixture.New(t)
	trial, other := w.Repository(readme), w.Repository(readme)
	contract := trial.Contract().Review("lead").Apply()
	other.Contract().Apply()
	run := []string{"run", "Finish.", "--repository", trial.HTTPS, "--repository", other.HTTPS, "--label=task=finish", "--first=1", "--wait"}

	table, progress, code := w.Requester.Start(run...).Wait()
	expect.Alike(t, "the exit status, after "+progress, code, 4)
	expect.Contains(t, table, "2 lanes: 1 AwaitsReview, 1 NotStarted")
	names := laneNames(w, "task=finish")
	expect.Equal(t, "lanes", len(names), 1)

	expect.NoError(t, contract.Lane(names[0]).Refresh().SignOff(w.Reviewer("lead"), "lead"))
	table, progress, code = w.Requester.Start(run...).Wait()
	expect.Alike(t, "the exit status, after "+progress, code, 0)
	expect.Contains(t, table, "exists", "created", "2 lanes: 2 Succeeded")
	expect.Contains(t, strings.Join(other.Branches(), " "), "lanekeeper/"+w.Namespace+"/finish-")
	t.Log(progress, table)
}

func TestTheNightlyCronJob(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(readme)
	contract := repo.Contract().Review("lead").Agent(`[ -e fresh ] || echo stale >done.txt; echo Looked. >"$LANE_REPORT_FILE"`).Apply()
	image := w.Kubectl("get", "deployment/lanekeeper-gateway", "--namespace", fixture.OperatorNamespace, "--output=jsonpath={.spec.template.spec.containers[0].image}")
	example := string(expect.Must(os.ReadFile("../../examples/nightly/cronjob.yaml")))
	_, err := w.Pipe(strings.ReplaceAll(example, "LANEKEEPER_IMAGE", image), "apply", "--warnings-as-errors", "--filename=-")
	expect.NoError(t, err)
	w.Kubectl("patch", "cronjob/nightly-docs", `--patch={"spec": {"suspend": true}}`) // whatever the time is now
	night := func(name string, lanes int) []string {
		t.Helper()
		w.Kubectl("create", "job", name, "--from=cronjob/nightly-docs")
		var job batchv1.Job
		fixture.Eventually(t, "the end of a pod of "+name, func() bool {
			expect.NoError(t, w.Client.Get(t.Context(), client.ObjectKey{Namespace: w.Namespace, Name: name}, &job))
			return job.Status.Succeeded+job.Status.Failed > 0
		})
		log, names := w.Kubectl("logs", "job/"+name), laneNames(w, "task=nightly-docs")
		expect.Equal(t, "failed pods and lanes after "+log, []int{int(job.Status.Failed), len(names)}, []int{0, lanes})
		return names
	}

	first := contract.Lane(night("night-1", 1)[0]).Await(v1alpha1.PhaseReviewing)
	night("night-2", 1)
	expect.NoError(t, first.SignOff(w.Reviewer("lead"), "lead"))
	first.AwaitPublished()

	repo.Commit("main", fixture.Files{"fresh": "yes\n"})
	last := contract.Lane(night("night-3", 2)[1]).Await(v1alpha1.PhaseSucceeded)
	expect.Alike(t, "the reason", last.Status.Reason(), reason.Unchanged)
}

func TestAMergeQueuesCommitEarnsItsStatus(t *testing.T) {
	w := fixture.New(t)
	f := w.Forge(readme)
	f.Contract().With(withForge(v1alpha1.ForgeGitHub)).Check("test", "test ! -e broken").Apply()
	s := ciStage{Workspace: w, t: t}
	dir, payload := t.TempDir(), s.read("../../internal/cli/ci/testdata/github-queue.json")
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "kubeconfig"), []byte(w.Kubeconfig("ci", fixture.LaneAuthor)), 0o600))

	// Each entry's commit is on top of the one ahead of it, which is not yet in main.
	ahead := f.Commit("ahead", fixture.Files{"ahead": "1\n"})
	for file, want := range map[string]string{"fine": "success", "broken": "failure"} {
		branch := "gh-readonly-queue/main/pr-" + map[string]string{"fine": "12", "broken": "13"}[file] + "-" + ahead
		f.Git("branch", branch, ahead)
		commit := f.Commit(branch, fixture.Files{file: "1\n"})
		event := strings.NewReplacer("gh-readonly-queue/main/pr-12-"+strings.Repeat("1", 40), branch, strings.Repeat("2", 40), commit).Replace(payload)
		expect.NoError(t, os.WriteFile(filepath.Join(dir, "event"), []byte(event), 0o600))
		log, code := s.bash(dir, `"$PLUGIN" ci github`, variables{
			"PLUGIN": s.path("bin/kubectl-lane"), "KUBECONFIG": "kubeconfig", "LANEKEEPER_NAMESPACE": w.Namespace, "LANEKEEPER_REPOSITORY": f.HTTPS,
			"GITHUB_EVENT_NAME": "merge_group", "GITHUB_EVENT_PATH": "event", "GITHUB_RUN_ID": "100", "GITHUB_RUN_ATTEMPT": "1",
			"GITHUB_STEP_SUMMARY": "", "GITHUB_OUTPUT": "", "LANEKEEPER_TIMEOUT": "4m",
		})
		expect.Alike(t, "whether the job passes, with "+log, code == 0, want == "success")
		expect.Alike(t, "the statuses", gateStatuses(f, commit), []string{want})
	}
}

func TestAWaitTellsAnOpenPullRequestFromAMergedOne(t *testing.T) {
	w := fixture.New(t)
	gitea := w.Gitea()
	repo := gitea.Repository("shop", readme)
	gitea.Secret("follower", "write:repository", "write:issue", "read:user", "read:organization")
	repo.Contract().Remote(repo.HTTPS, "follower", "").With(func(s *v1alpha1.ContractSpec) {
		s.Repositories[0].Forge = &v1alpha1.Forge{Type: v1alpha1.ForgeGitea, Until: v1alpha1.UntilMerged}
	}).Apply()

	page, progress, code := w.Requester.Start("run", "Finish.", "--name=finish", "--wait", "--timeout=5m").Wait()
	expect.Alike(t, "the exit status, after "+progress, code, 6)
	expect.Contains(t, page, "Merge the pull request:", "/shop/pulls/1")

	waiter := w.Requester.Start("wait", "finish", "--until-merged", "--timeout=3m")
	gitea.API(http.MethodPost, repo.Path+"/pulls/1/merge", fixture.Object{"Do": "squash"}, nil)
	page, progress, code = waiter.Wait()
	expect.Alike(t, "the exit status, after "+progress, code, 0)
	expect.Contains(t, page, "Merged as ", repo.Git("rev-parse", "main"))
}
