package controllers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// +kubebuilder:rbac:groups="",namespace=lanekeeper-system,resources=services,resourceNames=lanekeeper-gateway,verbs=get

// Gateway is the controller's way to the gateway.
type Gateway struct {
	// Reader must not be cached.
	Reader    client.Reader
	Namespace string
	// CA returns the gateway's certificate authorities, in PEM.
	CA func() []byte
	// Dial opens connections. Nil means the network's own way.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)

	link   atomic.Pointer[link]
	shared certs.Shared
}

// Locate finds the gateway's address. Sandboxes have no DNS, so pods are told it.
func (g *Gateway) Locate(ctx context.Context) (protocol.Gateway, error) {
	var service corev1.Service
	if err := g.Reader.Get(ctx, client.ObjectKey{Namespace: g.Namespace, Name: protocol.GatewayService}, &service); err != nil {
		return protocol.Gateway{}, fmt.Errorf("finding the gateway: %w", err)
	}
	return protocol.Gateway{
		IP:         service.Spec.ClusterIP,
		ServerName: fmt.Sprintf("%s.%s.svc", service.Name, service.Namespace),
		CA:         string(g.CA()),
	}, nil
}

const (
	// patience keeps a gateway that is down from holding up other lanes.
	patience = 5 * time.Second
	// recordPatience is for a long lane's copies, each a request to a bucket. No decision waits for them.
	recordPatience = time.Minute
)

// Report reads a pod's report. The digest came through the kubelet, so the
// gateway can withhold a verdict but cannot change one.
func (g *Gateway) Report(ctx context.Context, lane *v1alpha1.AgentLane, stored protocol.Artifact) (report protocol.Report, err error) {
	err = g.read(ctx, lane, patience, func(ctx context.Context, store *gatewayclient.Client) error {
		data, err := store.Read(ctx, stored, protocol.MaxReportSize)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, &report)
	})
	return report, err
}

// Activity reads what one of the lane's runs has put in its journal.
func (g *Gateway) Activity(ctx context.Context, lane *v1alpha1.AgentLane, sequence int32) (activity protocol.PodActivity, err error) {
	err = g.read(ctx, lane, patience, func(ctx context.Context, store *gatewayclient.Client) (err error) {
		activity, err = store.Activity(ctx, sequence)
		return err
	})
	return activity, err
}

// Remember has a closed lane written to its workspace's memory.
func (g *Gateway) Remember(ctx context.Context, lane *v1alpha1.AgentLane) error {
	return g.read(ctx, lane, patience, func(ctx context.Context, store *gatewayclient.Client) error { return store.Remember(ctx) })
}

// Copy has what the lane's record will need copied to the store.
func (g *Gateway) Copy(ctx context.Context, lane *v1alpha1.AgentLane) error {
	return g.read(ctx, lane, recordPatience, func(ctx context.Context, store *gatewayclient.Client) error { return store.Copy(ctx) })
}

// Seal has the record of a lane stored.
func (g *Gateway) Seal(ctx context.Context, lane *v1alpha1.AgentLane) (receipt protocol.Receipt, err error) {
	err = g.read(ctx, lane, recordPatience, func(ctx context.Context, store *gatewayclient.Client) (err error) {
		receipt, err = store.Seal(ctx)
		return err
	})
	return receipt, err
}

func (g *Gateway) read(ctx context.Context, lane *v1alpha1.AgentLane, within time.Duration, use func(context.Context, *gatewayclient.Client) error) error {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	way, err := g.connect(ctx)
	if err != nil {
		return err
	}
	err = use(ctx, &gatewayclient.Client{
		HTTP:     way.client,
		BaseURL:  way.url,
		Lane:     protocol.Lane{Namespace: lane.Namespace, Name: lane.Name, UID: string(lane.UID)},
		Ticketed: true,
	})
	if _, unanswered := errors.AsType[*url.Error](err); unanswered {
		g.link.CompareAndSwap(way, nil) // its address or its certificate may have changed
	}
	return err
}

// link is the gateway as it was last found, with the connections that are open to it.
type link struct {
	url    string
	client *http.Client
}

func (g *Gateway) connect(ctx context.Context) (*link, error) {
	if known := g.link.Load(); known != nil {
		return known, nil
	}
	gateway, err := g.Locate(ctx)
	if err != nil {
		return nil, err
	}
	found := &link{gateway.URL(), &http.Client{Transport: asManager{g, &http.Transport{
		DialContext: g.Dial, TLSClientConfig: gateway.TLS(), MaxIdleConnsPerHost: 16, IdleConnTimeout: 10 * time.Second,
	}}}}
	g.link.Store(found)
	return found, nil
}

// asManager gives each request a ticket. It does so below the HTTP client, whose
// errors quote the URL and can end up in a lane's status.
type asManager struct {
	gateway *Gateway
	next    http.RoundTripper
}

func (m asManager) RoundTrip(r *http.Request) (*http.Response, error) {
	secret, err := m.gateway.shared.Get(r.Context(), m.gateway.Reader, m.gateway.Namespace)
	if err != nil {
		return nil, err
	}
	r = r.Clone(r.Context())
	r.URL.Path = ticket.Ticket{Method: r.Method, Path: r.URL.Path, Expiry: time.Now().Add(ticket.ManagerLife)}.Sign(secret)
	return m.next.RoundTrip(r)
}
