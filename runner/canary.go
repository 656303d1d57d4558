package runner

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// awaitIsolation returns once the pod's NetworkPolicy has taken hold, which
// happens some time after the pod starts and, on some clusters, never.
func (w *warden) awaitIsolation(ctx context.Context) error {
	patience := 30 * time.Second
	if w.AcceptOpenNetwork {
		patience = 3 * time.Second
	}
	err := watchCanary(ctx, w.Gateway.Address(protocol.GatewayPort), w.Gateway.Address(protocol.CanaryPort), patience)
	if w.AcceptOpenNetwork && errors.Is(err, errOpenNetwork) {
		w.openNetwork = true
		return nil
	}
	return err
}

var errOpenNetwork = &protocol.Problem{
	Obstacle: "NetworkPolicyNotEnforced",
	Message: "the sandbox can reach more than the gateway, so no untrusted code was run: install a network plugin that enforces " +
		"NetworkPolicy, remove other policies that allow these pods egress, or accept the risk with sandbox.networkIsolation: BestEffort",
}

// watchCanary waits until the canary is out of reach while the gateway is not.
// A gateway that is down would hide its canary too, and must not pass for isolation.
func watchCanary(ctx context.Context, gateway, canary string, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	for {
		open := false
		if reachable(ctx, gateway) {
			if open = reachable(ctx, canary); !open && reachable(ctx, gateway) {
				return nil
			}
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case time.Now().Before(deadline):
			time.Sleep(100 * time.Millisecond)
		case open:
			return errOpenNetwork
		default:
			return errors.New("the gateway is out of reach at " + gateway)
		}
	}
}

// reachable tries several times at once, so that one lost packet proves nothing.
func reachable(ctx context.Context, address string) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	var (
		reached atomic.Bool
		tries   sync.WaitGroup
	)
	for range 3 {
		tries.Go(func() {
			if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
				reached.Store(true)
				cancel()
				conn.Close()
			}
		})
	}
	tries.Wait()
	return reached.Load()
}
