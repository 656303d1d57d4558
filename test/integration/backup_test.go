package integration

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory/vault"
	"github.com/lanekeeper/lanekeeper/internal/gateway"
	"github.com/lanekeeper/lanekeeper/internal/gateway/retention"
	"github.com/lanekeeper/lanekeeper/internal/gateway/ticket"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// inGatewayPod matches what needs one. Without it, the commands act on the store's directory here.
var inGatewayPod = regexp.MustCompile(`kubectl exec .*? -- |&&\nkubectl rollout [^&\n]*`)

func (o *operator) runDocumented(backup, name string) {
	t := o.t
	t.Helper()
	script := inGatewayPod.ReplaceAllString(manual.Block(t, name), "")
	cmd := exec.CommandContext(t.Context(), "sh", "-euc", strings.ReplaceAll(script, "/var/lib/lanekeeper", o.volume))
	cmd.Env = append(os.Environ(), "BACKUP="+backup, "WORKSPACE="+o.name, "KUBECONFIG="+filepath.Join(o.dir, "kubeconfig"),
		"KUBECACHEDIR="+filepath.Join(o.dir, "cache"), "PATH="+filepath.Dir(o.env.ControlPlane.KubectlPath)+":"+os.Getenv("PATH"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// ask puts a question to a gateway that has just started.
func (o *operator) ask(query protocol.Query) string {
	ctx, namespace := o.t.Context(), &corev1.Namespace{}
	cluster, errClient := o.clientFor(gatewayUser)
	secret, errSecret := new(certs.Shared).Get(ctx, o.admin, operatorNamespace)
	expect.NoError(o.t, errors.Join(errClient, errSecret, o.admin.Get(ctx, client.ObjectKey{Name: o.name}, namespace)))
	path := ticket.Ticket{Method: http.MethodGet, Path: query.Path(), NamespaceUID: string(namespace.UID), Expiry: time.Now().Add(time.Hour)}.Sign(secret)
	request, answer := httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil), httptest.NewRecorder()
	gateway.Gateway{Cluster: cluster, Blobs: o.blobs, Namespace: operatorNamespace, Log: logr.Discard()}.Handler().ServeHTTP(answer, request)
	return answer.Body.String()
}

func TestRestoreAfterLosingTheKeysTheStoreAndTheNamespace(t *testing.T) {
	testenv.RequireProgram(t, "jq")
	ctx, backup, o := t.Context(), t.TempDir(), newWorkspace(t).operate(time.Hour)
	lane := o.running()
	expect.NoError(t, o.annotate(o.author, lane, v1alpha1.AnnotationCancel, "enough"))
	o.until(lane, "the record", func() bool { return len(lane.Finalizers) == 0 })
	record := o.onlyRecord(lane)
	keys, err := certs.ReadKeys(ctx, o.admin, operatorNamespace)
	expect.NoError(t, err)
	owner := vault.Owner{Namespace: o.name, UID: string(record.Lane.NamespaceUID), Master: keys.Master}
	expect.NoError(t, vault.New(o.blobs, logr.Discard()).With(ctx, owner, func(w *vault.Workspace) error {
		return w.Remember(ctx, string(lane.UID), []memory.Record{{ID: "a", Text: "Prices are in cents"}})
	}))
	o.runDocumented(backup, "back-up")

	t.Cleanup(func() {
		_, err := o.kubectl("", "annotate", "namespace", operatorNamespace, retention.AnnotationSweep+"-")
		expect.NoError(t, err)
	})
	o.loseEverything(lane)
	o.runDocumented(backup, "restore")
	expect.Equal(t, "the record", o.onlyRecord(lane), record)
	records := protocol.AuditQuery{Namespace: o.name, Tenant: protocol.TenantCurrent, Lane: lane.Name}
	expect.Equal(t, "the records before the hand-over", o.ask(records), "[]\n")
	expect.Error(t, o.sweeper().pass(2), "paused")

	o.runDocumented(backup, "claim-former-workspace")
	o.runDocumented(backup, "sweep-after-restore")
	expect.NoError(t, o.sweeper().pass(3))
	o.until(lane, "a block", func() bool { return lane.Status.Phase == v1alpha1.PhaseBlocked })
	expect.Error(t, errors.New(lane.Status.WaitingFor), "the lane is a copy")
	expect.Equal(t, "runs", lane.Status.Sequence, 0)
	expect.Error(t, errors.New(o.ask(records)), record.ID())
	expect.Error(t, errors.New(o.ask(protocol.MemoryListing{Namespace: o.name})), "Prices are in cents")
}

// loseEverything leaves new keys, an empty store, and a new namespace of the same name.
func (o *operator) loseEverything(lane *v1alpha1.AgentLane) {
	t, ctx := o.t, o.t.Context()
	expect.NoError(t, errors.Join(o.admin.Delete(ctx, lane), o.admin.Delete(ctx, o.shop()), os.RemoveAll(filepath.Join(o.volume, "v1"))))
	_, err := o.kubectl("", "patch", "secret", certs.KeysSecret, "--namespace", operatorNamespace,
		"--patch", `{"stringData": {"master.key": "`+strings.Repeat("m", 32)+`", "signing.seed": "`+strings.Repeat("s", 32)+`"}}`)
	expect.NoError(t, err)
	o.replaceNamespace()
	expect.NoError(t, eventually(func() error {
		return o.admin.Create(ctx, sample[v1alpha1.BackpressureContract](o.workspace, "contract.yaml"), client.DryRunAll)
	}))
}

// replaceNamespace makes a new one of the same name. No controller ends a namespace here.
func (o *operator) replaceNamespace() {
	t, ctx := o.t, o.t.Context()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: o.name}}
	expect.NoError(t, errors.Join(o.admin.Delete(ctx, namespace), o.admin.Get(ctx, client.ObjectKeyFromObject(namespace), namespace)))
	namespace.Spec.Finalizers = nil
	expect.NoError(t, o.admin.SubResource("finalize").Update(ctx, namespace))
	expect.NoError(t, o.admin.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: o.name}}))
}
