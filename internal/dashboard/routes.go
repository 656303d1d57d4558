package dashboard

import (
	"net/http"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// handler answers a request, or writes nothing and returns an error, which becomes a page.
type handler func(http.ResponseWriter, *http.Request) error

// maxForm bounds the body of a request. It is above what the API server stores in an object.
const maxForm = 2 << 20

// routes are relative to the secret. A GET changes nothing. A POST needs no token
// of its own, because the guard has checked the secret and where it comes from.
func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	handle := func(pattern string, h handler) { mux.Handle(pattern, s.answer(h)) }
	handle("GET /", func(http.ResponseWriter, *http.Request) error { return errNoPage })
	handle("GET /static/{file}", serveStatic)
	handle("GET /events", s.serveEvents)
	handle("GET /{$}", s.serveBoard)
	if s.wall != nil {
		return mux
	}

	// A lane's page, and decisions about it.
	const lane = "/lanes/{namespace}/{name}"
	handle("GET "+lane, s.laneTab("overview", s.serveOverview))
	handle("GET "+lane+"/context", s.laneTab("context", s.serveContext))
	handle("GET "+lane+"/logs", s.laneTab("logs", s.serveLogs))
	handle("GET "+lane+"/logs/{run}", s.laneTab("logs", s.serveLogs))
	handle("GET "+lane+"/evidence/{evidence}", s.laneTab("logs", s.serveLogs))
	handle("GET "+lane+"/logs/{run}/text", s.serveRunLog)
	handle("GET "+lane+"/evidence/{evidence}/text", s.serveEvidenceLog)
	handle("POST "+lane, s.serveDecision)

	// Diffs, and starting a lane.
	handle("GET "+lane+"/diff", s.laneTab("diff", s.serveDiff))
	handle("GET /dispatch", s.serveDispatchForm)
	handle("POST /dispatch", s.serveDispatch)
	handle("POST /dispatch/verdict", s.serveVerdict)
	handle("GET "+lane+"/dispatch", s.serveHeld)
	handle("POST "+lane+"/dispatch", s.serveRelease)

	return mux
}

// answer parses a request's form, and shows the handler's error.
func (s *Server) answer(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxForm)
		if err := r.ParseForm(); err != nil {
			s.fail(w, badRequest(err.Error()))
		} else if err := h(w, r); err != nil {
			s.fail(w, err)
		}
	}
}

// path makes a route into what a link, a form or a redirect needs. Templates have it too.
func (s *Server) path(route string) string { return s.guard.prefix() + route }

// redirect ends a POST, so that reloading the page does not repeat it.
func (s *Server) redirect(w http.ResponseWriter, r *http.Request, route string) error {
	http.Redirect(w, r, s.path(route), http.StatusSeeOther)
	return nil
}

// laneRoute is the route of a lane's page: /lanes/{namespace}/{name}.
func laneRoute(namespace, name string) string {
	return "/lanes/" + url.PathEscape(namespace) + "/" + url.PathEscape(name)
}

// workspace gives the user's client for a namespace that this dashboard was started for.
func (s *Server) workspace(namespace string) (*laneclient.Client, error) {
	if faults := validation.IsDNS1123Label(namespace); len(faults) > 0 {
		return nil, badRequest("That is not the name of a workspace: " + strings.Join(faults, "; "))
	}
	if s.cluster.Namespace != "" && namespace != s.cluster.Namespace {
		return nil, &problem{
			Status: http.StatusNotFound,
			Title:  "This dashboard shows only the workspace " + s.cluster.Namespace,
			Advice: "Start it again with -n " + namespace + ", or with -A.",
		}
	}
	return s.cluster.In(namespace), nil
}
