package runner

import (
	"context"
	"errors"
	"math"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// listen opens a loopback port, which closes after so many connections, or never for -1.
func listen(t *testing.T, connections int) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	if connections == 0 {
		listener.Close()
	}
	go func() {
		defer listener.Close()
		for ; connections != 0; connections-- {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

func TestWatchCanary(t *testing.T) {
	const up, down, brief = -1, 0, 250 * time.Millisecond
	for _, tt := range []struct {
		name            string
		gateway, canary int
		patience        time.Duration
		want            string
	}{
		{"isolated", up, down, time.Minute, ""},
		{"isolated late", up, 5, time.Minute, ""},
		{"open", up, up, brief, "NetworkPolicy"},
		{"gateway down", down, down, brief, "the gateway is out of reach"},
		{"only the canary answers", down, up, brief, "the gateway is out of reach"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			err := watchCanary(t.Context(), new(net.Dialer).DialContext, listen(t, tt.gateway), listen(t, tt.canary), tt.patience)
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
	if err := watchCanary(ctx, new(net.Dialer).DialContext, listen(t, -1), listen(t, -1), time.Minute); !errors.Is(err, context.Canceled) {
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
