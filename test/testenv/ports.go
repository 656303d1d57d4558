package testenv

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
)

// grpcOffset leads from each of SeaweedFS's ports to a second one.
const grpcOffset = 10_000

// FreePorts is for servers that take a number and not a listener. It picks below the ports
// that the kernel hands out, which another test could be given before the server starts.
func FreePorts(ctx context.Context, count int) (ports []int, err error) {
	free := func(port int) bool {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && listener.Close() == nil
	}
	for port := 13_000 + rand.N(9_000); len(ports) < count; port++ {
		if port+grpcOffset >= 32_768 {
			return nil, errors.New("no port is free")
		}
		if free(port) && free(port+grpcOffset) {
			ports = append(ports, port)
		}
	}
	return ports, nil
}
