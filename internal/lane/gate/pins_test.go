package gate_test

import (
	"crypto/ed25519"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
)

func TestPinnedKeys(t *testing.T) {
	owner, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	pin := func(w *world, required ...string) *world {
		w.pins = signature.Pins{"demo": {Keys: []signature.Key{{PublicKey: owner.PublicKey()}}, Required: required}}
		return w.settle()
	}
	sign := func(w *world) *world {
		sig, err := signature.Sign(&w.contracts[0], owner, w.now)
		w.must(err)
		return w.edit(func(s *v1alpha1.ContractSpec) { s.PolicySignature = sig })
	}
	t.Run("a running lane stops until its contract is signed", func(t *testing.T) {
		w := pin(acting(t)).want(v1alpha1.PhaseBlocked, "PolicyNotSigned", "demo/shop", "not signed")
		w.wantNoPod()
		sign(w).running(v1alpha1.StepAgent)
	})
	t.Run("an altered policy stops it", func(t *testing.T) {
		pin(sign(reviewing(t))).edit(func(s *v1alpha1.ContractSpec) { s.Policy.Require = nil }).
			want(v1alpha1.PhaseBlocked, "PolicyNotSigned", "does not match")
	})
	t.Run("a required contract must exist", func(t *testing.T) {
		pin(sign(acting(t)), "baseline").want(v1alpha1.PhaseBlocked, "PolicyNotSigned", "demo/baseline is missing")
	})
	t.Run("signing costs no verification", func(t *testing.T) {
		sign(pin(reviewing(t))).wantRuns("policy", 1).signOff("security").running(v1alpha1.StepPublish)
	})
}
