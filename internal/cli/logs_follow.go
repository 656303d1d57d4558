package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// follower prints a lane's agent runs, from the latest on.
type follower struct {
	plugin
	ws *laneclient.Client
	// done is the sequence up to which nothing is left to print.
	done    int32
	current *laneclient.RunLog
	waiting string
}

func (k plugin) followLog(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	f := &follower{plugin: k, ws: ws}
	if runs := agentRuns(lane); len(runs) > 0 {
		f.done = runs[0].Sequence - 1
	}
	_, err := ws.Follow(ctx, lane, func(lane *v1alpha1.AgentLane) (bool, error) { return f.see(ctx, lane) })
	if ctx.Err() != nil {
		return command.ExitError{Code: command.ExitInterrupted}
	}
	return err
}

func (f *follower) see(ctx context.Context, lane *v1alpha1.AgentLane) (done bool, err error) {
	if err := f.catchUp(ctx, lane); err != nil {
		return false, err
	}
	why := view.WaitMessage(lane.Status)
	if !agentMayRun(lane) {
		f.note("Lane %s is %s and has no agent to run: %s", lane.Name, lane.Status.Phase, cmp.Or(why, "its work is done"))
		return true, nil
	}
	// While an agent prints, its output is all the news.
	if why == "" || view.Behind(lane) {
		why = "the controller has not seen the latest change of the lane"
	}
	if why != f.waiting && (f.current == nil || f.current.Printed == 0 && podWaits(lane.Status)) {
		f.waiting = why
		f.note("Waiting: %s", why)
	}
	return false, nil
}

// catchUp also prints the runs that began and ended between two looks at the lane.
func (f *follower) catchUp(ctx context.Context, lane *v1alpha1.AgentLane) error {
	for _, run := range slices.Backward(agentRuns(lane)) {
		if run.Sequence <= f.done {
			continue
		}
		if f.current == nil || f.current.Run.Sequence != run.Sequence {
			f.current = &laneclient.RunLog{Out: f.Out, Notes: f.ErrOut}
			name := runName(run)
			f.note("%s%s, in pod %s", strings.ToUpper(name[:1]), name[1:], run.Pod)
		}
		f.current.Run = run
		if err := f.current.CatchUp(ctx, f.ws.Store(lane, laneclient.OutagePatience)); err != nil || !ended(run) {
			return err
		}
		if err := f.current.Flush(); err != nil {
			return err
		}
		if run.Outcome != v1alpha1.OutcomeCompleted {
			f.note("%s: %s", run.Outcome, run.Message)
		}
		f.done, f.current = run.Sequence, nil
	}
	return nil
}

func (f *follower) note(format string, args ...any) {
	fmt.Fprintln(f.ErrOut, "---", text.Line(fmt.Sprintf(format, args...), math.MaxInt))
}

// agentMayRun reports whether an agent runs, or may yet with nobody's help.
func agentMayRun(lane *v1alpha1.AgentLane) bool {
	status := lane.Status
	switch {
	case lane.Spec.Probe, lane.Spec.EffectiveMode() == v1alpha1.ModeVerifyOnly, status.Phase.Final(), status.Phase == v1alpha1.PhasePublishing:
		return false
	case status.Run != nil && status.Run.Step.RunsAgent(), view.Behind(lane):
		return true
	}
	awaitsPeople := status.Phase == v1alpha1.PhaseReviewing && !view.AwaitsCommittee(status)
	return !lane.Spec.Suspend && status.Phase != v1alpha1.PhaseBlocked && !awaitsPeople && !view.AwaitsPlanSignOff(status)
}

func podWaits(status v1alpha1.LaneStatus) bool {
	c := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReconciling)
	return c != nil && c.Reason == reason.PodWaiting
}
