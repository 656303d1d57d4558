package integration

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const (
	wallUser     = "system:serviceaccount:lanekeeper-system:lanekeeper-dashboard"
	gatewayProxy = "/api/v1/namespaces/" + operatorNamespace + "/services/https:" + protocol.GatewayService + ":https/proxy"
	logText      = "The source, as the agent saw it."
	memoryText   = "Prices are in cents"
)

// reading is a sealed lane with a log, in a workspace that remembers something.
type reading struct {
	*operator
	lane *v1alpha1.AgentLane
	log  v1alpha1.Artifact
	// The paths of what may be read.
	artifact, memory, records string
}

func TestEachReadIsAuthorised(t *testing.T) {
	o := startProxied(t)
	r := reading{operator: o, lane: o.running(), log: v1alpha1.Artifact{Name: "1/log", Digest: digest.Of([]byte(logText))}}
	expect.NoError(t, o.annotate(o.author, r.lane, v1alpha1.AnnotationCancel, "enough"))
	o.until(r.lane, "the record", func() bool { return len(r.lane.Finalizers) == 0 })
	r.artifact = r.storeLog(r.lane)
	r.memory = protocol.MemoryListing{Namespace: o.name}.Path()
	r.records = protocol.AuditQuery{Namespace: o.name, Tenant: protocol.TenantCurrent, Lane: r.lane.Name}.Path()
	keys, err := certs.ReadKeys(t.Context(), o.admin, operatorNamespace)
	expect.NoError(t, err)
	owner := vault.Owner{Namespace: o.name, UID: string(o.onlyRecord(r.lane).Lane.NamespaceUID), Master: keys.Master}
	expect.NoError(t, vault.New(o.blobs, logr.Discard()).With(t.Context(), owner, func(w *vault.Workspace) error {
		return w.Remember(t.Context(), "uid", []memory.Record{{ID: "a", Text: memoryText}})
	}))

	// In this order: the last two leave nothing to read.
	t.Run("who may read", r.testWhoMayRead)
	t.Run("a revoked role", r.testRevocation)
	t.Run("a key of an earlier release", r.testOldKeys)
	t.Run("cost", r.testCost)
	t.Run("a ticket that was overheard", r.testReplay)
	t.Run("the manager is down", r.testManagerDown)
}

func (r reading) storeLog(lane *v1alpha1.AgentLane) (path string) {
	key := store.ArtifactKey(lane.Namespace, string(lane.UID), r.log.Name)
	expect.NoError(r.t, r.blobs.Put(r.t.Context(), key, strings.NewReader(logText), r.log.Digest, 100))
	return protocol.ArtifactQuery{Lane: protocol.Lane{Namespace: lane.Namespace, Name: lane.Name, UID: string(lane.UID)}, Name: r.log.Name}.Path()
}

// send goes through the service proxy, and returns what is answered, led by "ok" if that is no refusal.
func (r reading) send(t *testing.T, user, method, path string, header ...string) string {
	config := r.configFor(user)
	if header != nil {
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { return withHeader{next, header[0], header[1]} })
	}
	via, err := rest.HTTPClientFor(config)
	expect.NoError(t, err)
	answer, err := fetch(t.Context(), via, method, strings.TrimSuffix(config.Host, "/")+gatewayProxy+path, nil)
	if err != nil {
		return err.Error()
	}
	return "ok " + string(answer)
}

type withHeader struct {
	next        http.RoundTripper
	name, value string
}

func (h withHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(h.name, h.value)
	return h.next.RoundTrip(r)
}

func (r reading) gets(t *testing.T, user, path, want string) {
	t.Helper()
	if got := r.send(t, user, http.MethodGet, path); !strings.Contains(got, want) {
		t.Errorf("%q getting %s: got %q, want %q", user, path, got, want)
	}
}

// grant gives a user a Role of their own, and returns its binding once that counts.
func (r reading) grant(t *testing.T, user, resource, name, opens string) *rbacv1.RoleBinding {
	meta := metav1.ObjectMeta{Namespace: r.name, Name: user}
	binding := &rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: user}, Subjects: []rbacv1.Subject{{Kind: "User", Name: user}}}
	expect.NoError(t, errors.Join(r.admin.Create(t.Context(), binding), r.admin.Create(t.Context(), &rbacv1.Role{ObjectMeta: meta, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{resource}, ResourceNames: []string{name, "gone"}, Verbs: []string{"get"}},
	}})))
	r.await(t, user, opens, "ok ")
	return binding
}

func (r reading) await(t *testing.T, user, path, want string) {
	t.Helper()
	expect.NoError(t, eventually(func() error { return expect.Mismatch(errors.New(r.send(t, user, http.MethodGet, path)), want) }))
}

func (r reading) testWhoMayRead(t *testing.T) {
	_, err := r.kubectl("", "apply", "--filename", filepath.Join(configDir, "dashboard", "rbac.yaml"))
	expect.NoError(t, err)
	commit := protocol.AuditQuery{Namespace: r.name, Tenant: protocol.TenantCurrent, Commit: strings.Repeat("a", 40)}.Path()
	former, neighbour := strings.Replace(r.records, "/current/", "/all/", 1), r.running()
	record := r.onlyRecord(r.lane)
	r.await(t, wallUser, commit, "ok []")
	r.grant(t, "one-lane", "agentlanes", r.lane.Name, r.artifact)
	r.grant(t, "one-contract", "backpressurecontracts", "shop", r.memory+"/shop")

	for _, u := range []*user{r.viewer, r.author, r.reviewer, r.owner, r.attester} {
		r.gets(t, u.name, r.artifact, "ok "+logText)
		r.gets(t, u.name, r.records, record.ID())
	}
	viewer, noLanes, other := r.viewer.name, "may not get agentlanes in namespace "+r.name, r.storeLog(neighbour)
	for _, tt := range []struct{ user, path, want string }{
		{wallUser, r.artifact, noLanes},
		{wallUser, r.records, noLanes},
		{wallUser, former, "may not get agentlanes in all namespaces"},
		{wallUser, r.memory, "may not list backpressurecontracts"},
		{"stranger", r.artifact, noLanes},
		{"stranger", r.records, noLanes},
		{"stranger", commit, "may not list agentlanes in namespace"},
		{"stranger", r.memory + "/shop", "may not get backpressurecontracts"},
		{"stranger", protocol.KeysPath, "PUBLIC KEY"},
		{"one-lane", other, noLanes},
		{"one-lane", strings.Replace(other, neighbour.Name, r.lane.Name, 1), "no such lane"},
		{"one-lane", strings.Replace(other, neighbour.Name, "gone", 1), "no such lane"},
		{"one-contract", r.memory + "/shop", memoryText},
		{"one-contract", r.memory + "/gone", "no such contract"},
		{"one-contract", r.memory, "may not list backpressurecontracts"},
		{"one-contract", r.artifact, noLanes},
		{r.attester.name, r.memory, "may not list backpressurecontracts"},
		{viewer, other, "ok " + logText},
		{viewer, r.memory, memoryText},
		{viewer, commit, "ok []"},
		{viewer, former, "may not get agentlanes in all namespaces"},
		{viewer, strings.Replace(r.artifact, r.name, "default", 1), "may not get agentlanes in namespace default"},
		{viewer, r.records + "/no-record", "names no artifact, memory or audit records"},
		{"", former, record.ID()},
	} {
		r.gets(t, tt.user, tt.path, tt.want)
	}

	// Not even a cluster's administrator is the manager, and the proxy's other names for the port have no webhook.
	id := protocol.Lane{Namespace: r.name, Name: r.lane.Name, UID: string(r.lane.UID)}
	for _, path := range []string{id.SealingPath(protocol.CallCopy), id.SealingPath(protocol.CallSeal), id.CallPath(protocol.CallRemember), r.artifact} {
		expect.Error(t, errors.New(r.send(t, "", http.MethodPost, path)), "no valid ticket")
	}
	_, err = r.kubectl("", "get", "--raw", strings.Replace(gatewayProxy, ":https/", fmt.Sprintf(":%d/", protocol.GatewayPort), 1)+r.artifact)
	expect.Error(t, err, "logged in")
}

func (r reading) storeOf(t *testing.T, user string) *laneclient.Store {
	ws, err := laneclient.New(r.configFor(user), r.name)
	expect.NoError(t, err)
	return ws.Store(r.lane, 0)
}

func (r reading) testRevocation(t *testing.T) {
	lanes := r.grant(t, "leaver", "agentlanes", r.lane.Name, r.artifact)
	contracts := r.grant(t, "other-leaver", "backpressurecontracts", "shop", r.memory+"/shop")
	// Like `logs -f`, this has seen the lane and keeps its connection.
	held := r.storeOf(t, "leaver")
	_, err := held.Read(t.Context(), r.log)
	expect.NoError(t, err)

	expect.NoError(t, errors.Join(r.admin.Delete(t.Context(), contracts), r.admin.Delete(t.Context(), lanes)))
	leaver, err := r.clientFor("leaver")
	expect.NoError(t, err)
	expect.NoError(t, eventually(func() error {
		return expect.Mismatch(leaver.Get(t.Context(), client.ObjectKeyFromObject(r.lane), &v1alpha1.AgentLane{}), "forbidden")
	}))
	// From the moment that the API server knows.
	_, err = held.Read(t.Context(), r.log)
	expect.Error(t, err, "leaver may not get agentlanes", "ask for the role lanekeeper-viewer")
	r.gets(t, "leaver", r.records, "may not get agentlanes")
	r.gets(t, "other-leaver", r.memory+"/shop", "may not get backpressurecontracts")
}

// testOldKeys stores keys under schemas that have them, and then upgrades.
func (r reading) testOldKeys(t *testing.T) {
	const key = "KEYOFANEARLIERRELEASE"
	objects := []struct{ kind, name, field string }{{"agentlanes", r.lane.Name, "artifacts"}, {"backpressurecontracts", "shop", "memory"}}
	schema := func(kind, field, operation string) {
		_, err := r.kubectl("", "patch", "crd", kind+".lanekeeper.dev", "--type=json", "--patch", fmt.Sprintf(
			`[{"op": %q, "path": "/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/%s/properties/key", "value": {"type": "string"}}]`, operation, field))
		expect.NoError(t, err)
	}
	for _, o := range objects {
		schema(o.kind, o.field, "add")
		expect.NoError(t, eventually(func() error {
			out, err := r.kubectl("", "patch", o.kind, o.name, "--namespace", r.name, "--as", managerUser, "--as-group=system:masters", "--output=json",
				"--subresource=status", "--type=merge", "--patch", fmt.Sprintf(`{"status": {%q: {"key": %q}}}`, o.field, key))
			return errors.Join(err, expect.Mismatch(errors.New(out), key))
		}))
	}
	id := protocol.Lane{Namespace: r.name, Name: r.lane.Name}
	for path, want := range map[string]string{
		id.ArtifactPath(r.log.Name): "401 Unauthorized", "/v1/contracts/" + r.name + "/shop/memory": "404 Not Found",
		r.artifact: "stranger may not", r.memory: "stranger may not",
	} {
		expect.Error(t, errors.New(r.send(t, "stranger", http.MethodGet, path, "Lanekeeper-Key", key)), want)
	}
	for _, o := range objects {
		schema(o.kind, o.field, "remove")
		expect.NoError(t, eventually(func() error {
			out, err := r.kubectl("", "get", o.kind, "--namespace", r.name, "--output=json")
			if err == nil && strings.Contains(out, key) {
				err = fmt.Errorf("the %s still show a key", o.kind)
			}
			return err
		}))
	}
	r.gets(t, r.viewer.name, r.artifact, "ok "+logText)
}

// served is how many requests for a resource the API server has answered.
func (r reading) served(t *testing.T, resource string) (total int) {
	metrics, err := r.kubectl("", "get", "--raw=/metrics")
	expect.NoError(t, err)
	for _, m := range regexp.MustCompile(`(?m)^apiserver_request_total\{.*,resource="`+resource+`",.*\} (\d+)$`).FindAllStringSubmatch(metrics, -1) {
		n, err := strconv.Atoi(m[1])
		expect.NoError(t, err)
		total += n
	}
	return total
}

func (r reading) testCost(t *testing.T) {
	const reads = 100
	viewer := r.storeOf(t, r.viewer.name)
	reviews, namespaces, secrets := r.served(t, "subjectaccessreviews"), r.served(t, "namespaces"), r.served(t, "secrets")
	for range reads {
		_, err := viewer.Read(t.Context(), r.log)
		expect.NoError(t, err)
		_, err = r.gateway.Activity(t.Context(), r.lane, 1)
		expect.NoError(t, err)
	}
	expect.Equal(t, "reviews for a reader's and the manager's reads", r.served(t, "subjectaccessreviews")-reviews, reads)
	// Some are read by the clock.
	if n := r.served(t, "namespaces") - namespaces + r.served(t, "secrets") - secrets; n >= reads {
		t.Errorf("%d reads took %d of namespaces and Secrets", reads, n)
	}
}

// testReplay takes tickets as they reach the gateway, where no reader sees them.
func (r reading) testReplay(t *testing.T) {
	var tickets []string
	for _, path := range []string{r.artifact, r.memory, r.records} {
		r.gets(t, r.viewer.name, path, "ok ")
		tickets = append(tickets, *r.lastRead.Load())
		r.gets(t, "stranger", tickets[len(tickets)-1], "ok ")
	}
	r.gets(t, "stranger", strings.TrimSuffix(tickets[0], "log")+"diff", "no valid ticket")

	later := newLane(r.name)
	later.Name = r.lane.Name
	expect.NoError(t, r.admin.Delete(t.Context(), r.lane))
	expect.NoError(t, r.author.Create(t.Context(), later))
	r.gets(t, r.viewer.name, r.storeLog(later), "ok "+logText)
	r.gets(t, r.viewer.name, r.artifact, "no such lane")
	r.gets(t, "stranger", tickets[0], "no such lane")

	r.replaceNamespace()
	for _, ticket := range tickets[1:] {
		r.gets(t, "stranger", ticket, "the namespace is not the one")
	}
	r.gets(t, "", r.records, "ok []")
}

func (r reading) testManagerDown(t *testing.T) {
	expect.NoError(t, r.stopWebhooks())
	_, err := r.storeOf(t, "").Read(t.Context(), r.log)
	expect.Error(t, err, "failed calling webhook", "whether the gateway and the manager are running")
	// A reader tries again after such a status.
	if status, ok := errors.AsType[*gatewayclient.StatusError](err); !ok || status.Code < http.StatusInternalServerError {
		t.Errorf("got %v", err)
	}
}
