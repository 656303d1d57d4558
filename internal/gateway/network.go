package gateway

import (
	"context"
	"errors"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// TunnelLimits bounds tunnels.
type TunnelLimits struct {
	// PerPod counts each purpose apart, so that a busy build leaves room for the model.
	PerPod, Total int
	// Idle ends a tunnel in which nothing moves.
	Idle time.Duration
	// Refresh is how long lanes, contracts and settings are remembered.
	Refresh time.Duration
	// Doubt is how long a tunnel stays open while the API server does not answer.
	Doubt time.Duration
}

// DefaultTunnelLimits fit the gateway's 512 MiB.
var DefaultTunnelLimits = TunnelLimits{PerPod: 128, Total: 2048, Idle: tunnel.IdleLimit, Refresh: 2 * time.Second, Doubt: time.Minute}

// visitor is a pod, and the lane that it claims to run for.
type visitor struct {
	pod  pod
	lane protocol.Lane
}

func (m *service) answerNetwork(serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := serve(w, r)
		if err == nil {
			return
		}
		answer := refusalFor(err)
		if why, ok := errors.AsType[forbidden](err); ok {
			w.Header().Set(protocol.HeaderRefused, "destination")
			answer = &refusal{http.StatusForbidden, string(why)}
		}
		log := m.Log.WithValues("host", text.Line(r.Host, 260), "lane", text.Line(r.Header.Get(protocol.HeaderLane), 320), "status", answer.status)
		switch answer.status {
		case http.StatusFailedDependency, http.StatusInternalServerError, http.StatusServiceUnavailable:
			log.Error(err, "Network request failed")
		default:
			log.V(1).Info("Network request refused", "reason", err.Error())
		}
		http.Error(w, answer.message, answer.status)
	}
}

// describe tells a pod what it needs of the settings.
func (m *service) describe(w http.ResponseWriter, r *http.Request) error {
	who, err := m.visitor(r, laneIn(r))
	if err != nil {
		return err
	}
	g, s, err := m.inForce(r.Context(), who)
	if err != nil {
		return err
	}
	proxied := func(host egress.Destination, err error) bool { return err == nil && s.proxied(host) }
	return writeJSON(w, protocol.Network{CA: s.ca, TunnelGit: proxied(g.gitHost()), TunnelForge: proxied(g.forgeHost())})
}

func (m *service) visitor(r *http.Request, lane protocol.Lane) (visitor, error) {
	who, err := m.identify(r)
	if err != nil {
		return visitor{}, err
	}
	if lane.Namespace != who.namespace || lane.Name != protocol.WatcherLane && len(validation.IsDNS1123Subdomain(lane.Name)) > 0 {
		return visitor{}, errWrongPod
	}
	return visitor{who, lane}, nil
}

// inForce fails unless the pod is its lane's current run, or its workspace's watcher.
func (m *service) inForce(ctx context.Context, who visitor) (grant, settings, error) {
	g, err := m.grants.get(ctx, who, m.Tunnels.Refresh, func(ctx context.Context) (grant, error) { return m.readGrant(ctx, who) })
	if err != nil {
		return grant{}, settings{}, err
	}
	s, err := m.currentSettings(ctx)
	return g, s, err
}

func (m *service) currentSettings(ctx context.Context) (settings, error) {
	return m.settings.get(ctx, m.Namespace, m.Tunnels.Refresh, func(ctx context.Context) (settings, error) { return readSettings(ctx, m.Cluster, m.Namespace) })
}

func (m *service) readGrant(ctx context.Context, who visitor) (grant, error) {
	if who.lane.Name == protocol.WatcherLane {
		return m.watcherGrant(ctx, who.pod)
	}
	lane, err := m.lane(ctx, who.lane)
	if err != nil {
		return grant{}, err
	}
	run, err := currentRun(who.pod, lane)
	if err != nil {
		return grant{}, err
	}
	contracts, err := m.contracts(ctx, lane.Namespace, m.Namespace)
	if err != nil {
		return grant{}, err
	}
	terms, err := contract.Resolve(lane, contracts)
	if err != nil {
		return grant{}, &refusal{http.StatusConflict, err.Error()}
	}
	return grantTo(run, terms), nil
}
