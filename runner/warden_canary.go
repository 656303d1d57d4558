package runner

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// awaitIsolation returns once the pod's NetworkPolicy has taken hold, which
// happens some time after the pod starts and, on some clusters, never.
func (w *warden) awaitIsolation(ctx context.Context) error {
	patience := 30 * time.Second
	if w.AcceptOpenNetwork {
		patience = 3 * time.Second
	}
	err := watchCanary(ctx, new(net.Dialer).DialContext, w.Gateway.Address(protocol.GatewayPort), w.Gateway.Address(protocol.CanaryPort), patience)
	if w.AcceptOpenNetwork && errors.Is(err, errOpenNetwork) {
		w.openNetwork = true
		return nil
	}
	return err
}

var errOpenNetwork = &protocol.Problem{
	Obstacle: reason.NetworkPolicyNotEnforced,
	Message: "the sandbox can reach more than the gateway, so no untrusted code was run: install a network plugin that enforces " +
		"NetworkPolicy, remove other policies that allow these pods egress, or accept the risk with sandbox.networkIsolation: BestEffort",
}

const (
	// fewTries see to it that one lost packet proves nothing.
	fewTries = 3
	// manyTries meet every replica of the gateway, of which a Service picks one for each connection.
	manyTries = 48
)

type dialer func(ctx context.Context, network, address string) (net.Conn, error)

// watchCanary waits until the canary is out of reach while the gateway is not.
// A gateway that is down would hide its canary too, and must not pass for isolation.
func watchCanary(ctx context.Context, dial dialer, gateway, canary string, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	for {
		switch isolated, open := look(ctx, dial, gateway, canary); {
		case isolated:
			return nil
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

// look tries the canary many times if a replica is dead, since a few tries might all go to that
// one. It does not always, because kernels ration refusals, and the other tries time out.
func look(ctx context.Context, dial dialer, gateway, canary string) (isolated, open bool) {
	tries, needed := fewTries, manyTries
	switch answered := connections(ctx, dial, gateway, manyTries); {
	case answered == 0:
		return false, false
	case answered < manyTries:
		tries, needed = manyTries, 1
	}
	if connections(ctx, dial, canary, tries) > 0 {
		return false, true
	}
	return connections(ctx, dial, gateway, manyTries) >= needed, false
}

// connections counts how many of several tries at once succeed.
func connections(ctx context.Context, dial dialer, address string, count int) int {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	var (
		reached atomic.Int32
		tries   sync.WaitGroup
	)
	for range count {
		tries.Go(func() {
			if conn, err := dial(ctx, "tcp", address); err == nil {
				reached.Add(1)
				conn.Close()
			}
		})
	}
	tries.Wait()
	return int(reached.Load())
}
