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
)

func TestMemory(t *testing.T) {
	c, ctx := startLaneCluster(t), t.Context()
	c.must(c.admin.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: certs.KeysSecret}}))
	c.must(certs.FillKeys(ctx, c.admin, "default"))
	keys, err := certs.ReadKeys(ctx, c.admin, "default")
	c.must(err)
	var demo corev1.Namespace
	c.must(c.admin.Get(ctx, client.ObjectKey{Name: "demo"}, &demo))
	c.must(vault.New(c.blobs, logr.Discard()).With(ctx, vault.Owner{Namespace: "demo", UID: string(demo.UID), Master: keys.Master}, func(w *vault.Workspace) error {
		return w.Remember(ctx, "uid", []memory.Record{{
			ID: "mem-0123456789", Kind: memory.Rejected, Text: "No globals.\x1b[2J\nTask: Cache.", Lane: "cache",
			Paths: []string{"src/a.go"}, Closed: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC),
		}})
	}))
	expect := func(args string, wantCode int, want string) {
		t.Helper()
		if code, stdout, stderr := c.kubectlLane("memory " + args); code != wantCode || !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s: want %d and %q, got %d and %q", args, wantCode, want, code, stdout+stderr)
		}
	}

	expect("list", exitFailure, "has no contract")
	rules := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "rules"}}
	c.must(json.Unmarshal([]byte(`{"policy": {"forbid": [{"paths": ["legacy/**"], "reason": "Frozen."}]}}`), &rules.Spec))
	c.must(c.admin.Create(ctx, rules))
	expect("list", exitFailure, "whether the operator is running")
	rules.Status.Memory = v1alpha1.MemoryAccess{Namespace: "lanekeeper-system"}
	c.must(c.admin.Status().Update(ctx, rules))

	expect("list", 0, "mem-0123456789  rejected  2026-06-01  cache\n    No globals.\uFFFD[2J\n    Task: Cache.\n    Paths: src/a.go\n")
	expect("list -o wide", exitFailure, "use json or yaml")
	expect("list -o yaml --contract rules", 0, "id: mem-0123456789")
	expect("forget mem-0123456789 mem-typo", exitFailure, `no memory "mem-typo"`)
	expect("list -o json --contract rules", 0, `"id": "mem-0123456789"`)
	expect("forget mem-0123456789", 0, "mem-0123456789 forgotten\n")
	expect("list", 0, "remembers nothing")
	expect("list -o json", 0, "[]\n")
	c.must(c.admin.Get(ctx, client.ObjectKeyFromObject(rules), rules))
	if len(rules.Annotations) > 0 {
		t.Errorf("annotations were left: %v", rules.Annotations)
	}
}
