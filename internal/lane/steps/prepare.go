package steps

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/queue"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// prepare pins the base or moves it, and stores what the lane's other pods start from.
var prepare = Step{
	Name: v1alpha1.StepPrepare, Queued: true, Egress: append(slices.Clone(toHost), protocol.PurposeEmbeddings),
	Due: func(l *state.Lane) bool { return l.Ending == nil && !Prepared(l) },
	Stale: func(l *state.Lane, _ *v1alpha1.Run) bool {
		_, hold := Dependencies(l)
		return hold != nil
	},
	Reserve: noteEarlier,
	Task:    prepareTask,
	Describe: func(l *state.Lane, _ *v1alpha1.Run) state.Wait {
		return state.Wait{Reason: reason.Preparing, Short: "the base commit", Message: "fetching the base commit of " + l.Status.Repository}
	},
	Fold: folding(func(r protocol.Report) *protocol.PrepareReport { return r.Prepare }, foldPrepare),
}

// Prepared reports whether the lane has the base that it is to have. A new lane must have its context too, for its author to read.
func Prepared(l *state.Lane) bool {
	return l.Status.BaseCommit != "" && !l.BaseOwed() && (l.Stage != state.New || !bundleStale(l))
}

// Dependencies returns the commits that the lane is to start from, or what it waits for. They matter only until the base is pinned.
func Dependencies(l *state.Lane) ([]string, *queue.Hold) {
	if l.Status.BaseCommit != "" || l.Spec.Probe {
		return nil, nil
	}
	if hold := earlierHold(l); hold != nil || len(l.Spec.DependsOn) == 0 {
		return nil, hold
	}
	return queue.Dependencies(l.Current(), l.Others())
}

func prepareTask(l *state.Lane, _ *v1alpha1.Run, task *protocol.Task) {
	t := &protocol.PrepareTask{Repository: l.Terms.ToRead(), Ref: l.Spec.Ref, After: l.Dependencies, Context: contextTask(l)}
	if t.KeepBase = l.Status.BaseCommit != "" && !l.BaseOwed(); !t.KeepBase || checkoutStale(l) {
		t.Checkout = new(l.Terms.Checkout())
	}
	if l.Status.BaseCommit == "" {
		t.Head = l.Spec.Head
		t.After, _ = Dependencies(l) // Stale has seen that nothing holds the lane
		if !l.Spec.Probe && l.Mode() == v1alpha1.ModeChange && !continuesBranch(l) {
			t.NewBranch = branch(l)
		}
	}
	if l.Pull.Moved {
		if t.Head = "refs/heads/" + l.Status.Branch; l.Status.PullRequest.Revision != l.Status.Revision {
			t.Unpushed = &protocol.Unpushed{Since: l.Status.Commit, Rebased: l.Pull.Rebased}
		}
	}
	startFromOthers(l, t)
	if t.Repository.Forge != nil {
		t.Repository.Forge.Workflows = workflowsTask(l)
	}
	task.Prepare = t
}

// checkoutStale reports whether the contract has changed what a checkout holds since the lane's was stored.
func checkoutStale(l *state.Lane) bool {
	return l.Terms.Checkout().Definition != l.CheckoutDefinition
}

func foldPrepare(l *state.Lane, run *v1alpha1.Run, report protocol.PrepareReport) {
	noteWorkflows(l, report.LacksWorkflows)
	if report.Context != nil {
		keepBundle(l, *report.Context)
	}
	if c := report.Checkout; c != nil {
		l.Checkout, l.CheckoutDefinition, l.HeldOut = &c.Stored, c.Definition, c.HeldOut
		if c.Gap != "" {
			l.Emit(true, "CheckoutIncomplete", c.Gap)
		}
	} else if !report.KeptBase {
		l.Checkout, l.CheckoutDefinition, l.HeldOut = nil, "", nil // it was that of an earlier base
	}
	switch {
	case l.Pull.Moved && report.Head != "":
		l.Close(run, v1alpha1.OutcomeCompleted, adopt(l, run, report))
	case !report.KeptBase:
		l.RebaseOwed = false
		foldOthers(l, report)
		l.Close(run, v1alpha1.OutcomeCompleted, moveBase(l, run, report))
	case report.Checkout != nil:
		l.Close(run, v1alpha1.OutcomeCompleted, "fetched what the contract's checkout asks for")
	default:
		l.Close(run, v1alpha1.OutcomeCompleted, "built the context bundle again")
	}
}

// lines fits what a pod reported into the API's bounds: so many items, each one line of so many bytes.
func lines(list []string, items, size int) (kept []string) {
	for _, s := range list[:min(len(list), items)] {
		kept = append(kept, text.Line(s, size))
	}
	return kept
}
