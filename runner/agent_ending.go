package runner

import (
	"errors"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/harness"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// ending tells how a run of the agent ended, and so whether its work is finished. cutOff is
// why the warden stopped it, which counts even if the agent noticed first and left by itself.
func ending(exit sandbox.Exit, cutOff error, transcript *harness.Transcript) *protocol.AgentReport {
	report := &protocol.AgentReport{Message: "the agent " + exit.Story, Interrupted: exit.Stopped, Succeeded: exit.OK}
	switch _, isProblem := errors.AsType[*protocol.Problem](cutOff); {
	case exit.Unstarted:
		report.Problem = &protocol.Problem{Obstacle: reason.AgentNotStarted, Message: report.Message + "; check its command and image"}
	case isProblem:
		report.Message, report.Problem = "the agent was stopped: "+cutOff.Error(), problemOf(cutOff)
	case cutOff != nil:
		report.Message, report.Interrupted = "the agent was stopped: "+cutOff.Error(), true
	case transcript.Failure() != "":
		// The CLI gave up, so its work is unfinished. It is kept, for another run to go on with.
		report.Message += ": " + transcript.Failure()
		report.Problem = problemOf(errors.New(report.Message))
	case exit.Stopped:
	case exit.Killed():
		if report.Died = true; exit.Status > 0 {
			report.Message += ", which means that a signal killed it"
		}
	case transcript.CutShort():
		report.Died, report.Message = true, report.Message+" before it said that it was done"
	}
	return report
}
