package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// admission prints what the cluster said of a write. A verdict against it ends the command with exitDenied.
func admission(w io.Writer, warnings []string, err error) error {
	p := &terminal.Page{Color: printers.AllowsColorOutput(w)}
	for _, warning := range warnings {
		p.Line(p.Paint(terminal.Styled("Warning:", terminal.Yellow)) + " " + text.Printable(warning))
	}
	reasons, refused := laneclient.Refusal(err)
	if errors.Is(err, laneclient.ErrMovedOn) {
		reasons, refused = err.Error()+"\nNothing was recorded. Look at the lane as it is now, and decide again.", true
	}
	if refused {
		p.Line(p.Paint(terminal.Styled("Refused:", terminal.Red)))
		p.Block("  ", strings.TrimSpace(reasons))
		err = command.ExitError{Code: command.ExitDenied}
	}
	fmt.Fprint(w, p)
	return err
}

// advice says what to do about an error: to a person at a shell, and to the owner of a CI job, who has settings and no flags.
type advice struct{ shell, job string }

// remedy knows the errors that any request can meet.
func remedy(err error) advice {
	request, isRequest := errors.AsType[*url.Error](err)
	switch message := err.Error(); {
	case errors.Is(err, context.Canceled):
		return advice{job: "The job was stopped. A lane that it has started goes on."}
	case strings.Contains(message, "failed calling webhook"):
		return advice{adviceManager, adviceManager}
	case apierrors.IsUnauthorized(err):
		return advice{
			"Log in to the cluster again, or choose another --context.",
			"The cluster refuses the credential in the job's kubeconfig: if it has expired, renew it.",
		}
	case apierrors.IsForbidden(err) && strings.HasSuffix(message, "at the cluster scope"):
		return advice{shell: "Your roles do not reach across the cluster: leave out -A, and name a workspace with -n."}
	case apierrors.IsForbidden(err) && strings.Contains(message, "is forbidden: User"):
		return advice{
			"Choose another workspace with -n, or ask its administrator for a role: lanekeeper-viewer, lanekeeper-lane-author or lanekeeper-reviewer.",
			"Name another workspace in the setting namespace, or give the job's user the role lanekeeper-lane-author in this one.",
		}
	case apierrors.IsNotFound(err) && strings.HasPrefix(message, "namespaces "):
		return advice{"Name a workspace with -n.", "Name a workspace in the setting namespace."}
	case apierrors.IsBadRequest(err) && strings.Contains(message, "unknown field"):
		const older = "The cluster has an older release of Lanekeeper than this plugin: upgrade it, or "
		return advice{older + "leave out the flag for that field.", older + "pin the job to that release."}
	case strings.HasPrefix(message, "context ") && strings.HasSuffix(message, " does not exist"):
		return advice{shell: "`kubectl config get-contexts` lists those that do."}
	case isRequest && strings.Contains(request.URL, "/apis/"):
		return advice{
			"See whether kubectl reaches the cluster, with `kubectl version`, or choose another --context.",
			"See that the job is given a kubeconfig, and that its runner can reach the cluster.",
		}
	}
	return advice{}
}
