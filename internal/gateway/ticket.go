package gateway

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var (
	errNoTicket = &refusal{http.StatusUnauthorized, ticket.ErrInvalid.Error()}
	// Only one who may read a lane of that name gets this far.
	errNoLane        = &refusal{http.StatusNotFound, "no such lane"}
	errNamespaceGone = &refusal{http.StatusConflict, "the namespace is not the one in which the request was authorised: ask again"}
)

// serveTickets adds all that takes a ticket: queries, and the calls that only the manager makes.
// The webhook gives tickets for nothing but a GET, so no reader can make those calls.
func (m *service) serveTickets(mux *http.ServeMux) {
	// The same paths without a ticket say why they are refused.
	refuse := m.answer(func(http.ResponseWriter, *http.Request) error { return errNoTicket })
	for _, prefix := range []string{protocol.ArtifactsPath, protocol.MemoryPath, protocol.AuditPath} {
		mux.Handle("GET "+prefix, refuse)
	}
	calls := http.NewServeMux()
	for path, call := range map[string]endpoint{
		anyLane.SealingPath(protocol.CallCopy):  m.copyLane,
		anyLane.SealingPath(protocol.CallSeal):  m.sealLane,
		anyLane.CallPath(protocol.CallRemember): m.remember,
	} {
		calls.Handle("POST "+path, m.route(call))
		mux.Handle("POST "+path, refuse)
	}
	calls.Handle("POST "+anyLane.WatchPath(protocol.CallList), m.answer(m.takeList))
	mux.Handle("POST "+anyLane.WatchPath(protocol.CallList), refuse)

	mux.Handle(ticket.Prefix, m.answer(func(w http.ResponseWriter, r *http.Request) error {
		secret, err := m.shared.Get(r.Context(), m.Cluster, m.Namespace)
		if err != nil {
			return fmt.Errorf("%w: %w", errCluster, err)
		}
		t, err := ticket.Redeem(r.Method, r.URL.Path, secret, time.Now())
		if err != nil {
			return errNoTicket
		}
		if t.Method == http.MethodGet {
			return m.query(w, r, t)
		}
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = t.Path, ""
		calls.ServeHTTP(w, r)
		return nil
	}))
}

func (m *service) query(w http.ResponseWriter, r *http.Request, t ticket.Ticket) error {
	query, err := protocol.ParseQuery(t.Path)
	if err != nil {
		return &refusal{http.StatusBadRequest, err.Error()}
	}
	switch q := query.(type) {
	case protocol.ArtifactQuery:
		return m.artifact(w, r, q)
	case protocol.MemoryListing:
		return m.list(w, r, q, t.NamespaceUID)
	case protocol.AuditQuery:
		return m.records(w, r, q, t.NamespaceUID)
	}
	return errors.ErrUnsupported
}

// artifact reads the lane, since the reader was authorised for its name and only claims its UID.
func (m *service) artifact(w http.ResponseWriter, r *http.Request, q protocol.ArtifactQuery) error {
	lane, err := m.lane(r.Context(), q.Lane)
	if err != nil {
		return err
	}
	if lane == nil || string(lane.UID) != q.Lane.UID {
		return errNoLane
	}
	return m.download(w, r, store.ArtifactKey(lane.Namespace, q.Lane.UID, q.Name))
}
