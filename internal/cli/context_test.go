package cli

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const steering = "\x1b[2J\u009b\u202e"

// expectContext runs the command, and checks that its output has each of the parts and lacks those that start with "!".
func expectContext(t *testing.T, stdin, args string, parts ...string) {
	t.Helper()
	var out strings.Builder
	code := Run(t.Context(), strings.Fields("context "+args), genericiooptions.IOStreams{In: strings.NewReader(stdin), Out: &out, ErrOut: &out})
	got := fmt.Sprintf("%sexit %d", &out, code)
	for _, part := range append(parts, "!\x1b", "!\u009b", "!\u202e") {
		if part, lacks := strings.CutPrefix(part, "!"); strings.Contains(got, part) == lacks {
			t.Errorf("%s: has %q: got %t in\n%s", args, part, lacks, got)
		}
	}
}

func TestContextOfCheckout(t *testing.T) {
	enterCheckout(t, `printf 'Committed \033[2J map' >map.md; git add .; git commit -qm map; echo Edited >map.md`)
	const contract = "apiVersion: lanekeeper.dev/v1alpha1\nkind: BackpressureContract\nspec: {context: {systemMap: map.md}}"
	expectContext(t, "", "--dir src/auth", "unsigned", "src/legacy/login.js", "- style:", "!- recall:", "exit 0")
	expectContext(t, contract, "--dir . -f - --scope src/auth/**", "Committed", "src/auth/next.js", "!Edited", "!legacy", "exit 0")
	expectContext(t, "require: [{reviewer: security}]", "--dir . -f -", "security must sign off every change", "exit 0")
	expectContext(t, "", "--dir . -o yaml --brief Fix"+steering, "brief: \"Fix\\e[2J\\x9B\ufffd\"", "exit 0")
	expectContext(t, "", "--dir . -o json --brief Fix"+steering, `"brief": "Fix\u001b[2J\u009b\u202e"`, "exit 0")
	for args, want := range map[string]string{
		"": "name one lane", "--dir absent": "not a git checkout", "--dir . --scope [": "--scope", "--dir . -f -": "holds no BackpressureContract",
		"fix --dir .": "not both", "fix --scope a": "need --dir", "fix -o wide": "use json or yaml", "fix --attempt 0": "count from 1",
	} {
		expectContext(t, "", args, want, "exit 2")
	}
}

func TestContextOfLane(t *testing.T) {
	t.Setenv("KUBECONFIG", os.DevNull)
	public, private, keyErr := ed25519.GenerateKey(nil)
	der, derErr := x509.MarshalPKIXPublicKey(public)
	payload, jsonErr := json.Marshal(agentcontext.Bundle{
		Version: agentcontext.Version, Lane: agentcontext.Lane{Namespace: "demo", Name: "fix", UID: "1"}, Style: agentcontext.Style{Overridden: true},
		Prompt: "The prompt" + steering, Standing: "The titles", Notes: []string{"A note" + steering}, Tools: []agentcontext.Tool{agentcontext.StyleTool},
	})
	if err := errors.Join(keyErr, derErr, jsonErr); err != nil {
		t.Fatal(err)
	}
	// served is by the last segment of a request's path.
	served := map[string][]byte{path.Base(protocol.KeysPath): pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})}
	artifact := func(name string, content []byte) *v1alpha1.Artifact {
		served[name] = content
		return &v1alpha1.Artifact{Name: "1/" + name, Digest: digest.Of(content)}
	}
	seal := func(signed []byte) []byte {
		encode := base64.StdEncoding.EncodeToString
		signature := encode(ed25519.Sign(private, dsse.PAE(protocol.BundlePayloadType, signed)))
		return fmt.Appendf(nil, `{"payloadType": %q, "payload": %q, "signatures": [{"sig": %q}]}`, protocol.BundlePayloadType, encode(payload), signature)
	}
	good := artifact("good", seal(payload))
	for name, signed := range map[string]*v1alpha1.Artifact{"fix": good, "other": good, "altered": artifact("bad", seal(nil)), "early": nil} {
		lane := v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: name, UID: "1"}}
		lane.Status.Phase, lane.Status.Artifacts = v1alpha1.PhaseSucceeded, v1alpha1.ArtifactAccess{Namespace: "system"}
		lane.Status.Context = v1alpha1.ContextStatus{Bundle: signed, Retrieved: []string{"mem-a", "mem-b"}, Cited: []string{"mem-b"}}
		lane.Status.History = []v1alpha1.Run{
			{Step: v1alpha1.StepAgent, Attempt: 1, Prompt: artifact("first", []byte("First prompt\n"))},
			{Step: v1alpha1.StepAgent, Attempt: 2, Prompt: artifact("second", []byte("Second prompt\n"))},
		}
		if served[name], jsonErr = json.Marshal(lane); jsonErr != nil {
			t.Fatal(jsonErr)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(served[path.Base(r.URL.Path)])
	}))
	defer server.Close()

	for args, want := range map[string][]string{
		"fix": {good.Digest + ", signature verified", "Overridden:  Style", "mem-a, mem-b", "Cited:       mem-b",
			"  A note", "  The titles", "  The prompt", "style  Search", "exit 0"},
		"fix -o json":     {`"standing": "The titles"`, "exit 0"},
		"fix --attempt 1": {"First prompt\nexit 0"},
		"fix --attempt 3": {"attempts with a prompt: 1, 2", "exit 2"},
		"other":           {"signed for another lane", "!The prompt", "exit 2"},
		"altered":         {"does not verify", "!The prompt", "exit 2"},
		"early":           {"has no context bundle", "exit 2"},
	} {
		expectContext(t, "", args+" -n demo --server "+server.URL, want...)
	}
}
