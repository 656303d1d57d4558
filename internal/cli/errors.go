package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// admission prints what the cluster said of a write. A verdict against it ends the command with exitDenied.
func admission(w io.Writer, warnings []string, err error) error {
	p := terminal.PageFor(w)
	for _, warning := range warnings {
		p.Line(p.Paint(terminal.Styled("Warning:", terminal.Yellow)) + " " + text.Printable(warning))
	}
	reasons := refusal.Of(err)
	if errors.Is(err, laneclient.ErrMovedOn) {
		reasons = refusal.Causes{{Message: err.Error() + "\nNothing was recorded. Look at the lane as it is now, and decide again."}}
	}
	if reasons != nil {
		p.Line(p.Paint(terminal.Styled("Refused:", terminal.Red)))
		p.Block("  ", strings.TrimSpace(reasons.Error()))
		err = command.ExitError{Code: command.ExitDenied}
	}
	fmt.Fprint(w, p)
	return err
}

// advice says what to do about an error: to a person at a shell, to the owner of a CI job, who has settings and no flags, and in doctor's list.
type advice struct{ shell, job, doctor string }

// remedy knows the errors that any request can meet.
func remedy(err error) advice {
	request, isRequest := errors.AsType[*url.Error](err)
	status, isStatus := errors.AsType[*apierrors.StatusError](err)
	switch noRole, lacksRole := errors.AsType[laneclient.NoRoleError](err); {
	case errors.Is(err, context.Canceled):
		return advice{job: "The job was stopped. A lane that it has started goes on."}
	case apierrors.IsUnauthorized(err):
		return advice{
			shell: "Log in to the cluster again, or choose another --context.",
			job:   "The cluster refuses the credential in the job's kubeconfig: if it has expired, renew it.",
		}
	case noRole.Everywhere:
		return advice{shell: "Your roles do not reach across the cluster: leave out -A, and name a workspace with -n."}
	case lacksRole:
		return advice{
			"Choose another workspace with -n, or ask its administrator for a role: lanekeeper-viewer, lanekeeper-lane-author or lanekeeper-reviewer.",
			"Name another workspace in the setting namespace, or give the job's user the role lanekeeper-lane-author in this one.",
			adviceRole,
		}
	case apierrors.HasStatusCause(err, refusal.NoLedger):
		return advice{doctor: adviceInstall}
	case isStatus && apierrors.IsNotFound(err) && status.ErrStatus.Details != nil && status.ErrStatus.Details.Kind == "namespaces":
		return advice{"Name a workspace with -n.", "Name a workspace in the setting namespace.", "Name a workspace with -n."}
	case isRequest && strings.Contains(request.URL, "/apis/"):
		return advice{
			shell: "See whether kubectl reaches the cluster, with `kubectl version`, or choose another --context.",
			job:   "See that the job is given a kubeconfig, and that its runner can reach the cluster.",
		}
	}
	return remedyByWording(err)
}

// remedyByWording is for the errors that Kubernetes tells from others by their message alone.
// It only adds advice: if the wording changes, the error is shown without any.
func remedyByWording(err error) advice {
	switch message := err.Error(); {
	case strings.Contains(message, "failed calling webhook"):
		return advice{adviceManager, adviceManager, adviceManager}
	case apierrors.IsBadRequest(err) && strings.Contains(message, "unknown field"):
		const older = "The cluster has an older release of Lanekeeper than this plugin: upgrade it, or "
		return advice{older + "leave out the flag for that field.", older + "pin the job to that release.", adviceInstall}
	case strings.HasPrefix(message, "context ") && strings.HasSuffix(message, " does not exist"):
		return advice{shell: "`kubectl config get-contexts` lists those that do."}
	}
	return advice{}
}
