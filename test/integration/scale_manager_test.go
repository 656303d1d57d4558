package integration

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// rig is a cluster of its own for the real manager program. Its Services have
// loopback addresses, and the manager and the gateway share the gateway's.
type rig struct {
	*cluster
	host string
}

func newRig(b *testing.B) *rig {
	if runtime.GOOS != "linux" {
		b.Skip("it needs Linux, for /proc and for more than one loopback address")
	}
	r := &rig{cluster: &cluster{port: webhook.DefaultPort}}
	r.env.BinaryAssetsDirectory = testenv.Require(b)
	r.env.ControlPlane.GetAPIServer().Configure().Set("service-cluster-ip-range", "127.77.0.0/16")
	b.Cleanup(func() { expect.NoError(b, r.stop()) })
	expect.NoError(b, r.boot())
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", r.dir, "../../cmd/lanekeeper").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}

	var service corev1.Service
	expect.NoError(b, r.admin.Get(b.Context(), client.ObjectKey{Namespace: operatorNamespace, Name: protocol.GatewayService}, &service))
	if r.host = service.Spec.ClusterIP; !net.ParseIP(r.host).IsLoopback() {
		b.Fatalf("the gateway's address %q is not on this machine", r.host)
	}
	_, err := r.kubectl("", "patch", "-n", operatorNamespace, "service/lanekeeper-webhook", "-p", fmt.Sprintf(`{"spec": {"externalName": %q}}`, r.host))
	expect.NoError(b, err)
	user, err := r.env.AddUser(envtest.User{Name: managerUser}, nil)
	expect.NoError(b, err)
	kubeconfig, err := user.KubeConfig()
	expect.NoError(b, err)
	expect.NoError(b, os.WriteFile(filepath.Join(r.dir, "manager"), kubeconfig, 0o600))
	r.serveGateway(b)
	return r
}

func (r *rig) address(port int) string { return net.JoinHostPort(r.host, strconv.Itoa(port)) }

func (r *rig) serveGateway(b *testing.B) {
	expect.NoError(b, certs.Rotator{Client: r.admin, Namespace: operatorNamespace}.Ensure(b.Context()))
	cluster, err := r.clientFor(gatewayUser)
	expect.NoError(b, err)
	source := certs.NewSource(cluster, client.ObjectKey{Namespace: operatorNamespace, Name: certs.GatewaySecret})
	expect.NoError(b, source.Load(b.Context()))
	blobs, err := store.Open(b.Context(), "file://"+b.TempDir())
	expect.NoError(b, err)
	listener, err := new(net.ListenConfig).Listen(b.Context(), "tcp", r.address(protocol.GatewayPort))
	expect.NoError(b, err)

	api := gateway.Gateway{Cluster: cluster, Blobs: blobs, Namespace: operatorNamespace, Log: logr.Discard()}.Handler()
	server := &httptest.Server{
		Listener: listener, Config: &http.Server{Handler: api, ReadHeaderTimeout: time.Minute}, TLS: &tls.Config{GetCertificate: source.GetCertificate},
	}
	server.StartTLS()
	b.Cleanup(func() { server.Close(); expect.NoError(b, blobs.Close()) })
}

// runManager returns once the manager has looked at every lane. It runs until b ends.
func (r *rig) runManager(b *testing.B) (pid int) {
	log, err := os.Create(filepath.Join(b.TempDir(), "manager.log"))
	expect.NoError(b, err)
	cmd := exec.CommandContext(b.Context(), filepath.Join(r.dir, "lanekeeper"), "manager", "--bind-address", r.host, "--namespace", operatorNamespace, "--runner-image", "runner")
	cmd.Env, cmd.Stderr = append(os.Environ(), "KUBECONFIG="+filepath.Join(r.dir, "manager")), log
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it gives up its lease
	expect.NoError(b, cmd.Start())
	b.Cleanup(func() {
		_, _ = cmd.Wait(), log.Close()
		if text, _ := os.ReadFile(log.Name()); b.Failed() {
			b.Logf("the manager's log ends:\n%s", text[max(0, len(text)-2000):])
		}
	})
	r.awaitRest(b)
	return cmd.Process.Pid
}

var (
	lanesReconciled = regexp.MustCompile(`(?m)^controller_runtime_reconcile_total\{controller="agentlane".*\} (.*)$`)
	workUnderWay    = regexp.MustCompile(`(?m)^(?:workqueue_depth|controller_runtime_active_workers)\{.*\} (.*)$`)
	servedWrites    = regexp.MustCompile(`(?m)^apiserver_request_total\{.*verb="(?:POST|PUT|PATCH|APPLY|DELETE)".*\} (.*)$`)
	leaseWrites     = regexp.MustCompile(`(?m)^apiserver_request_total\{.*resource="leases".*verb="(?:POST|PUT|PATCH|APPLY|DELETE)".*\} (.*)$`)
	residentKB      = regexp.MustCompile(`VmRSS:\s*(\d+)`)
	peakKB          = regexp.MustCompile(`VmHWM:\s*(\d+)`)
)

func (r *rig) awaitRest(b *testing.B) {
	expect.NoError(b, wait.PollUntilContextTimeout(b.Context(), time.Second, 5*time.Minute, false, func(ctx context.Context) (bool, error) {
		metrics, err := fetch(ctx, http.DefaultClient, http.MethodGet, "http://"+r.address(8080)+"/metrics", nil)
		return err == nil && total(b, lanesReconciled, metrics) >= float64(r.stocked) && total(b, workUnderWay, metrics) == 0, nil
	}))
}

// writes counts all that the API server has served, but for the renewal of leases.
func (r *rig) writes(b *testing.B) float64 {
	server, err := rest.HTTPClientFor(r.env.Config)
	expect.NoError(b, err)
	metrics, err := fetch(b.Context(), server, http.MethodGet, strings.TrimSuffix(r.env.Config.Host, "/")+"/metrics", nil)
	expect.NoError(b, err)
	writes := total(b, servedWrites, metrics) - total(b, leaseWrites, metrics)
	if writes == 0 {
		b.Fatal("the API server's metrics do not even show the installation")
	}
	return writes
}

// total adds up the numbers that a pattern captures.
func total(b *testing.B, pattern *regexp.Regexp, text []byte) (sum float64) {
	for _, match := range pattern.FindAllSubmatch(text, -1) {
		value, err := strconv.ParseFloat(string(match[1]), 64)
		expect.NoError(b, err)
		sum += value
	}
	return sum
}
