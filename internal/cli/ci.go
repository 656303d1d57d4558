package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/ci"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func (k plugin) ciCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "ci github|gitlab",
		Short: "Start a lane from the event of a CI job, and wait for it",
		Long: `Start a lane from the event of a CI job, wait for it, and write a summary.

This is what the GitHub Action and the GitLab template run. A label on an issue,
a comment, a failed build and an entry of a merge queue each start one lane,
however often they are delivered. Running the job again starts another.

Its settings are the environment variables LANEKEEPER_*, which docs/tasks/ci.md lists.`,
		ValidArgs: []string{"github", "gitlab"},
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || ciSystems[args[0]].read == nil {
				return fmt.Errorf("name github or gitlab, as in `%s github`", cmd.CommandPath())
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			job := ciJob{system: ciSystems[args[0]], plugin: k}
			// Errors too may quote an issue, so they are printed while commands are off.
			defer job.system.stopCommands(k.Out)()
			result := job.run(cmd.Context())
			if err := job.system.report(k.Out, result); err != nil {
				job.say("error: %v", err)
				return command.ExitError{Code: exitFailure}
			}
			if result.code != 0 {
				return command.ExitError{Code: result.code}
			}
			return nil
		},
	}
}

// ciJob is one run of kubectl lane ci.
type ciJob struct {
	system ciSystem
	plugin
}

func (j ciJob) say(format string, args ...any) {
	fmt.Fprintln(j.Out, text.Printable(fmt.Sprintf(format, args...)))
}

// run gives a result whatever happens, so that every job has a summary.
func (j ciJob) run(ctx context.Context) ciResult {
	var result ciResult
	err := j.follow(ctx, &result)
	if why, ignored := errors.AsType[ci.Ignored](err); ignored {
		result.outcome, result.note = ciIgnored, string(why)
	} else if reasons := refusal.Of(err); reasons != nil {
		result.outcome, result.note, result.code = ciRefused, reasons.Error(), outcomeStatuses[view.Failed]
	} else if err != nil {
		result.outcome, result.note, result.code = ciError, strings.TrimSpace(err.Error()+"\n"+remedy(err).job), exitFailure
	}
	return result
}

// follow fills in as much of the result as it gets to.
func (j ciJob) follow(ctx context.Context, result *ciResult) error {
	settings, err := readCISettings(os.Getenv)
	if err != nil {
		return err
	}
	event, err := j.system.event(ctx, settings)
	if err != nil {
		return err
	}
	ws, err := laneclient.Connect(j.flags)
	if err != nil {
		return err
	}
	if settings.namespace != "" && *j.flags.Namespace == "" {
		ws = ws.In(settings.namespace)
	}
	if err := leaveToFollower(ctx, ws, event, settings.Options); err != nil {
		return err
	}
	if result.lane, result.redelivered, err = j.start(ctx, ws, event, settings.Options); err != nil {
		return err
	}
	j.say("Following the lane %s/%s", result.lane.Namespace, result.lane.Name)
	waiting, cancel := context.WithTimeout(ctx, settings.timeout)
	defer cancel()
	if result.lane, result.outcome, err = ws.Wait(waiting, result.lane, settings.goal, showProgress(j.Out)); err != nil {
		return err
	}
	result.code = outcomeStatuses[result.outcome]
	if result.outcome == view.Open && result.lane.Status.Phase.Final() {
		result.note = notFollowed
	}
	if result.evidence, err = ws.Evidence(ctx, result.lane); err != nil {
		result.note = "The Evidence cannot be read: " + err.Error()
	}
	return nil
}

// leaveToFollower ignores an event that the pull request's own lane sees for itself. A second lane would do the work twice.
func leaveToFollower(ctx context.Context, ws *laneclient.Client, e ci.Event, options ci.Options) error {
	instructs := e.Kind == ci.Commented && e.Head != "" && strings.EqualFold(options.Command, forge.Command)
	if !instructs && e.Kind != ci.Queued {
		return nil
	}
	lanes, err := ws.Lanes(ctx, "")
	for _, lane := range lanes {
		if lane.Status.Following() && lane.Status.PullRequest.Number == e.Number && view.WorksOn(&lane, cmp.Or(options.Repository, e.Repository)) {
			return ci.Ignored("the lane " + lane.Name + " follows this pull request, and sees to this itself")
		}
	}
	return err
}

// start creates the event's lane, or finds the one that an earlier delivery created.
func (j ciJob) start(ctx context.Context, ws *laneclient.Client, event ci.Event, options ci.Options) (lane *v1alpha1.AgentLane, found bool, err error) {
	if event.Job.Rerun {
		// A retried GitLab job knows only who retried it.
		if event.Earlier, err = askedFor(ctx, ws, event.FirstName(options)); err != nil {
			return nil, false, err
		}
	}
	wanted, err := event.Lane(options)
	if err != nil {
		return nil, false, err
	}
	// Look first: admission would judge a second request anew, and might refuse what is already running.
	if lane, err = ws.Lane(ctx, wanted.Name); apierrors.IsNotFound(err) {
		var warnings []string
		lane, warnings, err = ws.Create(ctx, wanted, false)
		for _, warning := range warnings {
			j.say("Warning: %s", warning)
		}
		if !apierrors.IsAlreadyExists(err) {
			return lane, false, err
		}
		lane, err = ws.Lane(ctx, wanted.Name)
	}
	if err == nil && !event.Job.Rerun && event.Job.Repeats(lane) {
		event.Job.Rerun = true
		return j.start(ctx, ws, event, options)
	}
	return lane, err == nil, err
}

// askedFor gives the logins that asked for a lane, if it still exists.
func askedFor(ctx context.Context, ws *laneclient.Client, name string) ([]string, error) {
	lane, err := ws.Lane(ctx, name)
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return pluck(lane.Spec.AskedBy, func(a v1alpha1.Asker) string { return a.Login }), nil
}
