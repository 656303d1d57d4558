package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// decider is one use of a decisionVerb.
type decider struct {
	*reporter
	verb     decisionVerb
	decision laneclient.Decision
	revision string
	yes      bool
}

func (k plugin) decisionCommand(verb decisionVerb) *cobra.Command {
	cmd := &cobra.Command{Use: verb.use, Short: verb.short, Long: verb.long, Example: verb.example, Args: laneAndNoNote}
	d := &decider{reporter: k.addReporter(cmd), verb: verb, decision: laneclient.Decision{Kind: verb.kind}}
	cmd.Flags().StringVarP(&d.decision.Note, "message", "m", verb.defaultNote, verb.note)
	if verb.kind.NamesRevision() {
		cmd.Flags().StringVar(&d.revision, "revision", "", "decide about this revision, given in full, and ask nothing; any but the current one is refused")
	}
	if verb.kind == decisions.Bypass {
		cmd.Args = laneAndCheck
	} else if verb.kind.NamesRevision() {
		cmd.Flags().StringVar(&d.decision.Subject, "role", "", "the role to decide in (default the one that the lane waits for and you hold)")
	}
	if verb.suits != nil {
		d.addSelector(cmd, laneAndNoNote)
		cmd.Flags().BoolVarP(&d.yes, "yes", "y", false, "with -l, ask nothing")
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			d.decision.Subject = args[1]
		}
		// A script whose variable is empty must not fall back on whatever is current.
		if d.revision = strings.TrimSpace(d.revision); d.revision == "" && cmd.Flags().Changed("revision") {
			return errors.New("--revision is empty: give the lane's status.revision as it was when you read the change")
		}
		if verb.needsNote && strings.TrimSpace(d.decision.Note) == "" {
			return fmt.Errorf("give -m with %s", verb.note)
		}
		if err := d.validate(); err != nil {
			return err
		}
		if d.selector != "" {
			return k.inWorkspace(d.runMany)(cmd, args)
		}
		return k.onLane(d.run)(cmd, args)
	}
	return cmd
}

func (d *decider) run(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) error {
	seen, deed := laneclient.See(lane), d.verb.deed
	if d.verb.kind.NamesRevision() {
		seen.Revision = cmp.Or(d.revision, seen.Revision)
		if err := d.prepare(ctx, ws, lane, seen); err != nil {
			return admission(d.ErrOut, nil, err)
		}
		deed = fmt.Sprintf("%s %s, at revision %s", deed, d.decision.Subject, seen.Revision)
	}
	decided, warnings, err := ws.Decide(ctx, seen, d.decision)
	if err := admission(d.ErrOut, warnings, err); err != nil {
		return err
	}
	return d.written(ctx, ws, decided, deed)
}

// prepare settles the role, and has a person confirm what lets a revision through.
func (d *decider) prepare(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane, seen laneclient.Seen) (err error) {
	if err := seen.Holds(lane, d.verb.kind); err != nil {
		return err
	}
	if lane.Status.Revision == "" {
		return fmt.Errorf("lane %s has no revision to decide about yet: `%s` follows it", lane.Name, d.adviser(lane).Plugin("wait"))
	}
	if d.decision.Subject == "" {
		if d.decision.Subject, err = d.role(ctx, ws, lane); err != nil {
			return err
		}
	}
	if d.revision != "" || d.verb.question == "" {
		return nil
	}
	// Nobody should read a whole change only to be told that they may not decide.
	if err := ws.Try(ctx, lane, d.decision); err != nil {
		return err
	}
	return d.confirm(ctx, ws, lane)
}

func (d *decider) role(ctx context.Context, ws *laneclient.Client, lane *v1alpha1.AgentLane) (string, error) {
	awaited := view.AwaitedRoles(lane.Status)
	switch len(awaited) {
	case 0:
		return "", fmt.Errorf("lane %s waits for no sign-off now: `%s` shows where it stands, and --role decides all the same", lane.Name, d.adviser(lane).Plugin("status"))
	case 1:
		return awaited[0], nil
	}
	switch mine, err := ws.SignableRoles(ctx, lane); {
	case err != nil:
		return "", err
	case len(mine) != 1:
		return "", fmt.Errorf("lane %s waits for %s, and you may sign in %d of these roles: choose one with --role", lane.Name, strings.Join(awaited, ", "), len(mine))
	default:
		return mine[0], nil
	}
}
