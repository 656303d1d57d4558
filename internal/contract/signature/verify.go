package signature

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// maxSkew bounds how far ahead a signer's clock may be. A signature from the
// future would make every honest one after it look like a replay.
const maxSkew = 10 * time.Minute

// Verify returns the owner who signed a contract's policy, or why it is refused.
// Where nothing is pinned it returns neither.
func (p Pins) Verify(c *v1alpha1.BackpressureContract) (*Key, error) {
	pin, pinned := p[c.Namespace]
	if !pinned {
		return nil, nil
	}
	if pin.Fault != nil {
		return nil, unreadable(c.Namespace, pin.Fault)
	}
	owner, err := pin.verify(c)
	if err != nil {
		return nil, fmt.Errorf("%w: an owner whose key is pinned for %s must sign it with `kubectl lane sign`", err, c.Namespace)
	}
	return owner, nil
}

func (p Pin) verify(c *v1alpha1.BackpressureContract) (*Key, error) {
	signature, err := SignatureOf(c)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(p.Keys, func(k Key) bool { return bytes.Equal(k.Marshal(), signature.Key.Marshal()) })
	switch {
	case i < 0:
		return nil, fmt.Errorf("the policy is signed with the key %s, which is not pinned", ssh.FingerprintSHA256(signature.Key))
	case signature.At.Before(p.NotBefore):
		return nil, fmt.Errorf("the policy was signed at %s, and signatures from before %s are void", stamp(signature.At), stamp(p.NotBefore))
	}
	return &p.Keys[i], signature.Covers(c)
}

// Admit says why a contract may not be stored in place of old, which is nil on creation.
func (p Pins) Admit(old, c *v1alpha1.BackpressureContract, now time.Time) error {
	if owner, err := p.Verify(c); err != nil || owner == nil {
		return err
	}
	at := signedAt(c)
	if at.After(now.Add(maxSkew)) {
		return fmt.Errorf("the signature is dated %s, in the future: correct the signer's clock and sign again", stamp(at))
	}
	if old == nil {
		return nil
	}
	// Anyone can have written the time in a signature that does not verify.
	if _, err := p.Verify(old); err == nil && at.Before(signedAt(old)) {
		return fmt.Errorf("the signature of %s is older than the stored one, of %s: to go back to that policy, sign it again", stamp(at), stamp(signedAt(old)))
	}
	return nil
}

// Govern says why no lane may run under the contracts that apply to it. all
// holds every contract of the pinned namespaces.
func (p Pins) Govern(applied []*v1alpha1.BackpressureContract, all []v1alpha1.BackpressureContract) error {
	needed := slices.Clone(applied)
	for _, namespace := range slices.Sorted(maps.Keys(p)) {
		pin := p[namespace]
		if pin.Fault != nil {
			return unreadable(namespace, pin.Fault)
		}
		for _, name := range pin.Required {
			i := slices.IndexFunc(all, func(c v1alpha1.BackpressureContract) bool { return c.Namespace == namespace && c.Name == name })
			if i < 0 {
				return fmt.Errorf("contract %s/%s is missing, and the cluster's administrator requires it: restore it", namespace, name)
			}
			// It must be signed even if it does not apply, or one that lists some other repository could stand in for it.
			needed = append(needed, &all[i])
		}
	}
	for _, c := range needed {
		if _, err := p.Verify(c); err != nil {
			return fmt.Errorf("contract %s/%s: %w", c.Namespace, c.Name, err)
		}
	}
	return nil
}

// signedAt is for a contract that has been verified.
func signedAt(c *v1alpha1.BackpressureContract) time.Time {
	signature, _ := SignatureOf(c)
	return signature.At
}

func unreadable(namespace string, fault error) error {
	return fmt.Errorf("the keys pinned for %s cannot be read, and a cluster administrator must correct the ConfigMap %s: %w", namespace, ConfigMap, fault)
}
