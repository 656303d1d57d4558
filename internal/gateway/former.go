package gateway

import (
	"net/http"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
)

// Only tests still use the names in this file.
type (
	Memory    = Gateway
	memoryAPI = service //nolint:unused // a test uses it
)

// Before is Handler with the default limits.
func (g Gateway) Before(http.Handler) http.Handler {
	g.Limits = DefaultLimits
	return g.Handler()
}

// NewHandler is Gateway.Handler.
func NewHandler(cluster client.Client, blobs *store.Store, limits Limits, log logr.Logger) http.Handler {
	return Gateway{Cluster: cluster, Blobs: blobs, Limits: limits, Log: log}.Handler()
}
