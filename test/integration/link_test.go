package integration

import (
	"context"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/lanekeeper/lanekeeper/controllers"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestTheGatewayIsFoundAnewOnlyAfterItFailed(t *testing.T) {
	o := newWorkspace(t).operate(0)
	lane := o.running()

	var found, dialled atomic.Int32
	gateway := &controllers.Gateway{
		Reader: o.gateway.Reader, Namespace: operatorNamespace,
		CA: func() []byte {
			if found.Add(1) == 1 {
				return nil // as if it had been replaced since
			}
			return o.gateway.CA()
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			dialled.Add(1)
			return o.gateway.Dial(ctx, network, address)
		},
	}
	if err := gateway.Copy(t.Context(), lane); err == nil {
		t.Fatal("a gateway with an unknown certificate was trusted")
	} else if strings.Contains(err.Error(), ticket.Prefix) {
		t.Errorf("an error, which a status may quote, has the manager's ticket: %v", err)
	}
	for range 10 {
		expect.NoError(t, gateway.Copy(t.Context(), lane))
	}
	expect.Equal(t, "the times that it was looked for", found.Load(), 2)
	// A connection goes back to the pool a moment after its answer, so the next call may miss it.
	if dialled.Load() > 10 {
		t.Errorf("%d connections for 11 calls", dialled.Load())
	}
}
