package gateway

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// connect serves a CONNECT request for as long as its tunnel lasts.
func (m *service) connect(w http.ResponseWriter, r *http.Request) error {
	namespace, name, _ := strings.Cut(r.Header.Get(protocol.HeaderLane), "/")
	who, err := m.visitor(r, protocol.Lane{Namespace: namespace, Name: name})
	if err != nil {
		return err
	}
	destination, err := egress.ParseDestination(r.Host)
	if err != nil {
		return &refusal{http.StatusBadRequest, err.Error()}
	}
	purpose := protocol.Purpose(r.Header.Get(protocol.HeaderPurpose))
	permit := func(ctx context.Context) (settings, error) {
		g, s, err := m.inForce(ctx, who)
		if err != nil {
			return s, err
		}
		return s, g.permit(purpose, destination)
	}
	s, err := permit(r.Context())
	if err != nil {
		return err
	}
	release, err := m.slots.take(slot{who.pod, purpose})
	if err != nil {
		return err
	}
	defer release()
	far, err := m.dial(r.Context(), s, destination)
	if err != nil {
		return err
	}
	defer far.Close()
	near, err := tunnel.Accept(w)
	if err != nil {
		return &refusal{http.StatusHTTPVersionNotSupported, "a tunnel needs HTTP/1.1"}
	}

	ctx, end := context.WithCancel(r.Context())
	defer end()
	go func() {
		defer end()
		m.while(ctx, permit)
	}()
	tunnel.Join(ctx, near, far, m.Tunnels.Idle)
	return nil
}

// while returns once a tunnel is no longer permitted: its run ended, or the contract changed.
func (m *service) while(ctx context.Context, permit func(context.Context) (settings, error)) {
	for confirmed := time.Now(); time.Since(confirmed) < m.Tunnels.Doubt; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(m.Tunnels.Refresh):
		}
		if _, err := permit(ctx); err == nil {
			confirmed = time.Now()
		} else if refusalFor(err).status != http.StatusServiceUnavailable {
			return
		}
	}
}

type slot struct {
	pod     pod
	purpose protocol.Purpose
}

// slots counts open tunnels.
type slots struct {
	limits TunnelLimits

	mu    sync.Mutex
	used  map[slot]int
	total int
}

func (s *slots) take(key slot) (release func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.used[key] >= s.limits.PerPod || s.total >= s.limits.Total {
		return nil, &refusal{http.StatusTooManyRequests,
			fmt.Sprintf("a pod may have %d connections open, and all pods together %d: close some", s.limits.PerPod, s.limits.Total)}
	}
	s.used[key]++
	s.total++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.total--
		if s.used[key]--; s.used[key] == 0 {
			delete(s.used, key)
		}
	}, nil
}
