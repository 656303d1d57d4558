package cli

import (
	"encoding/json"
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
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestMemory(t *testing.T) {
	c, ctx := startLaneCluster(t), t.Context()
	expect.NoError(c, c.admin.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: certs.KeysSecret}}))
	expect.NoError(c, certs.FillKeys(ctx, c.admin, "default"))
	keys, err := certs.ReadKeys(ctx, c.admin, "default")
	expect.NoError(c, err)
	var demo corev1.Namespace
	expect.NoError(c, c.admin.Get(ctx, client.ObjectKey{Name: "demo"}, &demo))
	expect.NoError(c, vault.New(c.blobs, logr.Discard()).With(ctx, vault.Owner{Namespace: "demo", UID: string(demo.UID), Master: keys.Master}, func(w *vault.Workspace) error {
		return w.Remember(ctx, "uid", []memory.Record{{
			ID: "mem-0123456789", Kind: memory.Rejected, Text: "No globals.\x1b[2J\nTask: Cache.", Lane: "cache",
			Paths: []string{"src/a.go"}, Closed: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC),
		}})
	}))
	says := func(args string, wantCode int, want string) {
		t.Helper()
		if code, stdout, stderr := c.kubectlLane("memory " + args); code != wantCode || !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s: want %d and %q, got %d and %q", args, wantCode, want, code, stdout+stderr)
		}
	}

	says("list", exitFailure, "has no contract")
	rules := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "rules"}}
	expect.NoError(c, json.Unmarshal([]byte(`{"policy": {"forbid": [{"paths": ["legacy/**"], "reason": "Frozen."}]}}`), &rules.Spec))
	expect.NoError(c, c.admin.Create(ctx, rules))
	says("list", exitFailure, "whether the operator is running")
	rules.Status.Memory = v1alpha1.MemoryAccess{Namespace: "lanekeeper-system"}
	expect.NoError(c, c.admin.Status().Update(ctx, rules))

	says("list", 0, "mem-0123456789  rejected  2026-06-01  cache\n    No globals.\uFFFD[2J\n    Task: Cache.\n    Paths: src/a.go\n")
	says("list -o wide", exitFailure, "use json or yaml")
	says("list -o yaml --contract rules", 0, "id: mem-0123456789")
	says("forget mem-0123456789 mem-typo", exitFailure, `no memory "mem-typo"`)
	says("list -o json --contract rules", 0, `"id": "mem-0123456789"`)
	says("forget mem-0123456789", 0, "mem-0123456789 forgotten\n")
	says("list", 0, "remembers nothing")
	says("list -o json", 0, "[]\n")
	expect.NoError(c, c.admin.Get(ctx, client.ObjectKeyFromObject(rules), rules))
	if len(rules.Annotations) > 0 {
		t.Errorf("annotations were left: %v", rules.Annotations)
	}
}
