package integration

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestAnAttestationIsRedactedBeforeItIsStored(t *testing.T) {
	const token = "ghp_" + "x7Kq2mVb9RtL4wZc8NfH3jYd6PsA1eGu5oXi"
	w := newWorkspace(t)
	// The second pattern matches the mark, so redacting twice would differ from redacting once.
	expect.NoError(t, w.patch(w.owner, w.shop(), `spec: {scan: {terms: [Initech], patterns: [{name: ticket, regex: 'INT-\d{4}'}, {name: mark, regex: redacted}]}}`))
	stored := func(name string) v1alpha1.EvidenceSpec {
		t.Helper()
		var e v1alpha1.Evidence
		expect.NoError(t, w.admin.Get(t.Context(), client.ObjectKey{Namespace: w.name, Name: name}, &e))
		whole, err := json.Marshal(e)
		expect.NoError(t, err)
		for _, secret := range []string{token[:10], token[20:], "Initech", "INT-1234"} {
			if strings.Contains(string(whole), secret) {
				t.Errorf("%s is stored in %s", secret, whole)
			}
		}
		return e.Spec
	}
	apply := func(summary, fingerprint string) v1alpha1.EvidenceSpec {
		t.Helper()
		lane, reserved := w.asking(v1alpha1.PhaseVerifying, v1alpha1.StateRunning)
		claim := newClaim(lane)
		claim.APIVersion, claim.Kind, claim.GenerateName, claim.Name = v1alpha1.GroupVersion.String(), "Evidence", "", reserved
		claim.Spec.Summary, claim.Spec.Fingerprint = summary, fingerprint
		manifest, err := json.Marshal(claim)
		expect.NoError(t, err)
		_, err = w.kubectl(string(manifest), "apply", "--as=root", "-f", "-")
		expect.NoError(t, err)
		return stored(reserved)
	}

	first := apply("INT-1234: Initech got 401 for "+token[:14]+"\x1b[0m"+token[14:]+"\r\nat login", token)
	if want := "[redacted]: [redacted] got 401 for [redacted]\nat login"; first.Summary != want {
		t.Errorf("got the summary %q, want %q", first.Summary, want)
	}
	if same, other := apply("", token), apply("", "Initech"); same.Fingerprint != first.Fingerprint || other.Fingerprint == first.Fingerprint {
		t.Errorf("the fingerprint %s became %s, and another %s", first.Fingerprint, same.Fingerprint, other.Fingerprint)
	}

	lane, reserved := w.asking(v1alpha1.PhaseVerifying, v1alpha1.StateRunning)
	var out strings.Builder
	acrossTheCut := strings.Repeat(".", protocol.MaxSummarySize-25) + " " + token + " and more after it"
	if cli.Run(t.Context(), []string{
		"attest", lane.Name, "staging", "--revision", revision, "--result", "failed", "--summary", acrossTheCut,
		"-n", w.name, "--as", w.ci.name, "--kubeconfig", filepath.Join(w.dir, "kubeconfig"),
	}, genericiooptions.IOStreams{Out: &out, ErrOut: &out}) != 0 {
		t.Fatal(out.String())
	}
	stored(reserved)

	lane, reserved = w.asking(v1alpha1.PhaseVerifying, v1alpha1.StateRunning)
	expect.NoError(t, w.owner.Delete(t.Context(), w.shop()))
	claim := newClaim(lane)
	claim.Spec.Summary = "Initech"
	expect.NoError(t, w.ci.Create(t.Context(), claim))
	if got := stored(reserved).Summary; !strings.Contains(got, "withheld") {
		t.Errorf("without a contract, got the summary %q", got)
	}
}
