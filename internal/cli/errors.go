package cli

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/internal/workspace"
)

// admission prints what the cluster said of a write. A verdict against it ends the command with exitDenied.
func admission(w io.Writer, warnings []string, err error) error {
	p := &page{color: printers.AllowsColorOutput(w)}
	for _, warning := range warnings {
		p.line(p.paint(cell{"Warning:", yellow}) + " " + text.Printable(warning))
	}
	reasons, refused := workspace.Refusal(err)
	if errors.Is(err, workspace.ErrMovedOn) {
		reasons, refused = err.Error()+"\nNothing was recorded. Look at the lane as it is now, and decide again.", true
	}
	if refused {
		p.line(p.paint(cell{"Refused:", red}))
		p.block("  ", strings.TrimSpace(reasons))
		err = ExitError{Code: exitDenied}
	}
	fmt.Fprint(w, p)
	return err
}

// remedy says what to do about the errors that any request can meet.
func remedy(err error) string {
	request, isRequest := errors.AsType[*url.Error](err)
	switch message := err.Error(); {
	case strings.Contains(message, "failed calling webhook"):
		return adviceManager
	case apierrors.IsUnauthorized(err):
		return "Log in to the cluster again, or choose another --context."
	case apierrors.IsForbidden(err) && strings.Contains(message, "is forbidden: User"):
		return "Choose another workspace with -n, or ask its administrator for a role: lanekeeper-viewer, lanekeeper-lane-author or lanekeeper-reviewer."
	case apierrors.IsNotFound(err) && strings.HasPrefix(message, "namespaces "):
		return "Name a workspace with -n."
	case apierrors.IsBadRequest(err) && strings.Contains(message, "unknown field"):
		return "The cluster has an older release of Lanekeeper than this plugin: upgrade it, or leave out the flag for that field."
	case isRequest && strings.Contains(request.URL, "/apis/"):
		return "See whether kubectl reaches the cluster, with `kubectl version`, or choose another --context."
	}
	return ""
}
