package proxy

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/lanekeeper/lanekeeper/api/reason"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// answerTimeout outlasts the gateway's own attempt to reach a destination.
const answerTimeout = time.Minute

// gateway is the client of the gateway's network API.
type gateway struct {
	address   string
	tls       *tls.Config
	lane      protocol.Lane
	tokenFile string
	patience  time.Duration
	breaks    *atomic.Int64
}

func (g gateway) settings(ctx context.Context) (protocol.Network, error) {
	transport := &http.Transport{DialTLSContext: g.dial, DisableKeepAlives: true}
	settings, err := persist(ctx, g, func(req *http.Request) (settings protocol.Network, err error) {
		resp, err := transport.RoundTrip(req)
		if err != nil {
			return settings, err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return settings, tunnel.AnswerOf(resp)
		}
		err = json.NewDecoder(resp.Body).Decode(&settings)
		return settings, err
	})
	if answer, ok := errors.AsType[*tunnel.Answer](err); ok && answer.Status == http.StatusFailedDependency {
		return settings, &protocol.Problem{Obstacle: reason.NetworkSettingsInvalid, Message: answer.Message}
	}
	if err != nil {
		return settings, fmt.Errorf("asking the gateway for the network settings: %w", err)
	}
	return settings, nil
}

func (g gateway) open(ctx context.Context, purpose protocol.Purpose, destination egress.Destination) (net.Conn, error) {
	return persist(ctx, g, func(req *http.Request) (net.Conn, error) {
		req.Header.Set(protocol.HeaderLane, g.lane.Namespace+"/"+g.lane.Name)
		req.Header.Set(protocol.HeaderPurpose, string(purpose))
		conn, err := g.dial(req.Context(), "tcp", g.address)
		if err != nil {
			return nil, err
		}
		return tunnel.Open(req.Context(), conn, destination.String(), req.Header)
	})
}

func (g gateway) dial(ctx context.Context, network, address string) (net.Conn, error) {
	// A pod's first packets may be dropped while its NetworkPolicy takes hold.
	conn, err := (&net.Dialer{Timeout: 3 * time.Second}).DialContext(ctx, network, address)
	if err != nil {
		if ctx.Err() == nil {
			g.breaks.Add(1)
		}
		return nil, err
	}
	return tls.Client(breakable{conn, g.breaks}, g.tls), nil
}

// persist gives try a freshly authorised request for as long as the gateway is away or
// busy. It does not repeat an answer about the destination: that is for the caller to do.
func persist[T any](ctx context.Context, g gateway, try func(*http.Request) (T, error)) (T, error) {
	pauses := &backoff.ExponentialBackOff{
		InitialInterval: 50 * time.Millisecond, MaxInterval: 2 * time.Second, Multiplier: 2, RandomizationFactor: 0.5,
	}
	return backoff.Retry(ctx, func() (result T, err error) {
		ctx, cancel := context.WithTimeout(ctx, answerTimeout)
		defer cancel()
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+g.address+g.lane.NetworkPath(), nil)
		if err == nil {
			err = gatewayclient.WithTokenFile(g.tokenFile)(req)
		}
		if err != nil {
			return result, backoff.Permanent(err)
		}
		result, err = try(req)
		if answer, ok := errors.AsType[*tunnel.Answer](err); ok &&
			answer.Status != http.StatusServiceUnavailable && answer.Status != http.StatusTooManyRequests {
			return result, backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(g.patience))
}
