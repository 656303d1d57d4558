package gateway

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/memory"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/gateway/store"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func refusedWith(t *testing.T, want int, err error) {
	t.Helper()
	if status, ok := errors.AsType[*gatewayclient.StatusError](err); !ok || status.Code != want {
		t.Errorf("want status %d, got %v", want, err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestMemoryReadsOnlyTheDiffAndTheReviews(t *testing.T) {
	var api service
	api.Blobs = openStore(t)
	stored := func(name, content string) *v1alpha1.Artifact {
		expect.NoError(t, api.Blobs.Keep(t.Context(), store.ArtifactKey("demo", "uid", name), []byte(content)))
		return &v1alpha1.Artifact{Name: name, Digest: digest.Of([]byte(content))}
	}
	review, log := stored("7/review-1.md", "No globals."), stored("3/held-out.log", "want 42")
	log.Digest = review.Digest
	ledger := decisions.Ledger{Entries: []decisions.Entry{{}}}
	for _, text := range []*v1alpha1.Artifact{review, log, nil, {Name: "8/lost.md"}, {Name: "../other/1/diff"}} {
		ledger.Entries = append(ledger.Entries, decisions.Entry{Forge: &decisions.Origin{Text: text}})
	}
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", UID: "uid"}}
	lane.Status.Diff = stored("1/diff", "diff --git a/a b/a\n@@ -0,0 +1 @@\n+one\n")
	for why, files := range map[string][]memory.File{reason.Merged: {{Path: "a", Lines: []string{"+one"}}}, reason.MergedUnverified: nil} {
		lane.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Reason: why}}
		got, err := api.sources(t.Context(), lane, ledger)
		expect.NoError(t, err)
		expect.Equal(t, why, got, memory.Sources{Changed: []string{"a"}, Files: files, Reviews: map[v1alpha1.Artifact]string{*review: "No globals."}})
	}
}

func TestMemory(t *testing.T) {
	const repository = "https://git.example.com/acme/shop.git"
	c, blobs, ctx := startCluster(t, DefaultLimits), openStore(t), t.Context()
	c.gateway = httptest.NewTLSServer(Gateway{Cluster: c.admin, Blobs: blobs, Namespace: "default", Log: logr.Discard()}.Handler())
	t.Cleanup(c.gateway.Close)
	expect.NoError(t, c.admin.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: certs.KeysSecret}}))

	closed := c.lane(t, "demo", "closed", repository)
	reader := c.ticketed(t, closed)
	anyone := c.client("demo", "closed", nil)
	refusedWith(t, http.StatusServiceUnavailable, errorOf(anyone.PublicKeys(ctx)))
	expect.NoError(t, certs.FillKeys(ctx, c.admin, "default"))
	public, err := anyone.PublicKeys(ctx)
	expect.NoError(t, err)
	expect.NoError(t, certs.FillKeys(ctx, c.admin, "default")) // if this changed the keys, no signature would verify

	notes := decisions.Ledger{Version: decisions.Version, Entries: []decisions.Entry{{Kind: decisions.Reject, Note: "No globals in Bluebird."}}}
	closed.Annotations = map[string]string{v1alpha1.AnnotationLedger: notes.String()}
	expect.NoError(t, c.admin.Update(ctx, closed))
	refusedWith(t, http.StatusConflict, reader.Remember(ctx)) // it is still open
	const patch = "diff --git a/src/cart.go b/src/cart.go\n"
	sum := digest.Of([]byte(patch))
	expect.NoError(t, blobs.Put(ctx, store.ArtifactKey("demo", string(closed.UID), "1/diff"), strings.NewReader(patch), sum, 100))
	closed.Status.Phase, closed.Status.Diff = v1alpha1.PhaseCancelled, &v1alpha1.Artifact{Name: "1/diff", Digest: sum}
	expect.NoError(t, c.admin.Status().Update(ctx, closed))
	refusedWith(t, http.StatusConflict, reader.Remember(ctx)) // no contract says what to redact

	shop := &v1alpha1.BackpressureContract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "shop"}}
	expect.NoError(t, json.Unmarshal([]byte(`{"repositories": [{"url": "`+repository+`"}], "image": "node", "scan": {"terms": ["bluebird"]},
		"checks": [{"name": "test", "command": ["true"]}], "agents": [{"name": "a", "harness": "Custom", "command": ["true"]}]}`), &shop.Spec))
	expect.NoError(t, c.admin.Create(ctx, shop))
	refusedWith(t, http.StatusUnauthorized, anyone.Remember(ctx))
	expect.NoError(t, reader.Remember(ctx))
	expect.NoError(t, reader.Remember(ctx))

	later := c.lane(t, "demo", "later", repository)
	prepare, _ := c.run(t, later, v1alpha1.StepPrepare)
	query := protocol.MemoryQuery{Days: 90, Paths: []string{"src/**"}}
	found, err := prepare.Recall(ctx, query)
	expect.NoError(t, err)
	if len(found) != 1 || found[0].Text != "No globals in [redacted].\nTask: Fix it." || found[0].Lane != "closed" {
		t.Fatalf("recalled %+v", found)
	}
	counts := func(t *testing.T, want int) func([]protocol.Recollection, error) {
		return func(got []protocol.Recollection, err error) {
			t.Helper()
			if len(got) != want || err != nil {
				t.Errorf("want %d memories, got %+v, %v", want, got, err)
			}
		}
	}

	t.Run("another workspace", func(t *testing.T) {
		stranger, _ := c.run(t, c.lane(t, "other", "later", repository), v1alpha1.StepPrepare)
		counts(t, 0)(stranger.Recall(ctx, query))
		stranger.Lane.Namespace = "demo"
		refusedWith(t, http.StatusForbidden, errorOf(stranger.Recall(ctx, query)))
		refusedWith(t, http.StatusConflict, errorOf(reader.Memories(ctx, protocol.MemoryListing{Namespace: "other"})))
	})
	t.Run("vectors", func(t *testing.T) {
		counts(t, 1)(prepare.Unembedded(ctx, "m", 10))
		refusedWith(t, http.StatusBadRequest, prepare.PutVectors(ctx, "m", map[string][]float32{found[0].ID: {0, 0}}))
		expect.NoError(t, prepare.PutVectors(ctx, "m", map[string][]float32{found[0].ID: {1, 2}}))
		counts(t, 0)(prepare.Unembedded(ctx, "m", 10))
		counts(t, 1)(prepare.Recall(ctx, protocol.MemoryQuery{Days: 1, Model: "m", Vector: []float32{2, 4}}))
	})
	own := fmt.Sprintf(`"lane":{"namespace":"demo","name":"later","uid":%q}`, later.UID)
	payload := []byte("{" + own + "}")
	t.Run("signing", func(t *testing.T) {
		data, err := prepare.Sign(ctx, payload)
		expect.NoError(t, err)
		var envelope dsse.Envelope
		expect.NoError(t, json.Unmarshal(data, &envelope))
		signed, err := envelope.DecodeB64Payload()
		expect.NoError(t, err)
		signature, err := base64.StdEncoding.DecodeString(envelope.Signatures[0].Sig)
		expect.NoError(t, err)
		if !bytes.Equal(signed, payload) || !ed25519.Verify(public[0], dsse.PAE(protocol.BundlePayloadType, payload), signature) {
			t.Errorf("the envelope does not verify: %s", data)
		}
		for _, bad := range []string{"", "{}", `{"lane":{"namespace":"demo","name":"later","uid":"x"}}`, `{"lane":{"name":"closed"},` + own + "}", "{" + own + `,"Lane":{}}`} {
			refusedWith(t, http.StatusForbidden, errorOf(prepare.Sign(ctx, []byte(bad))))
		}
		refusedWith(t, http.StatusRequestEntityTooLarge, errorOf(prepare.Sign(ctx, make([]byte, protocol.MaxSignedSize+1))))
	})
	agent, _ := c.run(t, later, v1alpha1.StepAgent)
	listing := protocol.MemoryListing{Namespace: "demo", Contract: "shop"}
	t.Run("who may call", func(t *testing.T) {
		counts(t, 1)(agent.Recall(ctx, query))
		for _, err := range []error{
			errorOf(prepare.Recall(ctx, query)),
			errorOf(agent.Sign(ctx, payload)), errorOf(agent.Unembedded(ctx, "m", 1)), agent.PutVectors(ctx, "m", nil),
		} {
			refusedWith(t, http.StatusForbidden, err)
		}
		refusedWith(t, http.StatusUnauthorized, agent.Remember(ctx))
		refusedWith(t, http.StatusUnauthorized, errorOf(agent.Memories(ctx, listing)))
		// No ticket opens what is for pods.
		refusedWith(t, http.StatusNotFound, errorOf(reader.Recall(ctx, query)))
		refusedWith(t, http.StatusNotFound, errorOf(c.ticketed(t, later).Sign(ctx, payload)))
	})
	t.Run("forgetting", func(t *testing.T) {
		counts(t, 1)(reader.Memories(ctx, listing))
		shop.Annotations = map[string]string{v1alpha1.AnnotationForgetPrefix + found[0].ID: ""}
		expect.NoError(t, c.admin.Update(ctx, shop))
		counts(t, 0)(agent.Recall(ctx, query))
		shop.Annotations = nil
		expect.NoError(t, c.admin.Update(ctx, shop))
		expect.NoError(t, reader.Remember(ctx))
		counts(t, 0)(reader.Memories(ctx, listing))
	})
	t.Run("merged code reaches agents, and not whoever may list", func(t *testing.T) {
		const patch = "diff --git a/src/cart.go b/src/cart.go\n@@ -0,0 +1 @@\n+func Total() {}\n"
		merged := c.lane(t, "demo", "merged", repository)
		merged.Annotations = map[string]string{v1alpha1.AnnotationLedger: decisions.Ledger{Version: decisions.Version}.String()}
		expect.NoError(t, c.admin.Update(ctx, merged))
		expect.NoError(t, blobs.Keep(ctx, store.ArtifactKey("demo", string(merged.UID), "1/diff"), []byte(patch)))
		merged.Status.Phase, merged.Status.Diff = v1alpha1.PhaseSucceeded, &v1alpha1.Artifact{Name: "1/diff", Digest: digest.Of([]byte(patch))}
		merged.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionSucceeded, Status: "True", Reason: reason.Merged, LastTransitionTime: metav1.Now()}}
		expect.NoError(t, c.admin.Status().Update(ctx, merged))
		expect.NoError(t, c.ticketed(t, merged).Remember(ctx))
		recalled, err := agent.Recall(ctx, query)
		listed, errList := reader.Memories(ctx, listing)
		if len(recalled) != 1 || len(listed) != 1 {
			t.Fatal(recalled, err, listed, errList)
		}
		expect.Equal(t, "texts", []string{listed[0].Text, recalled[0].Text}, []string{"Fix it.\nNames: Total", "Fix it.\nNames: Total\nExcerpt:\nsrc/cart.go:\n+func Total() {}"})
	})
}
