package proxy

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// answerTimeout outlasts the gateway's own attempt to reach a destination.
const answerTimeout = time.Minute

// gateway asks the gateway for tunnels.
type gateway struct {
	address   string
	tls       *tls.Config
	lane      protocol.Lane
	tokenFile string
	patience  time.Duration
	breaks    *atomic.Int64
}

// open tries again for as long as the gateway is away or busy. It does not
// repeat an answer about the destination: that is for the caller to do.
func (g gateway) open(ctx context.Context, purpose protocol.Purpose, destination egress.Destination) (net.Conn, error) {
	pauses := &backoff.ExponentialBackOff{
		InitialInterval: 50 * time.Millisecond, MaxInterval: 2 * time.Second, Multiplier: 2, RandomizationFactor: 0.5,
	}
	return backoff.Retry(ctx, func() (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, answerTimeout)
		defer cancel()
		req := &http.Request{Header: http.Header{protocol.HeaderLane: {g.lane.Namespace + "/" + g.lane.Name}, protocol.HeaderPurpose: {string(purpose)}}}
		if err := gatewayclient.WithTokenFile(g.tokenFile)(req); err != nil {
			return nil, backoff.Permanent(err)
		}
		conn, err := g.dial(ctx)
		if err == nil {
			conn, err = tunnel.Open(ctx, conn, destination.String(), req.Header)
		}
		if answer, ok := errors.AsType[*tunnel.Answer](err); ok &&
			answer.Status != http.StatusServiceUnavailable && answer.Status != http.StatusTooManyRequests {
			return nil, backoff.Permanent(err)
		}
		return conn, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(g.patience))
}

func (g gateway) dial(ctx context.Context) (net.Conn, error) {
	// A pod's first packets may be dropped while its NetworkPolicy takes hold.
	conn, err := (&net.Dialer{Timeout: 3 * time.Second}).DialContext(ctx, "tcp", g.address)
	if err != nil {
		if ctx.Err() == nil {
			g.breaks.Add(1)
		}
		return nil, err
	}
	return tls.Client(breakable{conn, g.breaks}, g.tls), nil
}

// Breaks counts the times that the gateway was away or went away. A command that
// fails while this rises may have failed for that alone.
func (n *Network) Breaks() int64 { return n.gateway.breaks.Load() }

// breakable lies beneath TLS. A gateway that ends a connection says so there, and then
// nothing more is read here. So any error but our own closing means that it could not.
type breakable struct {
	net.Conn
	breaks *atomic.Int64
}

func (c breakable) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if err != nil && !errors.Is(err, net.ErrClosed) {
		c.breaks.Add(1)
	}
	return n, err
}
