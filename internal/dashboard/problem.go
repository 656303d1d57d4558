package dashboard

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// problem is an error as a person reads it. The template "problem" makes it a banner.
type problem struct {
	Status                int
	Title, Detail, Advice string
}

func (p *problem) Error() string { return p.Title + ": " + p.Detail }

var errNoPage = &problem{Status: http.StatusNotFound, Title: "There is no such page"}

func badRequest(detail string) *problem {
	return &problem{Status: http.StatusBadRequest, Title: "The request makes no sense", Detail: text.Printable(detail)}
}

// problemOf knows the errors that any request to the cluster can meet.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	detail := text.Printable(err.Error())
	_, unreachable := errors.AsType[*url.Error](err)
	switch noRole, _ := errors.AsType[laneclient.NoRoleError](err); {
	case errors.Is(err, laneclient.ErrNotInstalled):
		return &problem{http.StatusServiceUnavailable, "Lanekeeper is not installed in this cluster", "", "Install it, or start the dashboard with another --context."}
	case apierrors.IsUnauthorized(err):
		return &problem{http.StatusForbidden, "The cluster does not accept your credentials", detail, "Log in to the cluster again, and restart the dashboard."}
	case noRole.Everywhere:
		return &problem{http.StatusForbidden, "Your roles do not reach across the cluster", detail, "Start the dashboard without -A, and name a workspace with -n."}
	case apierrors.IsForbidden(err):
		return &problem{http.StatusForbidden, "You do not have access", detail,
			"Ask the workspace's administrator for a role: lanekeeper-viewer, lanekeeper-lane-author or lanekeeper-reviewer."}
	case apierrors.IsNotFound(err):
		return &problem{http.StatusNotFound, "Not found", detail, "It may have been deleted."}
	case unreachable, errors.Is(err, laneclient.ErrNoAnswer), errors.Is(err, context.DeadlineExceeded), apierrors.IsServiceUnavailable(err), apierrors.IsTimeout(err):
		return &problem{http.StatusBadGateway, "The cluster does not answer", detail, "See whether kubectl reaches it, with kubectl version."}
	}
	return &problem{Status: http.StatusInternalServerError, Title: "Something went wrong", Detail: detail}
}

// fail shows an error as a page.
func (s *Server) fail(w http.ResponseWriter, err error) {
	p := problemOf(err)
	if err := s.render(w, page{Template: "problem-page", View: p, Title: p.Title, Status: p.Status}); err != nil {
		http.Error(w, p.Title, p.Status)
	}
}
