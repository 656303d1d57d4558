package proxy

import (
	"errors"
	"net"
	"sync/atomic"
)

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
