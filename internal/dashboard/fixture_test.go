package dashboard

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// site is a dashboard that is being served, and a client that behaves like its own pages.
type site struct {
	t testing.TB
	// origin has no path, and root ends before a route's first slash.
	origin, root string
}

func serveSite(t testing.TB, s *Server) site {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	t.Cleanup(func() { stop(); expect.NoError(t, <-done) })
	return site{t, "http://" + listener.Addr().String(), strings.TrimSuffix(s.URL(listener), "/")}
}

func (s site) get(route string) (status int, body string) {
	return s.send(http.MethodGet, route)
}

func (s site) send(method, route string) (status int, body string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.root+route, nil)
	expect.NoError(s.t, err)
	request.Header.Set("Origin", s.origin)
	response, err := http.DefaultClient.Do(request)
	expect.NoError(s.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	expect.NoError(s.t, err)
	return response.StatusCode, string(content)
}
