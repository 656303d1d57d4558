package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/runner/checkout"
	"github.com/lanekeeper/lanekeeper/runner/harness"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// attempt runs the agent and captures what it leaves, however it ends.
func (j *job) attempt(ctx context.Context) (*protocol.AgentReport, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	scanner, err := w.scanner()
	if err != nil {
		return nil, err
	}
	if err := w.open(ctx); err != nil {
		return nil, err
	}

	log := output.NewLog()
	stored := io.MultiWriter(log, w.journal)
	// These are apart, so that a remark never lands in the middle of a secret.
	remarks, printed := scanner.NewWriter(stored), scanner.NewWriter(stored)
	w.log.to(remarks)
	report, err := w.setUp(ctx, printed)
	if report == nil && err == nil {
		report, err = w.runAgent(ctx, printed)
	}
	if err != nil {
		return nil, err
	}
	report.Message = w.redactString(report.Message)
	if problem := report.Problem; problem != nil {
		problem.Message = w.redactString(problem.Message)
	}
	fmt.Fprintf(w.log, "\n[lanekeeper] %s\n", report.Message)
	report.Log, err = w.put(ctx, "agent.log", log.Bytes())
	return report, err
}

// setUp returns a report only if the attempt cannot go on.
func (w *warden) setUp(ctx context.Context, printed *scan.Writer) (*protocol.AgentReport, error) {
	if w.Agent.Setup == nil {
		return nil, nil
	}
	refused := w.watchRefusals()
	exit, err := w.run(ctx, 0, *w.Agent.Setup, sandbox.Spec{}, printed)
	if err := errors.Join(err, printed.Flush()); err != nil {
		return nil, err
	}
	fmt.Fprintf(w.log, "[lanekeeper] setup %s\n", exit.Story)
	// What setup leaves lying around is not the agent's work.
	if _, err := w.onCheckout(ctx, checkout.IgnoreUntracked); err != nil {
		return nil, err
	}
	// On a later revision it may be the agent that broke setup, and it must get to repair it.
	if w.Work.Tree != "" {
		return nil, nil
	}
	problem := &protocol.Problem{Message: fmt.Sprintf("on the base commit, setup %s%s; see kubectl lane logs", exit.Story, refused())}
	if exit.OK {
		if err = w.untouchedBy(ctx, protocol.ResolvedCheck{}); err == nil || ourFault(err) {
			return nil, err
		}
		problem = &protocol.Problem{Obstacle: reason.SetupChangesFiles, Message: "setup must leave tracked files alone, as npm ci does, but " + err.Error()}
	}
	return &protocol.AgentReport{Message: problem.Message, Problem: problem}, nil
}

func (w *warden) runAgent(ctx context.Context, printed *scan.Writer) (*protocol.AgentReport, error) {
	task := w.Agent
	briefing, err := w.openBundle(ctx)
	if err != nil {
		return nil, err
	}
	earlier, err := w.handOver(ctx)
	if err != nil {
		return nil, err
	}
	story, err := w.story(ctx)
	if err != nil {
		return nil, err
	}
	prompt := strings.TrimSpace(story+task.Prompt+earlier+"\n"+briefing.Prompt) + "\n"
	launch, err := w.planLaunch(prompt, briefing.Standing)
	if err != nil {
		return nil, err
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	trainer, closeDoor, err := w.openDoor(running, stop)
	if err != nil {
		return nil, err
	}

	w.addTools(trainer.MCP(), briefing)

	transcript := harness.NewTranscript(task.Harness, printed)
	transcript.Redact = w.redactString
	exit, err := w.run(running, 0, protocol.ResolvedCommand{Args: launch.Args, Timeout: task.Command.Timeout, Env: task.Command.Env},
		sandbox.Spec{Env: append(w.agentEnvironment(), launch.Env...), Stdin: launch.Stdin}, transcript)
	cutOff := context.Cause(running)
	stop(nil)
	transcript.Close()
	// Through the door, commands could still be started beside a capture.
	if err := errors.Join(err, closeDoor(), printed.Flush()); ourFault(err) {
		return nil, err
	} else if err != nil {
		return &protocol.AgentReport{Message: "nothing was captured: " + err.Error()}, nil
	}

	report := ending(exit, cutOff, transcript)
	if exit.Unstarted {
		return report, nil
	}
	// A finished change is judged whatever its author's exit status. A review has nothing else to vouch for it.
	if task.Purpose == protocol.PurposeReview && (!exit.OK || report.Died) && !report.Interrupted {
		report.Problem = cmp.Or(report.Problem, problemOf(errors.New(report.Message)))
	}
	said := words{
		report:   cmp.Or(w.written(ctx, protocol.ReportFile), transcript.Report()),
		message:  w.written(ctx, protocol.CommitMessageFile),
		question: trainer.Question(ctx),
	}
	report.Recall = briefing.drawnOn(said.report + "\n" + said.message)
	if report.Prompt, err = w.put(ctx, "prompt.md", []byte(strings.TrimLeft(briefing.Standing+"\n"+prompt, "\n"))); err != nil {
		return nil, err
	}
	if !task.AnswersOnly() {
		if err := w.capture(ctx, report); err != nil {
			return nil, err
		}
	}
	if said.ledger, err = w.decisionLedger(ctx, briefing, report); err != nil {
		return nil, err
	}
	return report, w.storeWords(ctx, said, report)
}

// written returns the text of one of the files that the agent may write, unless it is blank.
func (w *warden) written(ctx context.Context, path string) string {
	data, _ := w.sandboxes[0].ReadFile(ctx, path) // writing it is up to the agent
	if text := scan.Decode(data); strings.TrimSpace(text) != "" {
		return text
	}
	return ""
}
