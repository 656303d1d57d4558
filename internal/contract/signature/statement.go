// Package signature signs a contract's policy, and holds contracts against the
// owners' keys that a cluster administrator has pinned.
package signature

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest/frozen"
)

const version = "v1"

// ErrUnsigned is returned for a contract that carries no signature.
var ErrUnsigned = errors.New("the policy is not signed")

// statement is what an owner signs. It is built from the decoded contract, so no
// way of writing the YAML enters it.
type statement struct {
	Version      string        `json:"version"`
	SignedAt     string        `json:"signedAt"`
	Namespace    string        `json:"namespace"`
	Name         string        `json:"name"`
	Repositories []string      `json:"repositories"`
	Policy       frozen.Policy `json:"policy"`
}

// Statement returns the bytes that a signature made at that time covers.
func Statement(c *v1alpha1.BackpressureContract, at time.Time) ([]byte, error) {
	s := statement{Version: version, SignedAt: stamp(at), Namespace: c.Namespace, Name: c.Name, Repositories: []string{}, Policy: frozen.As[frozen.Policy](c.Spec.Policy)}
	for _, repo := range c.Spec.Repositories {
		s.Repositories = append(s.Repositories, repo.URL)
	}
	slices.Sort(s.Repositories)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(s)
	return out.Bytes(), err
}

// Sign returns the value of spec.policySignature.
func Sign(c *v1alpha1.BackpressureContract, signer ssh.Signer, at time.Time) (string, error) {
	if err := acceptable(signer.PublicKey()); err != nil {
		return "", err
	}
	message, err := Statement(c, at)
	if err != nil {
		return "", err
	}
	blob, err := signMessage(signer, message)
	if err != nil {
		return "", fmt.Errorf("signing: %w", err)
	}
	return strings.Join([]string{version, stamp(at), base64.StdEncoding.EncodeToString(blob)}, ";"), nil
}

// Signature is a contract's signature, read but not verified.
type Signature struct {
	At  time.Time
	Key ssh.PublicKey
	// Blob is in OpenSSH's SSHSIG format, without the armour.
	Blob []byte
}

// SignatureOf reads spec.policySignature.
func SignatureOf(c *v1alpha1.BackpressureContract) (Signature, error) {
	if c.Spec.PolicySignature == "" {
		return Signature{}, ErrUnsigned
	}
	parts := strings.Split(c.Spec.PolicySignature, ";")
	if len(parts) != 3 || parts[0] != version {
		return Signature{}, fmt.Errorf("the signature does not have the form %s;TIME;SSHSIG", version)
	}
	at, errTime := time.Parse(time.RFC3339, parts[1])
	blob, errBlob := base64.StdEncoding.DecodeString(parts[2])
	key, errKey := signerOf(blob)
	// Any other spelling of the time would be a part of the signature that nobody signed.
	if errTime != nil || errBlob != nil || errKey != nil || stamp(at) != parts[1] {
		return Signature{}, errors.New("the signature is damaged")
	}
	return Signature{At: at, Key: key, Blob: blob}, nil
}

// Covers says why the signature is not one of this contract. It does not ask whose key made it.
func (s Signature) Covers(c *v1alpha1.BackpressureContract) error {
	message, err := Statement(c, s.At)
	if err != nil {
		return err
	}
	if verifyMessage(s.Key, s.Blob, message) != nil {
		return errors.New("the signature does not match, so the policy, the repositories, the name or the namespace changed after signing")
	}
	return nil
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
