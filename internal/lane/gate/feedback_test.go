package gate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestTheAgentGetsItsReportsAndTheFailedLog(t *testing.T) {
	w := begun(t, func(s *v1alpha1.ContractSpec) { s.Budget.Retries = new(int32(9)) }).wantAttempt(1, "report on the whole change")
	for i := range 6 {
		w.attempt(breaksLint.with("src/n.js", fmt.Sprint(i))).verify()
		if w.retry(fmt.Sprint("go on ", i)); w.busy() == v1alpha1.StepDiagnose {
			w.diagnose("a cause")
		}
	}
	task := w.wantAttempt(7, "in the file /lanekeeper/logs/lint.log").pod().Task.Agent
	var attempts []int32
	for _, earlier := range task.Reports {
		attempts = append(attempts, earlier.Attempt)
	}
	same(t, "the reports", []int32{1, 3, 4, 5, 6}, attempts)
	same(t, "the logs", []string{w.newest("lint").Spec.Log.Name}, []string{task.Logs["lint"].Name})
	same(t, "how many", 1, len(task.Logs))
}

func TestARejectionIsToldOnce(t *testing.T) {
	w := reviewing(t).reject("security", "Check the host.")
	same(t, "while it stands", 1, strings.Count(w.pod().Task.Agent.Prompt, "Check the host."))
	w.attempt(breaksLint).verify()
	same(t, "a revision later", 1, strings.Count(w.pod().Task.Agent.Prompt, "Check the host."))
}

func TestCommandsKeepTheirQuoting(t *testing.T) {
	begun(t, func(s *v1alpha1.ContractSpec) {
		s.Checks[0].Command = v1alpha1.Command{"sh", "-c", `grep -q 'a  b' "$F"`}
		s.Checks[0].Env = []v1alpha1.EnvVar{{Name: "F", Value: "my file"}}
	}).wantAttempt(1, `lint: F='my file' sh -c 'grep -q '\''a  b'\'' "$F"'`)
}

func TestARetryCountsOnlyIfItRenewsTheBudget(t *testing.T) {
	w := newWorld(t).under(attempts(1), func(s *v1alpha1.ContractSpec) { s.Budget.Retries = new(int32(1)) }).settle()
	wantRetry := func(effect v1alpha1.RetryEffect) { t.Helper(); same(t, "a retry", effect, w.status().Retry) }
	for i := range 3 {
		w.fail("GitAccessRefused", "401")
		wantRetry(v1alpha1.RetryResumes)
		w.retry(fmt.Sprint("new password ", i))
		wantRetry("")
	}

	// It gives no new attempt.
	w.prepare().attempt(breaksLint).fail("ImagePullFailed", "no image").retry("pushed it").verify().want(v1alpha1.PhaseBlocked, "AttemptsExhausted")
	wantRetry(v1alpha1.RetryRenews)
	w.retry("once more").attempt(breaksTest).verify()
	wantRetry(v1alpha1.RetryRefused)
	w.require(w.try(requester, decisions.Retry, "", "and again") != nil, "a retry past budget.retries was admitted")

	w.deleteContract("shop")
	wantRetry("")
}

func TestARetryCountsAfterARunThatCalledTheModel(t *testing.T) {
	w := begun(t, withModel)
	w.pod().state.Activity = &protocol.PodActivity{Usage: protocol.ModelUsage{Requests: 2}}
	same(t, "a retry", v1alpha1.RetryRenews, w.fail("ModelAccessRefused", "401").status().Retry)
}

func TestWarningsOfPolicyReachTheLane(t *testing.T) {
	w := acting(t).attempt(sensitive).stop().runChecks(mishap{})
	w.pod().state.Report.Verify.Results[0].Warnings = []string{"rule frozen matches no file"}
	same(t, "the warnings", []string{"rule frozen matches no file"}, w.start().status().Warnings)
	same(t, "once they are dealt with", nil, w.askToVerify().verify().status().Warnings)
}
