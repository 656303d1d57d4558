package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/output"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/model"
	"github.com/lanekeeper/lanekeeper/runner/sandbox"
)

// probe goes as far as an attempt would without running the agent.
func (j *job) probe(ctx context.Context) (*protocol.AgentReport, error) {
	w, err := j.newWarden(ctx)
	if err != nil {
		return nil, err
	}
	if err := w.open(ctx); err != nil {
		return nil, err
	}
	program, err := w.probeAgent(ctx)
	if err != nil {
		return nil, err
	}
	found := []string{strings.Join(w.Images, " and ") + " started", program}

	if w.Agent.Model != nil {
		options, err := w.modelOptions()
		if err != nil {
			return nil, err
		}
		asking, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		if err := model.Probe(asking, options); err != nil {
			return nil, err
		}
		found = append(found, "the model "+options.Model.Name+" answered")
	}
	return &protocol.AgentReport{Message: strings.Join(found, "; "), OpenNetwork: w.openNetwork}, nil
}

// probeAgent runs setup, which may take minutes, only if the program is not there without it.
func (w *warden) probeAgent(ctx context.Context) (string, error) {
	program, err := w.probeProgram(ctx)
	missing, ok := errors.AsType[*protocol.Problem](err)
	if !ok || w.Agent.Setup == nil {
		return program, err
	}
	exit, err := w.run(ctx, 0, *w.Agent.Setup, sandbox.Spec{}, io.Discard)
	if err != nil {
		return "", err
	}
	if !exit.OK {
		missing.Message += ", or setup, which " + exit.Story
		return "", missing
	}
	program, err = w.probeProgram(ctx)
	return program + ", after setup", err
}

func (w *warden) probeProgram(ctx context.Context) (string, error) {
	launch, err := w.planLaunch("", "")
	if err != nil {
		return "", err
	}
	missing := func(story string) error {
		return &protocol.Problem{Obstacle: reason.AgentNotStarted, Message: fmt.Sprintf("the agent %s; check its command and image", story)}
	}
	if w.Agent.Harness == protocol.HarnessCustom {
		path, err := w.sandboxes[0].LookPath(ctx, sandbox.Spec{Args: w.Agent.Command.Args, Env: w.Agent.Command.Env, Dir: protocol.WorkspaceDir})
		if err != nil {
			return "", missing("could not be found: " + err.Error())
		}
		return "the agent is " + path, nil
	}
	log := output.NewLog()
	exit, err := w.run(ctx, 0, protocol.ResolvedCommand{Args: launch.Version, Timeout: time.Minute, Env: w.Agent.Command.Env}, sandbox.Spec{Env: launch.Env}, log)
	said := text.Line(string(w.redact(log.Bytes())), 200)
	if err == nil && !exit.OK {
		err = missing(strings.TrimSuffix(exit.Story+": "+said, ": "))
	}
	return "the agent is " + said, err
}
