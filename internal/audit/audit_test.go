package audit

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	ssl "github.com/secure-systems-lab/go-securesystemslib/dsse"
	"github.com/secure-systems-lab/go-securesystemslib/signerverifier"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func keyPair(seed byte) ([]ed25519.PublicKey, ed25519.PrivateKey) {
	key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
	return []ed25519.PublicKey{ed25519.PublicKey(key[ed25519.SeedSize:])}, key
}

func published() Input {
	in := Input{Ending: EndingClosed, Time: noon, Ledger: decisions.Ledger{Version: decisions.Version}, Lane: &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "fix", UID: "abc"},
		Spec:       v1alpha1.LaneSpec{Brief: "Fix it."},
		Status: v1alpha1.LaneStatus{
			Phase: v1alpha1.PhaseSucceeded, BaseCommit: "b0", Tree: "7e", Commit: "c0", Contracts: []string{"demo/shop"},
			Requirements: []v1alpha1.Requirement{{Name: "test", State: v1alpha1.StatePassed, Evidence: "fix-2"}},
		},
	}}
	in.Contracts = []ContractVersion{{Namespace: "demo", Name: "shop"}}
	in.Evidence = []v1alpha1.Evidence{{ObjectMeta: metav1.ObjectMeta{Name: "fix-2"}, Spec: v1alpha1.EvidenceSpec{
		Lane: v1alpha1.LaneReference{UID: "abc"}, Producer: v1alpha1.Producer{Image: "node@sha256:1"}, Log: &v1alpha1.Artifact{Name: "2/test.log"},
	}}}
	return in
}

func TestCompose(t *testing.T) {
	commit, tree := Subject{"commit", Digests{GitCommit: "c0"}}, Subject{"tree", Digests{GitTree: "7e"}}
	lane := Subject{"lane", Digests{SHA256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}}                                                              // of "abc", from FIPS 180
	passed, merge := Subject{"passed", Digests{SHA256: "ed7e65ee82f90970d6957a70cb102b629a773c9069441774f70900e33c35b081"}}, Subject{"mergeCommit", Digests{GitCommit: "3e"}} // echo c0 | sha256sum
	for name, tt := range map[string]struct {
		change   func(*Input)
		subjects []Subject
		gaps     []string
	}{
		"published":        {func(*Input) {}, []Subject{commit, tree, passed, lane}, nil},
		"never had a base": {func(in *Input) { in.Lane.Status = v1alpha1.LaneStatus{} }, []Subject{lane}, nil},
		"merged":           {func(in *Input) { in.Lane.Status.PullRequest = &v1alpha1.PullRequest{MergeCommit: "3e"} }, []Subject{commit, merge, tree, passed, lane}, nil},
		"cancelled":        {func(in *Input) { in.Lane.Status.Phase = v1alpha1.PhaseCancelled }, []Subject{commit, tree, lane}, nil},
		"verify-only": {func(in *Input) {
			in.Lane.Spec, in.Lane.Status.Commit, in.Lane.Status.HeadCommit = v1alpha1.LaneSpec{Head: "topic"}, "", "c0"
		}, []Subject{commit, tree, passed, lane}, nil},
		"Evidence of another lane": {func(in *Input) { in.Evidence[0].Spec.Lane.UID = "other" }, []Subject{commit, tree, passed, lane},
			[]string{"Evidence fix-2, on which the requirement test rests, is missing"}},
		"no contract and no ledger": {func(in *Input) { in.Contracts, in.Ledger = nil, decisions.Ledger{} }, []Subject{commit, tree, passed, lane},
			[]string{"the ledger of decisions is missing", "the text of contract demo/shop, which applied, is missing"}},
	} {
		t.Run(name, func(t *testing.T) {
			in := published()
			tt.change(&in)
			s := Compose(in)
			if diff := cmp.Diff(tt.subjects, s.Subject) + cmp.Diff(tt.gaps, s.Predicate.Gaps); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestADigestIsListedAloneOnlyIfNoRunNamesIt(t *testing.T) {
	in := published()
	in.Images = []string{"node:24@sha256:1"}
	for image, want := range map[string][]string{"sha256:1": {"node:24@sha256:1"}, "sha256:2": {"node:24@sha256:1", "sha256:2"}} {
		in.Evidence[0].Spec.Producer.Image = image
		if diff := cmp.Diff(want, Compose(in).Predicate.Images); diff != "" {
			t.Error(diff)
		}
	}
}

func TestRecordHasLogsAndImagesButNotTheLanesKey(t *testing.T) {
	in := published()
	r := Compose(in).Predicate
	if diff := cmp.Diff([]string{"node@sha256:1"}, r.Images) + cmp.Diff([]v1alpha1.Artifact{{Name: "2/test.log"}}, r.Artifacts); diff != "" {
		t.Error(diff)
	}
}

func TestEveryChangedByteIsNoticed(t *testing.T) {
	keys, key := keyPair(1)
	sealed, err := Seal(Compose(published()), key)
	expect.NoError(t, err)
	_, _, err = Verify(sealed, keys)
	expect.NoError(t, err)
	for i := range sealed {
		altered := bytes.Clone(sealed)
		altered[i] ^= 1
		if _, _, err := Verify(altered, keys); err == nil {
			t.Errorf("byte %d, in %q, may change", i, sealed[max(i-12, 0):i+1])
		}
	}
}

func TestTheReferenceLibraryVerifiesARecord(t *testing.T) {
	keys, key := keyPair(1)
	sealed, err := Seal(Compose(published()), key)
	expect.NoError(t, err)
	encoded, err := dsse.EncodeKeys(keys)
	expect.NoError(t, err)
	loaded, err := signerverifier.LoadKey(encoded)
	expect.NoError(t, err)
	loaded.KeyID = "" // the library then derives it as DSSE does
	verifier, err := signerverifier.NewED25519SignerVerifierFromSSLibKey(loaded)
	expect.NoError(t, err)
	envelopes, err := ssl.NewEnvelopeVerifier(verifier)
	expect.NoError(t, err)
	var envelope ssl.Envelope
	expect.NoError(t, json.Unmarshal(sealed, &envelope))
	_, err = envelopes.Verify(t.Context(), &envelope)
	expect.NoError(t, err)
}

func TestVerifyRefuses(t *testing.T) {
	keys, key := keyPair(1)
	_, other := keyPair(2)
	payload, err := json.Marshal(Compose(published()))
	expect.NoError(t, err)
	sign := func(payloadType, payload string, key ed25519.PrivateKey) string {
		envelope, err := dsse.Sign(payloadType, []byte(payload), key)
		expect.NoError(t, err)
		data, err := json.Marshal(envelope)
		expect.NoError(t, err)
		return string(data)
	}
	bundle := sign(protocol.BundlePayloadType, string(payload), key)
	for name, tt := range map[string]struct{ envelope, want string }{
		"another key":                 {sign(PayloadType, string(payload), other), "signed with another key"},
		"what a prepare run can sign": {bundle, "not an in-toto statement"},
		"the same, relabelled":        {strings.Replace(bundle, protocol.BundlePayloadType, PayloadType, 1), "signature does not verify"},
		"a second payload":            {strings.Replace(sign(PayloadType, string(payload), key), `"payload":`, `"payload":"e30=","Payload":`, 1), "unknown field"},
		"a later version":             {sign(PayloadType, strings.Replace(string(payload), "audit/v2", "audit/v3", 1), key), "use the release that sealed it"},
	} {
		if _, _, err := Verify([]byte(tt.envelope), keys); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", name, err, tt.want)
		}
	}
}
