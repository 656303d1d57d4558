package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestWhatEachOutcomeDoesToACIJob(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	var (
		action struct {
			Runs struct{ Steps []struct{ Run string } }
		}
		template map[string]struct {
			Script  []string
			Allowed struct {
				Codes []int `json:"exit_codes"`
			} `json:"allow_failure"`
		}
	)
	expect.NoError(t, yaml.Unmarshal(expect.Must(os.ReadFile("../../action.yml")), &action))
	expect.NoError(t, yaml.Unmarshal(expect.Must(os.ReadFile("../../templates/gitlab-ci.yml")), &template))
	dir, job := t.TempDir(), template[".lanekeeper"]
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "kubectl-lane"), []byte("#!/bin/sh\nexit $STATUS\n"), 0o755))
	for outcome, want := range map[view.Outcome]string{
		view.Succeeded: "passes", view.AwaitsReview: "passes", view.Open: "passes", view.MergedUnverified: "warns",
		view.Failed: "fails", view.Blocked: "fails", view.TimedOut: "fails",
	} {
		for _, script := range []string{action.Runs.Steps[len(action.Runs.Steps)-1].Run, job.Script[len(job.Script)-1]} {
			cmd := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", script)
			cmd.Env = []string{"PATH=" + dir, "RUNNER_TEMP=" + dir, fmt.Sprint("STATUS=", outcomeStatuses[outcome])}
			log, err := cmd.Output()
			got := "passes"
			if strings.Contains(string(log), "::warning::") || strings.Contains(script, "gitlab") && slices.Contains(job.Allowed.Codes, cmd.ProcessState.ExitCode()) {
				got = "warns"
			} else if err != nil {
				got = "fails"
			}
			expect.Alike(t, string(outcome)+" in "+script, got, want)
		}
	}
}
