// Package integration tests admission, the schemas and RBAC against a real API
// server, on which config/default is installed as it is on any cluster.
package integration

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
	"github.com/lanekeeper/lanekeeper/webhooks"
)

const (
	operatorNamespace = "lanekeeper-system"
	managerUser       = "system:serviceaccount:lanekeeper-system:lanekeeper-manager"
	gatewayUser       = "system:serviceaccount:lanekeeper-system:lanekeeper-gateway"
	configDir         = "../../config"
)

// overlay sends the API server to this process. It still verifies the
// certificate against the Service's name and the caBundle that the Rotator wrote.
const overlay = `
resources: [%q]
images: [{name: lanekeeper, newName: registry.example.com/lanekeeper, newTag: test}]
patches:
  - target: {kind: Service, name: lanekeeper-webhook}
    patch: '[{"op": "replace", "path": "/spec", "value": {"type": "ExternalName", "externalName": "localhost", "ports": [{"port": %d}]}}]'
replacements:
  - source: {kind: Service, name: lanekeeper-webhook, fieldPath: spec.ports.0.port}
    targets:
      - select: {group: admissionregistration.k8s.io, name: lanekeeper}
        fieldPaths: [webhooks.*.clientConfig.service.port]
`

// cluster is shared by all tests, which therefore run one at a time.
type cluster struct {
	env    envtest.Environment
	dir    string
	port   int
	scheme *runtime.Scheme
	mapper meta.RESTMapper
	admin  client.Client
	// stopWebhooks returns once they no longer answer.
	stopWebhooks func() error
	// stocked counts the lanes that stock has stored.
	stocked int
}

var (
	shared    cluster
	startOnce = sync.OnceValue(shared.start)
)

func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	code := m.Run()
	if err := shared.stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func sharedCluster(t *testing.T) *cluster {
	t.Helper()
	shared.env.BinaryAssetsDirectory = testenv.Require(t)
	expect.NoError(t, startOnce())
	return &shared
}

func (c *cluster) start() error {
	if err := c.boot(); err != nil {
		return err
	}
	return c.startWebhooks()
}

// boot starts an API server and installs Lanekeeper on it. Nothing of the operator runs yet.
func (c *cluster) boot() (err error) {
	c.scheme = runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(c.scheme), v1alpha1.AddToScheme(c.scheme)); err != nil {
		return err
	}
	if c.dir, err = os.MkdirTemp("", "lanekeeper-integration"); err != nil {
		return err
	}
	c.env.UseExistingCluster = new(false)
	c.env.ControlPlaneStartTimeout = 2 * time.Minute
	c.env.ControlPlane.GetAPIServer().Configure().Append("enable-admission-plugins", "OwnerReferencesPermissionEnforcement").
		Disable("disable-admission-plugins") // envtest turns off the one that gives a pod its account
	if _, err := c.env.Start(); err != nil {
		return err
	}
	if c.admin, err = client.New(c.env.Config, client.Options{Scheme: c.scheme}); err != nil {
		return err
	}
	c.mapper = c.admin.RESTMapper()
	if err := c.writeFiles(); err != nil {
		return err
	}
	if _, err := c.install(); err != nil {
		return err
	}
	_, err = c.kubectl("", "wait", "--for=condition=Established", "crd", "--all")
	return err
}

func (c *cluster) writeFiles() error {
	ports, err := testenv.FreePorts(context.Background(), 1)
	if err != nil {
		return err
	}
	c.port = cmp.Or(c.port, ports[0])

	// Kustomize takes only a relative path to a base, and follows symbolic links first.
	base, errBase := filepath.Abs(filepath.Join(configDir, "default"))
	dir, errDir := filepath.EvalSymlinks(c.dir)
	relative, errRel := filepath.Rel(dir, base)
	return errors.Join(errBase, errDir, errRel,
		os.WriteFile(filepath.Join(c.dir, "kubeconfig"), c.env.KubeConfig, 0o600),
		os.WriteFile(filepath.Join(c.dir, "kustomization.yaml"), fmt.Appendf(nil, overlay, relative, c.port), 0o600))
}

func (c *cluster) install() (string, error) {
	return c.kubectl("", "apply", "--server-side", "-k", c.dir)
}

// startWebhooks runs them as the manager does, with no more than its rights.
func (c *cluster) startWebhooks() error {
	manager, err := c.clientFor(managerUser)
	if err != nil {
		return err
	}
	source := certs.NewSource(manager, client.ObjectKey{Namespace: operatorNamespace, Name: certs.WebhookSecret})
	mgr, err := ctrl.NewManager(c.configFor(managerUser), ctrl.Options{
		Scheme:  c.scheme,
		Metrics: metricsserver.Options{BindAddress: "0"},
		WebhookServer: webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: c.port, TLSOpts: []func(*tls.Config){
			func(config *tls.Config) { config.GetCertificate = source.GetCertificate },
		}}),
	})
	if err != nil {
		return err
	}
	if err := webhooks.Setup(mgr, webhooks.Options{OperatorNamespace: operatorNamespace, ControllerUser: managerUser}); err != nil {
		return err
	}
	if err := (certs.Rotator{Client: manager, Namespace: operatorNamespace}).Ensure(context.Background()); err != nil {
		return err
	}
	if err := source.Load(context.Background()); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- mgr.Start(ctx) }()
	c.stopWebhooks = sync.OnceValue(func() error { cancel(); return <-done })

	// Only once both webhooks have answered can this be the reason for a refusal.
	return eventually(func() error {
		lane := newLane("default")
		return expect.Mismatch(c.admin.Create(ctx, lane, client.DryRunAll), "no contract in workspace default")
	})
}

func (c *cluster) stop() error {
	var errs []error
	if c.stopWebhooks != nil {
		errs = append(errs, c.stopWebhooks())
	}
	if c.env.Config != nil {
		errs = append(errs, c.env.Stop())
	}
	return errors.Join(append(errs, os.RemoveAll(c.dir))...)
}

func (c *cluster) configFor(user string, groups ...string) *rest.Config {
	config := rest.CopyConfig(c.env.Config)
	config.Impersonate = rest.ImpersonationConfig{UserName: user, Groups: groups}
	return config
}

func (c *cluster) clientFor(user string) (client.Client, error) {
	return client.New(c.configFor(user), client.Options{Scheme: c.scheme, Mapper: c.mapper})
}

// kubectl runs the real program as the cluster's administrator.
func (c *cluster) kubectl(stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	args = append([]string{"--kubeconfig", filepath.Join(c.dir, "kubeconfig"), "--cache-dir", filepath.Join(c.dir, "cache")}, args...)
	cmd := exec.CommandContext(ctx, c.env.ControlPlane.KubectlPath, args...)
	cmd.Stdin = strings.NewReader(stdin)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("kubectl: %w: %s", err, output)
	}
	return string(output), nil
}

// eventually is for what the API server learns through its own watches.
func eventually(check func() error) (last error) {
	expect.Poll(time.Minute, func() bool { last = check(); return last == nil })
	return last
}
