package dashboard

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/diffview"
	"github.com/lanekeeper/lanekeeper/internal/dashboard/laneview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// seenParam holds, in the address of a lane's page, the lane as it was opened. A live
// update fetches that same address, so it cannot bind a form to anything else.
const seenParam = "seen"

// laneHead is what every tab of a lane's page starts with. The template "lane-head" takes it.
type laneHead struct {
	Lane         *v1alpha1.AgentLane
	Tab, Subject string
	Standing     view.Standing
	Decisions    decisionForms

	client *laneclient.Client
	seen   laneclient.Seen
	// base is the path of the overview.
	base string
}

// Link leads to another part of the page, such as "/logs", and keeps what was seen.
func (h *laneHead) Link(parts ...string) string {
	return h.base + strings.Join(parts, "") + "?" + seenQuery(h.seen)
}

// Verdict is the phase, unless that alone would mislead.
func (h *laneHead) Verdict() string { return view.Verdict(h.Lane.Status) }

// Anew leads to the lane as it is now, on the tab that shows what there is to review.
func (h *laneHead) Anew() string {
	_, route := h.tabShowing(h.Lane.Status.Revision)
	return h.base + route
}

// SignOffLink leads to the tab that shows the revision that was seen. It is empty on that tab, the only one that signs off.
func (h *laneHead) SignOffLink() string {
	if tab, route := h.tabShowing(h.seen.Revision); tab != h.Tab {
		return h.Link(route)
	}
	return ""
}

// tabShowing gives the tab with a revision's diff. A plan has none, and is on the overview.
func (h *laneHead) tabShowing(revision string) (tab, route string) {
	if _, found := diffview.Find(h.Lane.Status, revision); found {
		return "diff", "/diff"
	}
	return "overview", ""
}

// Editor leads to where a lane on hold is started. It is empty for any other.
func (h *laneHead) Editor() string {
	if !view.Held(h.Lane) || h.Lane.DeletionTimestamp != nil {
		return ""
	}
	return h.base + "/dispatch"
}

// laneTab serves one tab, at an address that says what was seen.
func (s *Server) laneTab(tab string, serve func(http.ResponseWriter, *http.Request, *laneHead) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		client, lane, err := s.laneOf(r)
		if err != nil {
			return err
		}
		if !r.Form.Has(seenParam) {
			return s.redirect(w, r, r.URL.EscapedPath()+"?"+strings.TrimPrefix(r.Form.Encode()+"&"+seenQuery(laneclient.See(lane)), "&"))
		}
		seen, err := seenIn(r)
		if err != nil {
			return err
		}
		return serve(w, r, s.headOf(r, client, lane, seen, tab))
	}
}

func (s *Server) headOf(r *http.Request, client *laneclient.Client, lane *v1alpha1.AgentLane, seen laneclient.Seen, tab string) *laneHead {
	return &laneHead{
		Lane: lane, Tab: tab, Subject: text.Line(view.Subject(lane.Spec), 200), Standing: view.StandingOf(lane),
		Decisions: decisionsOf(r.Context(), client, lane, seen),
		client:    client, seen: seen, base: s.path(laneRoute(lane.Namespace, lane.Name)),
	}
}

// page adds what the head needs to a tab's page.
func (h *laneHead) page(p page) page {
	p.Title = fmt.Sprintf("%s · %s", h.Lane.Name, view.PhaseOf(h.Lane))
	p.Styles, p.Scripts = append(p.Styles, "lane.css"), append(p.Scripts, "decide.js")
	p.Live = oneLane(h.Lane.Namespace, h.Lane.Name)
	return p
}

// laneOf reads the lane that a route names, from the API server and with the user's rights.
func (s *Server) laneOf(r *http.Request) (*laneclient.Client, *v1alpha1.AgentLane, error) {
	client, err := s.workspace(r.PathValue("namespace"))
	if err != nil {
		return nil, nil, err
	}
	name := r.PathValue("name")
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, nil, badRequest("That is not the name of a lane.")
	}
	lane, err := client.Lane(r.Context(), name)
	if apierrors.IsNotFound(err) {
		return nil, nil, &problem{
			Status: http.StatusNotFound,
			Title:  fmt.Sprintf("There is no lane %s in %s", name, client.Namespace),
			Advice: "If it was deleted, its audit record remains: see kubectl lane audit.",
		}
	}
	return client, lane, err
}

func seenQuery(seen laneclient.Seen) string {
	return fmt.Sprintf("%s=%s.%d.%s", seenParam, seen.Revision, seen.Generation, seen.UID)
}

func seenIn(r *http.Request) (laneclient.Seen, error) {
	revision, rest, _ := strings.Cut(r.URL.Query().Get(seenParam), ".")
	number, uid, _ := strings.Cut(rest, ".")
	generation, err := strconv.ParseInt(number, 10, 64)
	if err != nil || uid == "" || strings.Trim(revision+uid, "0123456789abcdef-") != "" {
		return laneclient.Seen{}, badRequest("The address does not say which revision you saw. Open the lane from the board.")
	}
	return laneclient.Seen{Name: r.PathValue("name"), UID: types.UID(uid), Generation: generation, Revision: revision}, nil
}

type laneContext struct {
	*laneHead
	Bundle     *agentcontext.Bundle
	Dimensions []laneview.Dimension
	Problem    *problem
}

func (s *Server) serveContext(w http.ResponseWriter, r *http.Request, head *laneHead) error {
	shown, lane := laneContext{laneHead: head}, head.Lane
	if lane.Status.Context.Bundle != nil {
		if b, err := head.client.Store(lane, laneclient.GatewayPatience).Bundle(r.Context(), lane); err != nil {
			shown.Problem = storeProblem("The context bundle cannot be read", err)
		} else {
			shown.Bundle, shown.Dimensions = b, laneview.Dimensions(b, lane.Status.Context)
		}
	}
	return s.render(w, head.page(page{Template: "lane-context", View: shown}))
}
