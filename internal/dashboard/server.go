// Package dashboard serves lanes to a browser: to one person, with their own
// rights, or to a wall display, read-only.
package dashboard

import (
	"context"
	"crypto/rand"
	"errors"
	"html/template"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/dashboard/diffview"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
)

// Server is a dashboard.
type Server struct {
	// Lexers colour diffs, which are plain without.
	Lexers diffview.Lexers

	// cluster has the namespace "" if the dashboard shows every workspace.
	cluster *laneclient.Client
	// home is the workspace that a new lane goes to, unless its author names another.
	home string
	// wall is nil unless this is a wall display.
	wall      *Wall
	guard     guard
	lanes     *feed
	signable  *signable
	templates *template.Template
}

// Wall is a dashboard that shows only the board, to anyone who can reach it.
type Wall struct {
	// Hosts are the names that viewers reach it by, besides those of loopback.
	Hosts []string
	// Details shows briefs, branches and messages. Without it, a viewer sees names and states.
	Details bool
}

// New makes the dashboard of the client's user, for its namespace or for all.
func New(client *laneclient.Client, allNamespaces bool) *Server {
	s := &Server{cluster: client, home: client.Namespace, guard: guard{secret: rand.Text()}}
	if allNamespaces {
		s.cluster = client.In("")
	}
	s.lanes, s.templates = newFeed(s.cluster), s.parseTemplates()
	s.signable = newSignable(askAdmission(client), func() { s.lanes.publish(noLane) })
	return s
}

// NewWall makes a wall display of the client's namespace, or with "" of all.
func NewWall(client *laneclient.Client, wall Wall) *Server {
	s := &Server{cluster: client, wall: &wall, guard: guard{hosts: wall.Hosts}}
	s.lanes, s.templates = newFeed(client), s.parseTemplates()
	return s
}

// URL is the address of the board on a listener. Whoever knows it acts as the dashboard's user.
func (s *Server) URL(listener net.Listener) string {
	return "http://" + listener.Addr().String() + s.path("/")
}

// Serve answers requests until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:           s.guard.before(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	group.Go(func() error { return s.lanes.run(ctx) })
	if s.wall == nil {
		group.Go(func() error { s.signable.run(ctx); return nil })
	}
	group.Go(func() error { return server.Serve(listener) })
	group.Go(func() error { <-ctx.Done(); return server.Close() })
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
