package proxy

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"

	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// GitCA adds the company's authorities to a repository's own, or to the system's
// if it has none. An empty result leaves git to its defaults.
func (n *Network) GitCA(own string) string {
	if n.settings.CA == "" {
		return own
	}
	return cmp.Or(own, systemRoots()) + "\n" + n.settings.CA
}

// GitProxy returns the address of a proxy on loopback that leads to the git host
// until the context ends, or nothing if git is to connect by itself.
func (n *Network) GitProxy(ctx context.Context, repository string) (string, error) {
	if !n.settings.TunnelGit {
		return "", nil
	}
	host, err := egress.OfURL(giturl.URL(repository))
	if err != nil {
		return "", err
	}
	// Git would report the status of a refusal, and drop its reason.
	trial, err := n.dial(ctx, protocol.PurposeGit, host.String())
	if err != nil {
		return "", err
	}
	trial.Close()
	return n.listen(ctx, protocol.PurposeGit, nil)
}

// Tunnel is ssh's ProxyCommand. Its arguments are GitProxy's address, a host and a port.
func Tunnel(ctx context.Context, args []string, stdin io.Reader, stdout io.Writer) error {
	if len(args) != 3 {
		return errors.New("usage: tunnel PROXY HOST PORT")
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", args[0])
	if err != nil {
		return err
	}
	if conn, err = tunnel.Open(ctx, conn, net.JoinHostPort(args[1], args[2]), nil); err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	go func() {
		_, _ = io.Copy(conn, stdin) // a broken connection shows in the other direction
		_ = tunnel.CloseWrite(conn)
	}()
	_, err = io.Copy(stdout, conn)
	return err
}
