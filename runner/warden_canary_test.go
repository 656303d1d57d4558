package runner

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const up, down = math.MaxInt32, 0

// accepting is a network whose gateway and canary each accept so many connections.
// A real port that is closed could be given to any other listener meanwhile.
func accepting(gateway, canary int32) dialer {
	left := map[string]*atomic.Int32{"gateway": {}, "canary": {}}
	left["gateway"].Store(gateway)
	left["canary"].Store(canary)
	return func(ctx context.Context, _, address string) (net.Conn, error) {
		if ctx.Err() != nil || left[address].Add(-1) < 0 {
			return nil, cmp.Or(ctx.Err(), errors.New("connection refused"))
		}
		conn, _ := net.Pipe()
		return conn, nil
	}
}

func TestWatchCanary(t *testing.T) {
	for _, tt := range []struct {
		name            string
		gateway, canary int32
		want            string
	}{
		{"isolated", up, down, ""},
		{"isolated late", up, 5, ""},
		{"open", up, up, "NetworkPolicy"},
		{"gateway down", down, down, "the gateway is out of reach"},
		{"only the canary answers", down, up, "the gateway is out of reach"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var err error
			synctest.Test(t, func(t *testing.T) {
				err = watchCanary(t.Context(), accepting(tt.gateway, tt.canary), "gateway", "canary", time.Second)
			})
			if (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
				t.Errorf("error = %v, want %q", err, tt.want)
			}
			// Only an open network may be accepted by a contract, or block the lane.
			if open := errors.Is(err, errOpenNetwork); open != (tt.name == "open") {
				t.Errorf("reported as an open network: %t", open)
			}
		})
	}
}

func TestACancelledWatchIsNotIsolation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := watchCanary(ctx, accepting(up, up), "gateway", "canary", time.Minute); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want the context's", err)
	}
}

func TestADeadReplicaIsNotIsolation(t *testing.T) {
	for _, tt := range []struct {
		name string
		// From this connection on, every other one to the gateway fails.
		dies int32
		// The canary refuses this many, and then answers.
		refusals int32
		isolated bool
	}{
		{"dead before", 0, 30, false},
		{"dies meanwhile", manyTries, 30, false},
		{"isolated all the same", 0, math.MaxInt32, true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var gateway, canary atomic.Int32
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			dial := func(_ context.Context, _, address string) (net.Conn, error) {
				if address == "canary" {
					if canary.Add(1) <= tt.refusals {
						return nil, errors.New("connection refused")
					}
					cancel() // the watch would go on waiting for the canary to close
				} else if n := gateway.Add(1); n > tt.dies && n%2 == 0 {
					return nil, errors.New("connection refused")
				}
				conn, _ := net.Pipe()
				return conn, nil
			}
			if err := watchCanary(ctx, dial, "gateway", "canary", time.Minute); (err == nil) != tt.isolated {
				t.Errorf("error = %v", err)
			}
		})
	}
}
