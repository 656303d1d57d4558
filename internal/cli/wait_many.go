package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// What can become of a member besides its lane's outcome.
const (
	memberRefused view.Outcome = "Refused"
	memberDeleted view.Outcome = "Deleted"
)

// worstFirst is the order in which outcomes decide a group's exit status.
var worstFirst = []view.Outcome{view.Failed, view.Cancelled, view.MergedUnverified, view.Blocked, view.TimedOut, view.AwaitsReview, view.Open}

// member is one of the lanes that a command is about.
type member struct {
	name, repository string
	// lane is nil until there is one.
	lane *v1alpha1.AgentLane
	// deed is what the command did about it.
	deed string
	// fate, if it is set, takes the place of the lane's outcome, and why explains it.
	fate view.Outcome
	why  string
}

func (m *member) has(lane *v1alpha1.AgentLane, deed string) *member {
	m.name, m.lane, m.deed = lane.Name, lane, deed
	return m
}

// outcome is for the end of a wait.
func (m *member) outcome(goal view.Goal) view.Outcome {
	switch {
	case m.fate != "":
		return view.Failed
	case m.lane == nil:
		return view.TimedOut
	}
	return cmp.Or(goal.Outcome(m.lane), view.TimedOut)
}

// didItsJob counts an open pull request, for which a lane has passed every check, unless the merge is the goal.
func (m *member) didItsJob(goal view.Goal) bool {
	outcome := m.outcome(goal)
	return outcome == view.Succeeded || outcome == view.Open && !goal.Merged
}

// group is several lanes that a command reports on as one.
type group struct {
	*reporter
	ws *laneclient.Client
	// selector finds the members in one request.
	selector string
	members  []*member
	warned   []string
	display  *display
	dryRun   bool
}

// selected makes a group of the lanes that a user's selector matches.
func (r *reporter) selected(ctx context.Context, ws *laneclient.Client) (*group, error) {
	lanes, err := ws.Lanes(ctx, r.selector)
	if err == nil && len(lanes) == 0 {
		err = fmt.Errorf("no lane in namespace %s matches %q: `kubectl get agentlanes --show-labels` shows their labels", ws.Namespace, r.selector)
	}
	g := &group{reporter: r, ws: ws, selector: r.selector}
	for i := range lanes {
		g.members = append(g.members, new(member).has(&lanes[i], ""))
	}
	return g, err
}

// warn says each thing once, since admission tells every lane of a batch the same.
func (g *group) warn(warnings ...string) {
	for _, warning := range warnings {
		if warning != "" && !slices.Contains(g.warned, warning) {
			g.warned = append(g.warned, warning)
			_ = admission(g.ErrOut, []string{warning}, nil)
		}
	}
}

// record notes what came of a write. It returns an error that the other members would meet too.
func (g *group) record(m *member, lane *v1alpha1.AgentLane, deed string, warnings []string, err error) error {
	g.warn(warnings...)
	switch reasons := refusal.Of(err); {
	case err == nil:
		m.has(lane, deed)
		return nil
	case reasons != nil:
		m.why = reasons.Error()
	case errors.Is(err, laneclient.ErrMovedOn):
		m.why = err.Error()
	default:
		return err
	}
	m.fate = memberRefused
	p := terminal.PageFor(g.ErrOut)
	p.Line(p.Paint(terminal.Styled("Refused:", terminal.Red)) + " " + m.name)
	p.Block("  ", m.why)
	_ = p.Print(g.ErrOut)
	return nil
}

// await shows progress until some of the members all have an outcome at once, or the deadline of ctx.
func (g *group) await(ctx context.Context, awaited []*member) error {
	g.display = cmp.Or(g.display, newDisplay(g.ErrOut))
	defer g.display.erase()
	for {
		g.display.show(g.members)
		if !slices.ContainsFunc(awaited, func(m *member) bool { return m.outcome(g.goal) == view.TimedOut }) {
			return nil
		}
		live := slices.DeleteFunc(slices.Clone(g.members), func(m *member) bool { return m.lane == nil || m.fate != "" })
		var lanes []*v1alpha1.AgentLane
		for _, m := range live {
			lanes = append(lanes, m.lane)
		}
		lanes, err := g.ws.PollAll(ctx, g.selector, lanes)
		if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			g.display.erase()
			fmt.Fprintf(g.ErrOut, "The --timeout of %s ran out.\n", g.timeout)
			return nil
		} else if err != nil {
			return err
		}
		for i, m := range live {
			if lanes[i] != nil {
				m.lane = lanes[i]
			} else if !m.lane.Status.Phase.Final() { // one that had ended keeps its outcome
				m.fate = memberDeleted
			}
		}
	}
}

// finish follows the writes, which ended with err: it waits if that was asked for, and reports.
func (g *group) finish(ctx, waiting context.Context, err error) error {
	if err != nil || !g.wait {
		return g.report(ctx, nil, err)
	}
	return g.report(ctx, g.members, g.await(waiting, g.members))
}

// report prints the table whatever happened, and sums up the members that were awaited and any that was refused.
func (g *group) report(ctx context.Context, awaited []*member, err error) error {
	out := g.Out
	if g.output.wanted() {
		var lanes []v1alpha1.AgentLane
		for _, m := range g.members {
			if m.lane != nil {
				lanes = append(lanes, *m.lane)
			}
		}
		out, err = g.ErrOut, errors.Join(err, g.output.lanes(g.Out, lanes))
	}
	p := terminal.PageFor(out)
	p.Table("", memberRows(g.members))
	p.Line("\n" + census(g.members))
	err = errors.Join(err, p.Print(out))
	g.advise(awaited)
	if ctx.Err() != nil {
		fmt.Fprintln(g.ErrOut, "Interrupted. The lanes go on.")
		return command.ExitError{Code: command.ExitInterrupted}
	}
	if code := exitStatus(g.members, awaited, g.goal); err == nil && code != 0 {
		return command.ExitError{Code: code}
	}
	return err
}

func (g *group) advise(awaited []*member) {
	if slices.ContainsFunc(awaited, func(m *member) bool { return m.outcome(g.goal) == view.Open && m.lane.Status.Phase.Final() }) {
		fmt.Fprintln(g.ErrOut, notFollowed)
	}
	if !g.dryRun && slices.ContainsFunc(g.members, func(m *member) bool { return m.lane != nil && !m.lane.Status.Phase.Final() }) {
		fmt.Fprintln(g.ErrOut, "To follow them:", text.ShellLine(append([]string{"kubectl", "lane", "wait", "-l", g.selector}, g.targetFlags(g.ws.Namespace)...)))
	}
}

func exitStatus(members, awaited []*member, goal view.Goal) int {
	if slices.ContainsFunc(members, func(m *member) bool { return m.fate == memberRefused }) {
		return command.ExitDenied
	}
	for _, outcome := range worstFirst {
		if slices.ContainsFunc(awaited, func(m *member) bool { return m.outcome(goal) == outcome }) {
			return outcomeStatuses[outcome]
		}
	}
	return 0
}
