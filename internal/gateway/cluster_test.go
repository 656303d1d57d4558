package gateway

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// cluster is a real API server, and a gateway that has only its own rights there.
type cluster struct {
	admin   client.Client
	gateway *httptest.Server
	// secret signs tickets.
	secret []byte
}

func startCluster(t *testing.T, limits Limits) *cluster {
	env := &envtest.Environment{
		BinaryAssetsDirectory: testenv.Require(t),
		CRDDirectoryPaths:     []string{"../../config/crd/bases"},
		UseExistingCluster:    new(false),
	}
	config, err := env.Start()
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, env.Stop()) })
	scheme := runtime.NewScheme()
	expect.NoError(t, clientgoscheme.AddToScheme(scheme))
	expect.NoError(t, v1alpha1.AddToScheme(scheme))
	admin, err := client.New(config, client.Options{Scheme: scheme})
	expect.NoError(t, err)

	name := metav1.ObjectMeta{Name: "gateway"}
	expect.NoError(t, admin.Create(t.Context(), &rbacv1.ClusterRole{ObjectMeta: name, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{authenticationv1.GroupName}, Resources: []string{"tokenreviews"}, Verbs: []string{"create"}},
		{APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{"agentlanes"}, Verbs: []string{"get"}},
		{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{certs.GatewaySecret}, Verbs: []string{"get"}},
	}}))
	expect.NoError(t, admin.Create(t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: name,
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "gateway"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "gateway"}},
	}))
	for _, namespace := range []string{"demo", "other"} {
		expect.NoError(t, admin.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
		expect.NoError(t, admin.Create(t.Context(), account(namespace)))
	}
	user, err := env.AddUser(envtest.User{Name: "gateway"}, config)
	expect.NoError(t, err)
	limited, err := client.New(user.Config(), client.Options{Scheme: scheme})
	expect.NoError(t, err)
	expect.NoError(t, admin.Create(t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: certs.GatewaySecret}, StringData: map[string]string{"ca.key": "private"},
	}))
	secret, err := new(certs.Shared).Get(t.Context(), admin, "default")
	expect.NoError(t, err)
	blobs := openStore(t)
	api := Gateway{Cluster: limited, Blobs: blobs, Limits: limits, Namespace: "default", Log: logr.Discard()}
	gateway := httptest.NewTLSServer(api.Handler())
	t.Cleanup(gateway.Close)
	return &cluster{admin: admin, gateway: gateway, secret: secret}
}

func account(namespace string) *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "default"}}
}

func (c *cluster) pod(t *testing.T, namespace, name string) *corev1.Pod {
	t.Helper()
	p := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       corev1.PodSpec{ServiceAccountName: "default", Containers: []corev1.Container{{Name: "warden", Image: "runner"}}},
	}
	expect.NoError(t, c.admin.Create(t.Context(), p))
	return p
}

// token is what the kubelet would project into p. With no pod it is unbound.
func (c *cluster) token(t *testing.T, namespace string, p *corev1.Pod, audiences ...string) func(*http.Request) error {
	t.Helper()
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{Audiences: audiences}}
	if p != nil {
		request.Spec.BoundObjectRef = &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Pod", Name: p.Name, UID: p.UID}
	}
	expect.NoError(t, c.admin.SubResource("token").Create(t.Context(), account(namespace), request))
	return func(r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+request.Status.Token)
		return nil
	}
}

func (c *cluster) lane(t *testing.T, namespace, name, repository string) *v1alpha1.AgentLane {
	t.Helper()
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: v1alpha1.LaneSpec{Brief: "Fix it."}}
	expect.NoError(t, c.admin.Create(t.Context(), lane))
	lane.Status = v1alpha1.LaneStatus{
		Repository: repository,
		BaseCommit: base,
		Artifacts:  v1alpha1.ArtifactAccess{Namespace: "lanekeeper-system"},
	}
	expect.NoError(t, c.admin.Status().Update(t.Context(), lane))
	return lane
}

// run starts the lane's next run, and returns the client of its pod.
func (c *cluster) run(t *testing.T, lane *v1alpha1.AgentLane, step v1alpha1.Step) (*gatewayclient.Client, *corev1.Pod) {
	t.Helper()
	p := c.pod(t, lane.Namespace, lane.Name+"-"+string(step))
	lane.Status.Sequence++
	lane.Status.Run = &v1alpha1.Run{Sequence: lane.Status.Sequence, Step: step, Pod: p.Name, PodUID: p.UID, StartTime: metav1.Now()}
	expect.NoError(t, c.admin.Status().Update(t.Context(), lane))
	return c.client(lane.Namespace, lane.Name, c.token(t, lane.Namespace, p, protocol.Audience)), p
}

// ticket is the path that the manager would give a request.
func (c *cluster) ticket(method, path string, namespace types.UID) string {
	return ticket.Ticket{Method: method, Path: path, NamespaceUID: string(namespace), Expiry: time.Now().Add(time.Hour)}.Sign(c.secret)
}

// ticketed is a client that has a ticket for whatever it asks.
func (c *cluster) ticketed(t *testing.T, lane *v1alpha1.AgentLane) *gatewayclient.Client {
	var namespace corev1.Namespace
	expect.NoError(t, c.admin.Get(t.Context(), client.ObjectKey{Name: lane.Namespace}, &namespace))
	holder := c.client(lane.Namespace, lane.Name, func(r *http.Request) error {
		r.URL.Path = c.ticket(r.Method, r.URL.Path, namespace.UID)
		return nil
	})
	holder.Ticketed, holder.Lane.UID = true, string(lane.UID)
	return holder
}

func (c *cluster) client(namespace, lane string, authorize func(*http.Request) error) *gatewayclient.Client {
	return &gatewayclient.Client{
		HTTP: c.gateway.Client(), BaseURL: c.gateway.URL,
		Lane: protocol.Lane{Namespace: namespace, Name: lane}, Authorize: authorize,
	}
}
