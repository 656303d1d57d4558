package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/archive"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAuditQueries(t *testing.T) {
	c, blobs, ctx := startCluster(t, DefaultLimits), openStore(t), t.Context()
	handler := Gateway{Cluster: c.admin, Blobs: blobs, Namespace: "default", Log: logr.Discard()}.Handler()
	expect.NoError(t, c.admin.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: certs.KeysSecret}}))
	expect.NoError(t, certs.FillKeys(ctx, c.admin, "default"))
	keys, err := certs.ReadKeys(ctx, c.admin, "default")
	expect.NoError(t, err)
	var ns corev1.Namespace
	expect.NoError(t, c.admin.Get(ctx, client.ObjectKey{Name: "default"}, &ns))

	commit := strings.Repeat("c", 40)
	seal := func(namespace string, tenant types.UID, day int) string {
		lane := &v1alpha1.AgentLane{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "fix", UID: types.UID(fmt.Sprint("lane-", day)), CreationTimestamp: metav1.Date(2026, 1, day, 0, 0, 0, 0, time.UTC)},
			Spec:       v1alpha1.LaneSpec{Brief: "Fix it."},
			Status:     v1alpha1.LaneStatus{Commit: commit, Diff: &v1alpha1.Artifact{Name: "1/cited"}},
		}
		for _, name := range []string{"1/cited", "1/uncited"} {
			expect.NoError(t, blobs.Put(ctx, store.ArtifactKey(namespace, string(lane.UID), name), strings.NewReader(name), digest.Of([]byte(name)), 99))
		}
		statement := audit.Compose(audit.Input{Lane: lane, NamespaceUID: tenant})
		envelope, err := audit.Seal(statement, keys.Signing)
		expect.NoError(t, err)
		expect.NoError(t, archive.Archive{Blobs: blobs}.Put(ctx, &statement.Predicate, envelope))
		return statement.Predicate.ID()
	}
	former, older, newer, orphan := seal("default", "earlier", 1), seal("default", ns.UID, 2), seal("default", ns.UID, 3), seal("gone", "earlier", 4)

	get := func(path string) (int, string) {
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodGet, path, nil))
		var found []audit.Reference
		if json.Unmarshal(w.Body.Bytes(), &found) != nil {
			return w.Code, w.Body.String()
		}
		var ids []string
		for _, ref := range found {
			ids = append(ids, ref.ID)
		}
		return w.Code, strings.Join(ids, " ")
	}
	for _, tt := range []struct {
		query string
		code  int
		want  string
	}{
		{"default/current/lanes/fix", http.StatusOK, newer + " " + older},
		{"default/current/lanes/fi", http.StatusOK, ""},
		{"default/current/commits/" + commit, http.StatusOK, newer + " " + older},
		{"default/all/lanes/fix", http.StatusOK, newer + " " + older + " " + former},
		{"gone/current/lanes/fix", http.StatusOK, ""},
		{"gone/all/commits/" + commit, http.StatusOK, orphan},
		{"default/current/lanes/fix/" + former, http.StatusNotFound, ""},
		{"default/current/lanes/fix/" + older + "/1/cited", http.StatusOK, "1/cited"},
		{"default/current/lanes/fix/" + older + "/1/uncited", http.StatusNotFound, ""},
	} {
		query, err := protocol.ParseQuery(protocol.AuditPath + tt.query)
		expect.NoError(t, err)
		authorisedIn := map[string]types.UID{"default": ns.UID}[query.(protocol.AuditQuery).Namespace]
		if code, got := get(c.ticket(http.MethodGet, query.Path(), authorisedIn)); code != tt.code || code == http.StatusOK && got != tt.want {
			t.Errorf("%s: got %d %q, want %d %q", tt.query, code, got, tt.code, tt.want)
		}
		if code, got := get(query.Path()); code != http.StatusUnauthorized {
			t.Errorf("%s with no ticket: got %d %q", tt.query, code, got)
		}
	}
}
