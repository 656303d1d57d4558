package gate_test

import (
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/gate"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const pending, success, failure = protocol.CommitPending, protocol.CommitSuccess, protocol.CommitFailure

// checked returns a world whose verify-only lane has run its checks on a branch.
func checked(t tester, head tree) *world {
	t.Helper()
	w := newWorld(t, inMode(v1alpha1.ModeVerifyOnly)).under(withForge)
	w.head = head
	return w.settle().prepare().verify()
}

func TestCommitStatus(t *testing.T) {
	for name, tc := range map[string]struct {
		head tree
		play func(*world) *world
		end  v1alpha1.Phase
		told []string
	}{
		"a branch passes": {harmless, (*world).setStatus, v1alpha1.PhaseSucceeded, []string{success}},
		"a check fails":   {breaksTest, (*world).setStatus, v1alpha1.PhaseFailed, []string{failure}},
		"policy fails":    {forbidden, (*world).setStatus, v1alpha1.PhaseFailed, []string{failure}},
		"it is signed off": {sensitive, func(w *world) *world {
			return w.setStatus().want(v1alpha1.PhaseReviewing, "AwaitingSignOff").signOff("security").setStatus()
		}, v1alpha1.PhaseSucceeded, []string{pending, success}},
		"it is rejected": {sensitive, func(w *world) *world {
			return w.setStatus().reject("security", "no").setStatus()
		}, v1alpha1.PhaseFailed, []string{pending, failure}},
		"it is cancelled while suspended": {sensitive, func(w *world) *world {
			return w.setStatus().suspend(true).cancel().want(v1alpha1.PhaseCancelled, "Cancelled", "not needed").setStatus()
		}, v1alpha1.PhaseCancelled, []string{pending, failure}},
		"it is cancelled after a success that it never heard of": {harmless, func(w *world) *world {
			return w.tellForge().fail("PodRefused", "it died").cancel().evict().wait().setStatus()
		}, v1alpha1.PhaseCancelled, []string{success, failure}},
		"a new rule follows a success that it never heard of": {harmless, func(w *world) *world {
			return w.tellForge().evict().setPolicy("cluster", forbids("src/**")).wait().setStatus().verify().setStatus()
		}, v1alpha1.PhaseFailed, []string{success, pending, failure}},
		"a later verify passes": {harmless, func(w *world) *world {
			return w.setStatus().askToVerify().setStatus().verify().setStatus()
		}, v1alpha1.PhaseSucceeded, []string{success, pending, success}},
		"a later verify fails": {harmless, func(w *world) *world {
			return w.setStatus().askToVerify().setStatus().runChecks(mishap{flake: "test"}).setStatus()
		}, v1alpha1.PhaseSucceeded, []string{success, pending, failure}},
		"the forge refuses at first": {breaksTest, func(w *world) *world {
			return w.fail("ForgeAccessRefused", "401").want(v1alpha1.PhaseBlocked, "ForgeAccessRefused", "401").retry("new token").setStatus()
		}, v1alpha1.PhaseFailed, []string{failure}},
	} {
		t.Run(name, func(t *testing.T) {
			w := tc.play(checked(t, tc.head)).wantTold(tc.told...)
			same(t, "the phase", tc.end, w.status().Phase)
			same(t, "closed", true, gate.Closed(w.lane))
			same(t, "the commit", w.status().HeadCommit, w.status().CommitStatus.Commit)
		})
	}
}

func TestASuccessThatThePodWithholdsIsExplained(t *testing.T) {
	w := checked(t, harmless)
	w.report(w.pod(), 0, protocol.Report{Status: &protocol.CommitStatus{Commit: w.status().HeadCommit, State: protocol.CommitWithheld, Description: "Another branch"}})
	w.want(v1alpha1.PhaseSucceeded, "Verified", "but the commit status is Withheld: Another branch")
}

func TestABusyForgeIsWaitedFor(t *testing.T) {
	w := begun(t, withForge).attempt(harmless).verify()
	start := w.now
	w.forgeBusy(30*time.Minute).want(v1alpha1.PhasePublishing, "AwaitingForge", "the forge is busy").wantNoPod().wait()
	same(t, "the wait", 30*time.Minute+time.Second, w.now.Sub(start))
	for range 6 {
		w.forgeBusy(0).wait()
	}
	w.forgeBusy(0).want(v1alpha1.PhaseBlocked, "ForgeUnavailable", "8 times").retry("it is back").publish().want(v1alpha1.PhaseSucceeded, "Published", pullURL)
	same(t, "attempts", 1, w.status().Attempts)
	same(t, "the pull request", &v1alpha1.PullRequest{URL: pullURL, Number: 7}, w.status().PullRequest)
}

func TestTheProposalNamesWhoDecided(t *testing.T) {
	w := begun(t, withForge).attempt(sensitive).bypass("lint").verify().signOff("security")
	proposal, got := w.running(v1alpha1.StepPublish).Task.Publish.Proposal, map[string]string{}
	for _, r := range proposal.Requirements {
		got[r.Name] = r.State + " " + r.By
	}
	same(t, "the requirements", map[string]string{
		"policy": "Passed ", "lint": "Bypassed oncall", "test": "Passed ", "scan/security": "Passed ", "scan/report": "Passed ", "signoff/security": "Passed reviewer",
	}, got)
	w.contains("the description", proposal.Verdict.Description, []string{"bypassed lint"}).contains("the cost", proposal.Cost, []string{"1 attempt, "})
}

func TestOnlyTheWorkspacesOwnBranchesAreContinued(t *testing.T) {
	for _, tc := range []struct {
		head, branch string
		forge        bool
	}{
		{"lanekeeper/demo/earlier", "lanekeeper/demo/earlier", true},
		{"lanekeeper/demo/earlier", "lanekeeper/demo/fix", false},
		{"lanekeeper/demo-2/earlier", "lanekeeper/demo/fix", true},
		{"main", "lanekeeper/demo/fix", true},
	} {
		w := newWorld(t, func(lane *v1alpha1.AgentLane) { lane.Spec.Head = tc.head })
		if tc.forge {
			w.under(withForge)
		}
		task := w.settle().prepare().attempt(withSpec).verify().running(v1alpha1.StepPublish).Task.Publish
		same(t, "continuing "+tc.head, tc.head == tc.branch, task.Continues == w.status().HeadCommit)
		same(t, "the branch", tc.branch, w.publish().status().Branch)
	}
}

func TestOnlyADependencyWithTheStatusIsVouchedFor(t *testing.T) {
	for state, want := range map[v1alpha1.CommitState][]string{v1alpha1.CommitSuccess: {succeededPeer.Commit}, v1alpha1.CommitWithheld: nil, v1alpha1.CommitFailure: nil} {
		peer := succeededPeer
		peer.CommitStatus = &v1alpha1.CommitStatus{Commit: peer.Commit, State: state}
		w := newWorld(t, dependent).under(withForge).setPeer(peer).prepare().attempt(harmless).verify()
		same(t, "vouched for after "+state, want, w.running(v1alpha1.StepPublish).Task.Publish.Proposal.Verdict.PassedDependencies)
	}
}
