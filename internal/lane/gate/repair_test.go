package gate_test

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestARepeatedFailure(t *testing.T) {
	again := func(w *world) *world { return w.attempt(breaksLint.with("src/try.js", w.unique("try"))).verify() }
	diagnosing := func(t *testing.T) *world {
		return again(again(begun(t, attempts(9))).wantAttempt(2)).want(v1alpha1.PhaseActing, "Diagnosing")
	}
	blocked := func(t *testing.T) *world {
		return again(diagnosing(t).diagnose("the import is wrong")).want(v1alpha1.PhaseBlocked, "RepeatedFailure", "lint", v1alpha1.AnnotationRetry)
	}
	t.Run("gets a diagnosis, which costs no attempt and changes nothing", func(t *testing.T) {
		w := diagnosing(t).wantPrompt(v1alpha1.StepDiagnose, "lint exited 1", "Change nothing")
		revision := w.status().Revision
		same(t, "purpose", protocol.PurposeDiagnose, w.pod().Task.Agent.Purpose)
		w.diagnose("the import is wrong").wantAttempt(3, "lint exited 1", "the import is wrong")
		same(t, "revision", revision, w.status().Revision)
	})
	t.Run("then blocks until a retry", func(t *testing.T) {
		blocked(t).retry("look at the config").wantAttempt(4, "look at the config")
	})
	t.Run("is not another failure", func(t *testing.T) {
		diagnosing(t).diagnose("the import is wrong").attempt(breaksTest).verify().wantAttempt(4, "test exited 1")
	})
	t.Run("is not one that a bypass uncovers", func(t *testing.T) {
		blocked(t).bypass("lint").verifyWith(mishap{flake: "test"}).wantAttempt(4, "test exited 1")
	})
	t.Run("is not seen again in a new verification", func(t *testing.T) {
		begun(t).attempt(breaksLint).suspend(true).verify().askToVerify().suspend(false).verify().wantAttempt(2)
	})
}

func TestAnAttemptThatChangesNothing(t *testing.T) {
	t.Run("gets a diagnosis, and then blocks", func(t *testing.T) {
		begun(t, attempts(9)).attempt(breaksLint).verify().attempt(breaksLint).diagnose("no idea").attempt(breaksLint).want(v1alpha1.PhaseBlocked, "RepeatedFailure", "lint")
	})
	t.Run("is not one whose work was done before a question", func(t *testing.T) {
		acting(t).ask(breaksLint, "Is this all?").retry("yes").attempt(breaksLint).verify().wantAttempt(2)
	})
}

func TestBrokenOnBase(t *testing.T) {
	broken := func(t *testing.T, edits ...func(*v1alpha1.AgentLane)) *world {
		return newWorld(t, edits...).push("breaks lint").settle().prepare()
	}
	blocked := func(t *testing.T) *world {
		return broken(t).attempt(harmless).verify().want(v1alpha1.PhaseBlocked, "BrokenOnBase", "lint", "spec.fixes")
	}
	repair := harmless.with("src/fix.js", "fixes lint")
	fixes := func(s *v1alpha1.LaneSpec) { s.Fixes = []v1alpha1.Name{"lint"} }

	t.Run("ends with a rebase, and has cost no further attempt", func(t *testing.T) {
		w := blocked(t).push("good").rebase().prepare().verify().want(v1alpha1.PhasePublishing, "Pushing")
		same(t, "attempts", 1, w.status().Attempts)
	})
	t.Run("a retry or an amendment makes it the lane's job", func(t *testing.T) {
		blocked(t).retry("repair it").wantAttempt(2, "lint exited 1").attempt(repair).verify().want(v1alpha1.PhasePublishing, "Pushing")
		blocked(t).amend(fixes).wantAttempt(2)
	})
	t.Run("a lane whose job it is must still pass", func(t *testing.T) {
		broken(t, func(lane *v1alpha1.AgentLane) { fixes(&lane.Spec) }).attempt(harmless).verify().wantAttempt(2).wantRuns(onBase+"lint", 0)
	})
	t.Run("is not a check that fails there in another way", func(t *testing.T) {
		broken(t).attempt(breaksLint).verify().wantAttempt(2)
	})
	t.Run("the base is tried once", func(t *testing.T) {
		acting(t).attempt(breaksLint).verify().attempt(breaksLint.with("README", "")).verify().wantRuns(onBase+"lint", 1)
	})
	t.Run("another lane's failure there is not believed", func(t *testing.T) {
		other := blocked(t)
		w := newWorld(t)
		w.tip = other.tip
		w.setPeer(*other.status()).prepare().attempt(breaksLint).verify().wantRuns(onBase+"lint", 1)
	})
}

func TestQuestion(t *testing.T) {
	asked := func(t *testing.T) *world {
		return acting(t).ask(harmless, "May I touch billing?").edit(newImage).askToVerify().want(v1alpha1.PhaseBlocked, "AgentAsked", "May I touch billing?")
	}
	t.Run("a retry answers it, within the same attempt", func(t *testing.T) {
		w := asked(t).retry("only the tests").wantAttempt(1, "May I touch billing?", "only the tests")
		same(t, "the work so far", harmless.id(), w.pod().Task.Work.Tree)
	})
	t.Run("so does an amendment", func(t *testing.T) {
		asked(t).amend(func(s *v1alpha1.LaneSpec) { s.Scope = []v1alpha1.Glob{"billing/**"} }).prepare().wantAttempt(1, "billing/**")
	})
}

func TestRebase(t *testing.T) {
	t.Run("has everything proven and signed again", func(t *testing.T) {
		w := reviewing(t).suspend(true).signOff("security").push("good").rebase().want(v1alpha1.PhaseVerifying, "Suspended").suspend(false).
			prepare().verify().wantRuns("lint", 2).want(v1alpha1.PhaseReviewing, "AwaitingSignOff").signOff("security")
		same(t, "the base of the push", w.tip, w.pod().Task.Work.Base)
	})
	t.Run("leaves the base and the diff of each revision with the run that made it", func(t *testing.T) {
		w := reviewing(t)
		before := *w.status().DeepCopy()
		after := w.push("good").rebase().prepare().verify().status()
		var made [][3]string
		for _, run := range after.History {
			if run.Diff != nil {
				made = append(made, [3]string{run.Revision, run.BaseCommit, run.Diff.Name})
			}
		}
		same(t, "revisions", [][3]string{{before.Revision, before.BaseCommit, before.Diff.Name}, {after.Revision, after.BaseCommit, after.Diff.Name}}, made)
	})
	t.Run("onto the same commit changes nothing", func(t *testing.T) {
		reviewing(t).rebase().prepare().want(v1alpha1.PhaseReviewing, "AwaitingSignOff").wantRuns("policy", 1)
	})
	t.Run("gives a conflict to the agent, who must resolve it", func(t *testing.T) {
		w := reviewing(t).push(marker).rebase().prepare().wantAttempt(2, "conflicts", "src/app.js")
		w.attempt(w.truth.trees[w.status().Tree].with("README", "")).verify().wantStates("policy=Failed").
			attempt(harmless).verify().want(v1alpha1.PhasePublishing, "Pushing")
	})
	t.Run("is not answered by one that began before", func(t *testing.T) {
		w := reviewing(t).rebase()
		first := w.pod().Run.Sequence
		same(t, "a new pod", true, w.rebase().running(v1alpha1.StepPrepare).Run.Sequence > first)
	})
	t.Run("after a failed push leaves the lane open to decisions", func(t *testing.T) {
		acting(t).attempt(harmless).verify().fail("GitAccessRefused", "no").rebase().retry("again").cancel().want(v1alpha1.PhaseCancelled, "Cancelled")
	})
}
