package runner

import (
	"net"
	"net/http"
	"time"

	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func newStore(task protocol.Task) *gatewayclient.Client {
	return &gatewayclient.Client{
		HTTP: &http.Client{Transport: &http.Transport{
			// A pod's first packets may be dropped while its NetworkPolicy takes hold.
			DialContext:           (&net.Dialer{Timeout: 3 * time.Second}).DialContext,
			TLSClientConfig:       task.Gateway.TLS(),
			TLSHandshakeTimeout:   15 * time.Second,
			ResponseHeaderTimeout: 2 * time.Minute,
		}},
		BaseURL:   task.Gateway.URL(),
		Lane:      task.Lane,
		Authorize: gatewayclient.WithTokenFile(protocol.TokenFile),
		Patience:  2 * time.Minute, // outlasts a restart of the gateway
	}
}
