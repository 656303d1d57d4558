package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress/tunnel"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Network is the way out for lanes' pods.
type Network struct {
	Cluster client.Client
	// Namespace is the operator's.
	Namespace string
	// APIServer holds the addresses of the cluster's API server.
	APIServer []netip.Addr
	Resolver  Resolver
	Limits    TunnelLimits
	Log       logr.Logger
}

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

type network struct {
	Network
	lanes    directory
	grants   *recent[visitor, grant]
	settings *recent[string, settings]
	slots    slots
}

// visitor is a pod, and the lane that it claims to run for.
type visitor struct {
	pod  pod
	lane protocol.Lane
}

// Before serves tunnels and network settings, and leaves other requests to next.
func (config Network) Before(next http.Handler) http.Handler {
	refresh := config.Limits.Refresh
	n := &network{
		Network: config,
		lanes:   newDirectory(config.Cluster),
		grants:  newRecent[visitor, grant](refresh), settings: newRecent[string, settings](refresh),
		slots: slots{limits: config.Limits, used: map[slot]int{}},
	}
	mux := http.NewServeMux()
	mux.Handle("/", next)
	mux.Handle("GET "+protocol.Lane{Namespace: "{namespace}", Name: "{lane}"}.NetworkPath(), n.route(n.describe))
	connect := n.route(n.connect)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			connect(w, r)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

func (n *network) route(serve func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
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
		log := n.Log.WithValues("host", text.Line(r.Host, 260), "lane", text.Line(r.Header.Get(protocol.HeaderLane), 320), "status", answer.status)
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
func (n *network) describe(w http.ResponseWriter, r *http.Request) error {
	who, err := n.identify(r, protocol.Lane{Namespace: r.PathValue("namespace"), Name: r.PathValue("lane")})
	if err != nil {
		return err
	}
	g, s, err := n.inForce(r.Context(), who)
	if err != nil {
		return err
	}
	proxied := func(host egress.Destination, err error) bool { return err == nil && s.proxied(host) }
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(protocol.Network{CA: s.ca, TunnelGit: proxied(g.gitHost()), TunnelForge: proxied(g.forgeHost())})
}

func (n *network) identify(r *http.Request, lane protocol.Lane) (visitor, error) {
	who, err := n.lanes.identify(r)
	if err != nil {
		return visitor{}, err
	}
	if lane.Namespace != who.namespace || len(validation.IsDNS1123Subdomain(lane.Name)) > 0 {
		return visitor{}, errWrongPod
	}
	return visitor{who, lane}, nil
}

// inForce fails unless the pod is its lane's current run.
func (n *network) inForce(ctx context.Context, who visitor) (grant, settings, error) {
	g, err := n.grants.get(ctx, who, func(ctx context.Context) (grant, error) { return n.readGrant(ctx, who) })
	if err != nil {
		return grant{}, settings{}, err
	}
	s, err := n.settings.get(ctx, n.Namespace, func(ctx context.Context) (settings, error) { return readSettings(ctx, n.Cluster, n.Namespace) })
	return g, s, err
}

func (n *network) readGrant(ctx context.Context, who visitor) (grant, error) {
	lane, err := n.lanes.lane(ctx, who.lane)
	if err != nil {
		return grant{}, err
	}
	run, err := currentRun(who.pod, lane)
	if err != nil {
		return grant{}, err
	}
	contracts, err := contract.List(ctx, n.Cluster, lane.Namespace, n.Namespace)
	if err != nil {
		return grant{}, fmt.Errorf("%w: %w", errCluster, err)
	}
	terms, err := contract.Resolve(lane, contracts)
	if err != nil {
		return grant{}, &refusal{http.StatusConflict, err.Error()}
	}
	return grantTo(run, terms), nil
}
