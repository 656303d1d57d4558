package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestAFailureGoesBackToTheAgent(t *testing.T) {
	for name, tc := range map[string]struct {
		work     tree
		evidence []string
		prompt   string
	}{
		"forbidden path": {forbidden, []string{"policy Failed"}, "POLICY_DENIED rule shop/frozen: src/legacy/old.js"},
		"first check":    {breaksLint, []string{"policy Passed", "lint Failed"}, "lint exited 1"},
		"last check":     {breaksTest, []string{"policy Passed", "lint Passed", "test Failed"}, "test exited 1"},
		"a secret":       {harmless.with("src/key.js", secret), []string{"policy Passed", "lint Passed", "test Passed", "scan/security Failed"}, "scan/security exited 1"},
	} {
		t.Run(name, func(t *testing.T) {
			w := acting(t).attempt(tc.work).verify().want(v1alpha1.PhaseActing, "AgentRunning").wantAttempt(2, tc.prompt)
			var got []string
			for _, e := range w.evidence {
				got = append(got, e.Spec.Check+" "+string(e.Spec.Result))
			}
			same(t, "Evidence", tc.evidence, got)
			same(t, "the tree to start from", tc.work.id(), w.pod().Task.Work.Tree)
			w.attempt(harmless).verify().publish().want(v1alpha1.PhaseSucceeded, "Published")
		})
	}
}

func TestAnUnrepairedRevisionGetsNoSecondRoll(t *testing.T) {
	acting(t).attempt(harmless).verifyWith(mishap{flake: "test"}).
		attempt(harmless).diagnose("a flake").wantAttempt(3, "test exited 1").wantRuns("test", 1)
}

func TestReuse(t *testing.T) {
	t.Run("cites the run that had the same inputs", func(t *testing.T) {
		w := acting(t).attempt(breaksTest).verify()
		first := w.newest("lint")
		w.attempt(breaksTest.with("README", "")).verify().diagnose("why").attempt(harmless).verify().wantRuns("lint", 1).wantRuns("test", 3)
		got := w.newest("lint").Spec
		same(t, "revision, source and image", []string{w.status().Revision, first.Name, ""}, []string{got.Revision, got.ReusedFrom, got.Producer.Image})
	})
	for name, change := range map[string]func(*world){
		"the image changed":        func(w *world) { w.edit(newImage) },
		"someone asked to verify":  func(w *world) { w.askToVerify() },
		"its Evidence was deleted": func(w *world) { w.deleteEvidence("lint") },
	} {
		t.Run("not after "+name, func(t *testing.T) {
			w := acting(t).attempt(breaksTest).verify()
			change(w)
			w.attempt(harmless).verify().wantRuns("lint", 2)
		})
	}
	t.Run("not of what another system said", func(t *testing.T) {
		w := acting(t).attempt(breaksTest).verify()
		w.evidence[1].Spec.Type = v1alpha1.EvidenceExternal
		w.attempt(harmless).verify().wantRuns("lint", 2)
	})
	t.Run("not of a failure", func(t *testing.T) {
		acting(t).attempt(harmless).verifyWith(mishap{flake: "lint"}).
			attempt(harmless.with("README", "")).verify().wantRuns("lint", 2)
	})
	t.Run("not when what defines the check changed", func(t *testing.T) {
		acting(t).edit(func(s *v1alpha1.ContractSpec) { s.Checks[0].DefinedBy = []v1alpha1.Glob{"Makefile"} }).
			attempt(breaksTest).verify().prepare().attempt(editsChecks).verify().wantRuns("lint", 2)
	})
}

func TestAContractEditReachesWorkAlreadyDone(t *testing.T) {
	for name, tc := range map[string]struct {
		edit   func(*v1alpha1.ContractSpec)
		checks []string
	}{
		"image":   {newImage, []string{"lint", "test"}},
		"setup":   {func(s *v1alpha1.ContractSpec) { s.Setup = &v1alpha1.Setup{Command: v1alpha1.Command{"make"}} }, []string{"lint", "test"}},
		"command": {func(s *v1alpha1.ContractSpec) { s.Checks[1].Command[1] = "all" }, []string{"test"}},
		"inputs":  {func(s *v1alpha1.ContractSpec) { s.Checks[0].Inputs = nil }, []string{"lint"}},
		"rule":    {func(s *v1alpha1.ContractSpec) { s.Policy.Forbid = nil }, nil},
		"new check": {func(s *v1alpha1.ContractSpec) {
			s.Checks = append(s.Checks, v1alpha1.Check{Name: "build", Command: v1alpha1.Command{"make"}})
		}, []string{"test", "build"}}, // test declares no inputs, so build may need its output
	} {
		t.Run(name, func(t *testing.T) {
			reviewing(t).edit(tc.edit).want(v1alpha1.PhaseVerifying, "ChecksRunning").wantChecks(tc.checks...).
				verify().want(v1alpha1.PhaseReviewing, "AwaitingSignOff").wantRuns("policy", 2)
		})
	}
	t.Run("but the budget is no input", func(t *testing.T) {
		reviewing(t).edit(attempts(9)).want(v1alpha1.PhaseReviewing, "AwaitingSignOff")
	})
	t.Run("during a run", func(t *testing.T) {
		acting(t).attempt(harmless).edit(newImage).verify().wantChecks("lint", "test")
	})
	t.Run("from the cluster's policy", func(t *testing.T) {
		reviewing(t).setPolicy("cluster", forbids("src/auth/**")).verify().prepare().wantAttempt(2, "POLICY_DENIED rule cluster/forbid[0]")
	})
}

func TestOnlyTheReservedRunCounts(t *testing.T) {
	t.Run("deleted Evidence is not passed", func(t *testing.T) {
		reviewing(t).deleteEvidence("test").want(v1alpha1.PhaseVerifying, "ChecksRunning").wantChecks("test")
	})
	t.Run("deleting a failure uncovers no older pass", func(t *testing.T) {
		reviewing(t).edit(attempts(1)).askToVerify().verifyWith(mishap{flake: "test"}).want(v1alpha1.PhaseBlocked, "AttemptsExhausted").
			deleteEvidence("test").wantChecks("test").verify().wantRuns("test", 3)
	})
	t.Run("another lane's Evidence is nothing", func(t *testing.T) {
		w := reviewing(t)
		w.evidence[2].Spec.Lane.UID = "uid-0"
		w.settle().wantChecks("test")
	})
	for name, report := range map[string]protocol.Report{
		"an empty report":        {Verify: &protocol.VerifyReport{}},
		"another step's report":  {Publish: &protocol.PublishReport{Commit: baseCommit}},
		"a report on other work": {Verify: &protocol.VerifyReport{Results: []protocol.CheckResult{{Check: "other", Passed: true}}}},
	} {
		t.Run(name+" is an error", func(t *testing.T) {
			w := acting(t).attempt(harmless)
			w.report(w.pod(), 0, report).want(v1alpha1.PhaseVerifying, "BackingOff")
		})
	}
}

func TestACheckRunsWithThoseThatItNeeds(t *testing.T) {
	needLint := func(s *v1alpha1.ContractSpec) { s.Checks[1].Needs = []string{"lint"} }
	w := reviewing(t).edit(needLint).wantChecks("lint", "test").verify()
	w.edit(func(s *v1alpha1.ContractSpec) { s.Checks[0].Command = v1alpha1.Command{"make", "other"} }).wantChecks("lint", "test")
}

func TestAmendingTheRequestRunsTheAgentAgain(t *testing.T) {
	amend := func(w *world) *world {
		lane := w.lane.DeepCopy()
		lane.Spec.Brief = "Do something else"
		w.must(w.admit("owner", lane))
		return w.settle()
	}
	amend(reviewing(t)).prepare().want(v1alpha1.PhaseActing, "AgentRunning")
	amend(acting(t)).attempt(harmless).prepare().want(v1alpha1.PhaseActing, "AgentRunning").attempt(harmless).want(v1alpha1.PhaseVerifying, "ChecksRunning")
}

func TestAContractMendedDuringARunLeavesNoObstacle(t *testing.T) {
	acting(t).edit(newImage).fail("ImagePullFailed", "no such image").want(v1alpha1.PhaseActing, "AgentRunning")
}

func TestReportCheck(t *testing.T) {
	t.Run("a new account of the same tree is scanned again, alone", func(t *testing.T) {
		w := acting(t).attemptSaying(harmless, secret).verify().wantStates("scan/report=Failed").wantAttempt(2, "scan/report exited 1").
			attemptSaying(harmless, "nothing to hide").wantChecks().verify().want(v1alpha1.PhasePublishing, "Pushing")
		same(t, "the type", v1alpha1.EvidenceReport, w.newest(protocol.ReportCheck).Spec.Type)
	})
	t.Run("a pass does not cover a later account", func(t *testing.T) {
		reviewing(t).retry("say more").attemptSaying(sensitive, secret).verify().wantStates("scan/report=Failed")
	})
	t.Run("a new term reaches work already done", func(t *testing.T) {
		reviewing(t).edit(func(s *v1alpha1.ContractSpec) { s.Scan.Terms = []string{"bluebird"} }).wantChecks().verify().
			wantRuns(protocol.SecurityCheck, 2).wantRuns(protocol.ReportCheck, 2)
	})
}

func TestABypassedCheckStillRunsForOneThatNeedsIt(t *testing.T) {
	w := acting(t).edit(attempts(1)).edit(func(s *v1alpha1.ContractSpec) { s.Checks[1].Needs = []string{"lint"} }).
		attempt(breaksLint).verify().bypass("lint")
	test := w.running(v1alpha1.StepVerify).Task.Verify.Checks[0]
	same(t, "the check and what runs before it", []string{"test", "lint"}, []string{test.Name, test.Waived[0].Name})
}

func TestARoleThatRejectedMustSignOffLater(t *testing.T) {
	reviewing(t).reject("security", "leave auth alone").attempt(harmless).verify().
		want(v1alpha1.PhaseReviewing, "AwaitingSignOff", "security").signOff("security").want(v1alpha1.PhasePublishing, "Pushing")
}
