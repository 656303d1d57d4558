package cli

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// laneCluster is a real API server and the real gateway. envtest has no pods for
// a Service to lead to, so a server in front of both plays the service proxy, and lets every query in.
type laneCluster struct {
	*testing.T
	admin      client.Client
	blobs      *store.Store
	kubeconfig string
}

func startLaneCluster(t *testing.T) *laneCluster {
	c := &laneCluster{T: t, kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	env := &envtest.Environment{
		BinaryAssetsDirectory: testenv.Require(t),
		CRDDirectoryPaths:     []string{"../../config/crd/bases"},
		UseExistingCluster:    new(false),
	}
	config, err := env.Start()
	expect.NoError(c, err)
	t.Cleanup(func() { expect.NoError(c, env.Stop()) })
	scheme := runtime.NewScheme()
	expect.NoError(c, corev1.AddToScheme(scheme))
	expect.NoError(c, v1alpha1.AddToScheme(scheme))
	c.admin, err = client.New(config, client.Options{Scheme: scheme})
	expect.NoError(c, err)
	demo := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "demo"}}
	expect.NoError(c, c.admin.Create(t.Context(), demo))
	expect.NoError(c, c.admin.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: certs.GatewaySecret}, StringData: map[string]string{"ca.key": "private"},
	}))
	secret, err := new(certs.Shared).Get(t.Context(), c.admin, "default")
	expect.NoError(c, err)
	c.blobs, err = store.Open(t.Context(), "file://"+t.TempDir())
	expect.NoError(c, err)
	t.Cleanup(func() { c.blobs.Close() })

	host, err := url.Parse(config.Host)
	expect.NoError(c, err)
	api := httputil.NewSingleHostReverseProxy(host)
	api.Transport, err = rest.TransportFor(config)
	expect.NoError(c, err)
	const proxy = "/api/v1/namespaces/lanekeeper-system/services/https:lanekeeper-gateway:https/proxy"
	mux := http.NewServeMux()
	mux.Handle("/", api)
	behind := gateway.Gateway{Cluster: c.admin, Blobs: c.blobs, Namespace: "default", Log: logr.Discard()}.Handler()
	mux.Handle(proxy+"/", http.StripPrefix(proxy, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := protocol.ParseQuery(r.URL.Path); err == nil {
			r.URL.Path = ticket.Ticket{Method: r.Method, Path: r.URL.Path, NamespaceUID: string(demo.UID), Expiry: time.Now().Add(time.Hour)}.Sign(secret)
		}
		behind.ServeHTTP(w, r)
	})))
	// Some platforms serve a cluster below a path.
	front := httptest.NewServer(http.StripPrefix("/clusters/one", mux))
	t.Cleanup(front.Close)

	expect.NoError(c, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{"one": {Server: front.URL + "/clusters/one"}, "bare": {Server: front.URL}},
		Contexts: map[string]*clientcmdapi.Context{
			"demo":      {Cluster: "one", Namespace: "demo"},
			"elsewhere": {Cluster: "one", Namespace: "default"},
			"bare":      {Cluster: "bare"},
		},
		CurrentContext: "demo",
	}, c.kubeconfig))
	return c
}

// patience is reached only by a command that hangs.
const patience = time.Minute

// in runs a subtest on the same cluster.
func (c *laneCluster) in(test func(*laneCluster)) func(*testing.T) {
	return func(t *testing.T) {
		sub := *c
		sub.T = t
		test(&sub)
	}
}

func (c *laneCluster) artifact(lane *v1alpha1.AgentLane, name, content string) *v1alpha1.Artifact {
	sum, key := digest.Of([]byte(content)), store.ArtifactKey(lane.Namespace, string(lane.UID), name)
	expect.NoError(c, c.blobs.Put(c.Context(), key, strings.NewReader(content), sum, int64(len(content))))
	return &v1alpha1.Artifact{Name: name, Digest: sum}
}

func (c *laneCluster) kubectlLane(args string) (code int, stdout, stderr string) {
	streams, _, out, errOut := genericiooptions.NewTestIOStreams()
	ctx, cancel := context.WithTimeout(c.Context(), patience)
	defer cancel()
	code = Run(ctx, append(strings.Fields(args), "--kubeconfig", c.kubeconfig), streams)
	return code, out.String(), errOut.String()
}

// page stores a page of a run's journal.
func (c *laneCluster) page(lane *v1alpha1.AgentLane, sequence int32, number int, text string) {
	data, err := json.Marshal(protocol.JournalPage{Version: protocol.Version, Text: []byte(text)})
	expect.NoError(c, err)
	c.artifact(lane, protocol.ArtifactName(sequence, protocol.JournalFile(number)), string(data))
}
