package runner

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// awaitServices returns once each of a check's services accepts connections. all are the pod's.
func awaitServices(ctx context.Context, check protocol.ResolvedCheck, all []protocol.ResolvedService, patience time.Duration) error {
	for _, service := range check.Services {
		unavailable := func(story string) error {
			return &protocol.Problem{Obstacle: reason.ServiceUnavailable, Message: fmt.Sprintf("service %s of check %s %s", service.Name, check.Name, story)}
		}
		// Either could have won the port, and the check would not know which it tested.
		for _, other := range all {
			if other.Port == service.Port && !other.Same(service) {
				return unavailable(fmt.Sprintf("shares port %d with a different service, %s: make them equal, or give each its own port", service.Port, other.Name))
			}
		}
		if !answers(ctx, service.Port, patience) {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			return unavailable(fmt.Sprintf("did not answer on port %d within %s: check its image, command, env, port and runAsUser", service.Port, patience))
		}
	}
	return nil
}

func answers(ctx context.Context, port int32, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		for _, host := range []string{"127.0.0.1", "::1"} {
			if conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(int(port)))); err == nil {
				conn.Close()
				return true
			}
		}
		time.Sleep(50 * time.Millisecond)
	}
	return false
}
