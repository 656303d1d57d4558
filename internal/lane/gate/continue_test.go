package gate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// asPeer returns the lane under another name.
func (w *world) asPeer(name string) v1alpha1.AgentLane {
	peer := *w.lane.DeepCopy()
	peer.Name, peer.UID = name, types.UID("uid-"+name)
	return peer
}

func followUp(t tester, earlier v1alpha1.AgentLane, message string) *world {
	w := newWorld(t, func(l *v1alpha1.AgentLane) { l.Spec.Continues, l.Spec.Brief = earlier.Name, message })
	w.peers = []v1alpha1.AgentLane{earlier}
	return w.settle()
}

// prepareWith answers a prepare run as a pod does that found other lanes' work.
func (w *world) prepareWith(edit func(*pod, *protocol.PrepareReport)) {
	p := w.running(v1alpha1.StepPrepare)
	report := &protocol.PrepareReport{Base: w.tip, Context: &protocol.ContextReport{Bundle: *p.blob("context.json"), Definition: p.Task.Prepare.Context.Definition}}
	edit(p, report)
	w.report(p, 0, protocol.Report{Prepare: report})
}

func TestContinues(t *testing.T) {
	published := acting(t, func(l *v1alpha1.AgentLane) { l.Spec.Acceptance = []string{"It redirects"} }).attempt(harmless).verify().publish().asPeer("first")
	t.Run("adds to the branch, on plain git too", func(t *testing.T) {
		w := followUp(t, published, "Keep the query")
		c := w.running(v1alpha1.StepPrepare).Task.Prepare.Continue
		same(t, "the branch", published.Status.Branch+" false", fmt.Sprint(c.Branch, " ", c.Unpublished))
		w.prepareWith(func(p *pod, r *protocol.PrepareReport) {
			r.Head, r.Captured = c.Commit, w.capture(p, harmless, "").Captured
		})
		w.peers = nil
		w.wantAttempt(1, "Keep the query", "only for what you add")
		w.contains("story", w.running(v1alpha1.StepAgent).Task.Agent.Story[0].Text, []string{"original task", "Fix the redirect", "It redirects"})
		task := w.attempt(harmless.with("src/more.js", "more")).verify().running(v1alpha1.StepPublish).Task.Publish
		same(t, "the push", []string{c.Branch, c.Commit, "Keep the query\n\n"}, []string{task.Branch, task.Continues, task.Message})
	})
	t.Run("takes over unpublished work with its objections", func(t *testing.T) {
		w := followUp(t, reviewing(t).reject("security", "too wide").cancel().asPeer("first"), "Narrow it")
		same(t, "unpublished", true, w.running(v1alpha1.StepPrepare).Task.Prepare.Continue.Unpublished)
		w.prepareWith(func(p *pod, r *protocol.PrepareReport) { r.Captured = w.capture(p, sensitive, "").Captured })
		same(t, "what is lent", (*v1alpha1.Artifact)(nil), w.status().Continuation.Change)
		w.contains("story", w.running(v1alpha1.StepAgent).Task.Agent.Story[0].Text, []string{"too wide"})
		w.contains("bookkeeping", string(w.status().Bookkeeping.Raw), []string{`"objectors":["security"]`})
	})
	t.Run("takes over what was never pushed to a pull request", func(t *testing.T) {
		unpushed := func() *world {
			return proposed(t, harmless).remark(sam, protocol.Instruction, "More.").calm().attempt(harmless.with("src/more.js", "good"))
		}
		merged, adopted := unpushed().end(protocol.PullMerged, maxine).calm().asPeer("first"), unpushed().cancel().calm().asPeer("first")
		adopted.Status.PullRequest.Revision = "" // as after a person's push under that work
		for _, earlier := range []v1alpha1.AgentLane{merged, adopted} {
			same(t, "unpublished", true, followUp(t, earlier, "Go on").running(v1alpha1.StepPrepare).Task.Prepare.Continue.Unpublished)
		}
	})
	t.Run("leaves a branch to the lane that stays with it", func(t *testing.T) {
		open := proposed(t, sensitive).asPeer("first")
		w := newWorld(t, func(l *v1alpha1.AgentLane) { l.Spec.Head = open.Status.Branch })
		w.peers = []v1alpha1.AgentLane{open}
		w.settle().want(v1alpha1.PhaseBlocked, "CannotContinue", "/lane").wantNoPod()
	})
	t.Run("keeps the dependencies of a lane that did no work", func(t *testing.T) {
		idle := newWorld(t, dependent).setPeer(succeededPeer).prepare().cancel().asPeer("first")
		same(t, "after", []string{succeededPeer.Commit}, followUp(t, idle, "Go on").running(v1alpha1.StepPrepare).Task.Prepare.After)
		followUp(t, newWorld(t, dependent).settle().cancel().asPeer("first"), "Go on").want(v1alpha1.PhaseBlocked, "CannotContinue", "never started")
	})
	t.Run("a long chain keeps the first brief and the latest", func(t *testing.T) {
		last := published
		for i := range 20 {
			last = followUp(t, last, fmt.Sprint("Step ", i)).prepare().cancel().asPeer(fmt.Sprint("step-", i))
		}
		c := last.Status.Continuation
		same(t, "the story", "16 4 Fix the redirect, Step 18", fmt.Sprintf("%d %d %s, %s", len(c.Lanes), c.Omitted, c.Lanes[0].Brief, c.Lanes[15].Brief))
	})
	t.Run("a lane that was replaced since admission", func(t *testing.T) {
		other := *published.DeepCopy()
		other.Annotations[v1alpha1.AnnotationLedger] = strings.Replace(other.Annotations[v1alpha1.AnnotationLedger], requester, "stranger", 1)
		followUp(t, other, "More").want(v1alpha1.PhaseBlocked, "CannotContinue", "requesters").wantNoPod()
	})
}

func TestOverlapQueue(t *testing.T) {
	queued := func(s *v1alpha1.ContractSpec) { s.Pace.Overlap = v1alpha1.OverlapQueue }
	t.Run("stands on unmerged work, and vouches only for a success", func(t *testing.T) {
		for state, vouched := range map[string]int{v1alpha1.CommitSuccess: 1, v1alpha1.CommitWithheld: 0} {
			first := begun(t, withForge).attempt(harmless).verify().publish().asPeer("first")
			first.Status.CommitStatus.State = state
			w := newWorld(t).under(queued, withForge)
			w.peers = []v1alpha1.AgentLane{first}
			offered := w.settle().running(v1alpha1.StepPrepare).Task.Prepare.Unmerged
			same(t, "offered", []protocol.Unmerged{{Branch: first.Status.Branch, Commit: first.Status.Commit, Roots: []string{baseCommit}, Proposed: true}}, offered)
			w.prepareWith(func(_ *pod, r *protocol.PrepareReport) { r.After = []string{first.Status.Commit} })
			proposal := w.attempt(harmless).verify().running(v1alpha1.StepPublish).Task.Publish.Proposal
			same(t, "stands on", "first", proposal.Story.StandsOn[0].Lane)
			same(t, "vouched", vouched, len(proposal.Verdict.PassedDependencies))
		}
	})
	t.Run("a blocked lane gives way after an hour", func(t *testing.T) {
		stuck := *acting(t).status()
		stuck.Phase, stuck.Queue.Slot = v1alpha1.PhaseBlocked, ""
		w := newWorld(t).under(queued).setPeer(stuck).want(v1alpha1.PhasePending, "ScopeOverlaps", "gives way at")
		same(t, "the wait", time.Hour, w.recheck.Sub(stuck.PhaseSince.Time))
		w.wait().running(v1alpha1.StepPrepare)
	})
}
