package integration

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// gatewayPodIP is reserved for documentation. Nothing is sent to it: Endpoints may not name loopback.
const gatewayPodIP = "192.0.2.1"

const egressSelector = `
apiVersion: apiserver.k8s.io/v1beta1
kind: EgressSelectorConfiguration
egressSelections:
  - name: cluster
    connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: %q}}}
`

const endpoints = `
apiVersion: v1
kind: Endpoints
metadata: {namespace: %[1]s, name: %[2]s}
subsets:
  - addresses: [{ip: %[3]s, targetRef: {kind: Pod, namespace: %[1]s, name: %[2]s}}]
    ports: [{name: https, port: %[4]d}]
`

// proxiedCluster is a cluster whose real service proxy leads to a gateway in this process.
// It is the API server's way to the cluster's network, as a konnectivity server would be.
type proxiedCluster struct {
	cluster
	gateway atomic.Pointer[string]
}

// startProxied returns a workspace there, with the operator at work.
func startProxied(t *testing.T) *operator {
	c := &proxiedCluster{}
	c.env.BinaryAssetsDirectory = testenv.Require(t)
	dir, err := os.MkdirTemp("", "egress") // t.TempDir is too long for a socket
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, os.RemoveAll(dir)) })
	socket, config := filepath.Join(dir, "socket"), filepath.Join(dir, "config.yaml")
	expect.NoError(t, os.WriteFile(config, fmt.Appendf(nil, egressSelector, socket), 0o600))
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", socket)
	expect.NoError(t, err)
	server := &http.Server{Handler: c, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends with an error when it is closed
	t.Cleanup(func() { expect.NoError(t, server.Close()) })

	c.env.ControlPlane.GetAPIServer().Configure().Set("egress-selector-config-file", config)
	t.Cleanup(func() { expect.NoError(t, c.stop()) })
	expect.NoError(t, c.start())
	o := c.newWorkspace(t).operate(time.Hour)
	c.gateway.Store(&o.address)

	// The proxy takes only an endpoint that is the address of a pod in the Service's namespace.
	name, gateway := metav1.ObjectMeta{Namespace: operatorNamespace, Name: protocol.GatewayService}, &appsv1.Deployment{}
	expect.NoError(t, c.admin.Get(t.Context(), client.ObjectKey{Namespace: name.Namespace, Name: name.Name}, gateway))
	pod := &corev1.Pod{ObjectMeta: name, Spec: gateway.Spec.Template.Spec}
	expect.NoError(t, c.admin.Create(t.Context(), pod))
	pod.Status.PodIP, pod.Status.PodIPs = gatewayPodIP, []corev1.PodIP{{IP: gatewayPodIP}}
	expect.NoError(t, c.admin.Status().Update(t.Context(), pod))
	_, err = c.kubectl(fmt.Sprintf(endpoints, name.Namespace, name.Name, gatewayPodIP, protocol.GatewayPort), "create", "--filename=-")
	expect.NoError(t, err)
	_, err = c.kubectl("", "get", "--raw", gatewayProxy+protocol.KeysPath)
	expect.NoError(t, err)
	return o
}

// ServeHTTP opens a tunnel to the gateway or to the webhooks, and to nothing else.
func (c *proxiedCluster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var address string
	switch r.RequestURI {
	case net.JoinHostPort(gatewayPodIP, strconv.Itoa(protocol.GatewayPort)):
		address = *c.gateway.Load()
	case net.JoinHostPort("localhost", strconv.Itoa(c.port)):
		address = net.JoinHostPort("127.0.0.1", strconv.Itoa(c.port))
	default:
		http.NotFound(w, r)
		return
	}
	there, err := new(net.Dialer).DialContext(r.Context(), "tcp", address)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer there.Close()
	here, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer here.Close()
	// Either side's end, or an error, closes both.
	_, _ = io.WriteString(here, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(there, here); there.Close() }()
	_, _ = io.Copy(here, there)
}
