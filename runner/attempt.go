package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lanekeeper/lanekeeper/internal/artifacts"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/output"
)

// attempt runs the agent and captures what it leaves, however it ends.
func (j *job) attempt(ctx context.Context) (*protocol.AgentReport, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	if err := w.open(ctx); err != nil {
		return nil, err
	}

	log := output.NewLog()
	report, err := w.runAgent(ctx, log)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(log, "\n[lanekeeper] %s\n", report.Message)
	report.Log, err = w.put(ctx, "agent.log", log.Bytes())
	return report, err
}

func (w *warden) runAgent(ctx context.Context, log *output.Log) (*protocol.AgentReport, error) {
	task := w.Agent
	if task.Setup != nil {
		exit, err := w.run(ctx, *task.Setup, nil, log)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(log, "[lanekeeper] setup %s\n", exit.Story)
		// On a later revision it may be the agent that broke setup, and it must get to repair it.
		if !exit.OK && w.Work.Tree == "" {
			message := fmt.Sprintf("on the base commit, setup %s; see kubectl lane logs", exit.Story)
			return &protocol.AgentReport{Message: message, Problem: &protocol.Problem{Message: message}}, nil
		}
	}

	if err := os.WriteFile(protocol.PromptFile, []byte(task.Prompt), 0o644); err != nil {
		return nil, err
	}
	exit, err := w.run(ctx, task.Command, []string{
		"LANE_BRIEF=" + task.Brief,
		fmt.Sprintf("LANE_ATTEMPT=%d", task.Attempt),
		"LANE_PROMPT_FILE=" + protocol.PromptFile,
		"LANE_REPORT_FILE=" + protocol.ReportFile,
	}, log)
	if err != nil {
		return &protocol.AgentReport{Message: "nothing was captured: " + err.Error()}, nil
	}
	report := &protocol.AgentReport{Message: "the agent " + exit.Story, Interrupted: exit.Stopped}
	if exit.Unstarted {
		report.Problem = &protocol.Problem{Obstacle: "AgentNotStarted", Message: report.Message + "; check its command and image"}
		return report, nil
	}
	if account, err := w.sandbox.ReadFile(ctx, protocol.ReportFile); err == nil && len(account) > 0 {
		if report.Report, err = w.put(ctx, "report.md", account); err != nil {
			return nil, err
		}
	}
	return report, w.capture(ctx, report)
}

// capture makes the checkout into a revision in the store. If the agent's files
// do not allow that, the report says so; only other faults are errors.
func (w *warden) capture(ctx context.Context, report *protocol.AgentReport) error {
	reading, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	tree, err := w.repo.Capture(reading)
	if err == nil {
		if report.Captured, err = w.storeTree(ctx, tree); !errors.Is(err, artifacts.ErrTooLarge) {
			return err
		}
	}
	report.Message += ", and its work was discarded: " + err.Error()
	return nil
}

func (w *warden) storeTree(ctx context.Context, tree string) (*protocol.Captured, error) {
	commit, err := w.commit(ctx, tree)
	if err != nil {
		return nil, err
	}
	captured := &protocol.Captured{Tree: tree}
	upload := func(file string, to *protocol.Artifact, write func(io.Writer) error) error {
		return w.spool(write, func(f *os.File) (err error) {
			*to, err = w.store.Put(ctx, protocol.ArtifactName(w.Sequence, file), f)
			return err
		})
	}
	if err := upload("change.bundle", &captured.Change, func(out io.Writer) error { return w.repo.Bundle(ctx, commit, w.Work.Base, out) }); err != nil {
		return nil, err
	}
	if err := upload("change.patch", &captured.Diff, func(out io.Writer) error { return w.repo.Patch(ctx, w.Work.Base, tree, out) }); err != nil {
		return nil, err
	}
	return captured, nil
}
