package fuzz

import (
	"crypto/ed25519"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/ssh"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func FuzzPolicyFile(f *testing.F) {
	const head = "apiVersion: lanekeeper.dev/v1alpha1\nkind: BackpressureContract\nmetadata: {name: a}\n"
	seed(f, "forbid:\n- paths: [a]\n  dependencies: [left-pad]\nrequire:\n- {reviewer: b, on_paths: [c]}\n",
		head+"spec:\n  # Why.\n  policy: {forbid: [{paths: &p [a]}, {paths: *p}]}\n---\n"+head+"spec: {policySignature: old}\n")
	f.Fuzz(func(t *testing.T, file string) {
		contracts, err := contractfile.Contracts([]byte(file))
		if err != nil {
			return
		}
		var signatures []string
		for _, c := range contracts {
			c.Spec.PolicySignature = "signed"
			signatures = append(signatures, c.Spec.PolicySignature)
		}
		edited, err := contractfile.SetSignatures([]byte(file), signatures)
		if err != nil {
			return
		}
		signed, err := contractfile.Contracts(edited)
		expect.NoError(t, err)
		if diff := cmp.Diff(contracts, signed); diff != "" {
			t.Errorf("signing changed more than the signatures:\n%s", diff)
		}
	})
}

func FuzzSignature(f *testing.F) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	signer, err := ssh.NewSignerFromKey(private)
	expect.NoError(f, err)
	at := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	signed := v1alpha1.BackpressureContract{}
	signed.Name = "signed"
	genuine, err := signature.Sign(&signed, signer, at)
	expect.NoError(f, err)
	pem, err := dsse.EncodeKeys([]ed25519.PublicKey{private.Public().(ed25519.PublicKey)})
	expect.NoError(f, err)
	seed(f, genuine, string(pem), string(ssh.MarshalAuthorizedKey(signer.PublicKey())))
	f.Fuzz(func(t *testing.T, written string) {
		if key, err := signature.ParseKey(written); err == nil {
			if again, err := signature.ParseKey(string(ssh.MarshalAuthorizedKey(key))); err != nil || ssh.FingerprintSHA256(again) != ssh.FingerprintSHA256(key) {
				t.Errorf("the key %s is not read back: %v", key, err)
			}
		}
		_, _ = dsse.ParseKeys([]byte(written))

		c, other := signed, signed
		c.Spec.PolicySignature, other.Name = written, "other"
		sig, err := signature.SignatureOf(&c)
		covers := err == nil && sig.Covers(&c) == nil
		if written == genuine && !covers || covers && (!sig.At.Equal(at) || sig.Covers(&other) == nil) {
			t.Errorf("%q: covers is %t, but only what was signed may be covered", written, covers)
		}
	})
}
