package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// confirm shows one version of a lane and asks about it. Both go to standard
// error, so that redirecting the result cannot hide what the question is about.
func (d *decider) confirm(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	status := lane.Status
	v := d.view(ctx, ws, lane, d.ErrOut)
	if v.evidenceErr != nil {
		return fmt.Errorf("the lane's Evidence cannot be shown: %w", v.evidenceErr)
	}
	p := &terminal.Page{Color: v.color}
	if d.verb.kind == decisions.SignOff {
		if !slices.Contains(view.AwaitedRoles(status), d.decision.Subject) {
			return fmt.Errorf("lane %s does not wait for a sign-off by %s now: `%s` shows where it stands, and --revision signs all the same",
				lane.Name, d.decision.Subject, d.adviser(lane).Plugin("status"))
		}
		if err := showWork(ctx, p, ws, lane); err != nil {
			return err
		}
	}
	v.facts(p)
	return d.ask(ctx, p, fmt.Sprintf(d.verb.question, status.Revision, d.decision.Subject), "--revision "+status.Revision)
}

// ask gives nil only for a yes. instead is the flag with which a script avoids the question.
func (d *decider) ask(ctx context.Context, p *terminal.Page, question, instead string) error {
	out := d.ErrOut
	if _, err := fmt.Fprintf(out, "%s\n%s [y/N] ", p, text.Printable(question)); err != nil {
		return err
	}
	line, err := command.Interruptible(ctx, func() (string, error) { return bufio.NewReader(io.LimitReader(d.In, 1024)).ReadString('\n') })
	switch answer := strings.TrimSpace(line); {
	case ctx.Err() != nil:
		fmt.Fprintln(out, "\nNothing was recorded.")
		return command.ExitError{Code: command.ExitInterrupted}
	case answer == "" && err != nil:
		fmt.Fprintln(out)
		return fmt.Errorf("no answer came: a script gives %s instead", instead)
	case !strings.EqualFold(answer, "y") && !strings.EqualFold(answer, "yes"):
		fmt.Fprintln(out, "Nothing was recorded.")
		return command.ExitError{Code: command.ExitDenied}
	}
	return nil
}

// showWork shows what was asked for and what was made of it. A plan is among the facts.
func showWork(ctx context.Context, p *terminal.Page, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	if brief := lane.Spec.Brief; brief != "" {
		p.Passage("Brief", quoted, strings.Join(append([]string{brief}, lane.Spec.Acceptance...), "\n- "))
	}
	// For a lane from a label, the brief is only the issue's title.
	p.Passage("Issue", quoted, view.Issue(lane.Spec).Text)
	store := ws.Store(lane, laneclient.GatewayPatience)
	if runs := runsOf(lane, v1alpha1.StepAgent); lane.Spec.Mode == v1alpha1.ModeReadOnly && len(runs) > 0 && runs[0].Report != nil {
		report, err := store.Read(ctx, *runs[0].Report)
		if err != nil {
			return err
		}
		p.Heading("Report")
		p.Block(quoted, string(report))
	}
	if diff := lane.Status.Diff; diff != nil && lane.Status.Phase != v1alpha1.PhasePlanning {
		patch, err := store.Read(ctx, *diff)
		if err != nil {
			return err
		}
		p.Heading("Change")
		p.Patch(patch)
	}
	p.Line("")
	return nil
}
