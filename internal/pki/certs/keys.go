package certs

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
)

// KeysSecret holds the installation's Keys, in the operator's namespace.
const KeysSecret = "lanekeeper-keys"

const (
	keyMaster  = "master.key"
	keySigning = "signing.seed"
	keyRetired = "retired.pem"
	// keyFormerly is followed by a restored namespace's UID, and holds the one that it had.
	keyFormerly = "formerly."
	keySize     = ed25519.SeedSize
)

// Keys are the installation's. An administrator may replace the signing key, and never the master.
type Keys struct {
	// Master is what each workspace's memory key is derived from.
	Master []byte
	// Signing signs context bundles and audit records.
	Signing ed25519.PrivateKey

	retired []byte
	// formerly is kept with the keys, because a namespace's tenant may be able to annotate it.
	formerly map[string]string
}

// Lineage returns a namespace's UID, and then those that it had before each restore.
func (k Keys) Lineage(uid string) []string {
	var uids []string
	for ; uid != "" && !slices.Contains(uids, uid); uid = k.formerly[uid] {
		uids = append(uids, uid)
	}
	return uids
}

// Public returns the keys that verify: the signing key's, and then those that it replaced.
func (k Keys) Public() ([]ed25519.PublicKey, error) {
	current := []ed25519.PublicKey{ed25519.PublicKey(k.Signing[ed25519.SeedSize:])}
	if len(k.retired) == 0 {
		return current, nil
	}
	retired, err := dsse.ParseKeys(k.retired)
	if err != nil {
		return nil, fmt.Errorf("reading %s in Secret %s: %w", keyRetired, KeysSecret, err)
	}
	return append(current, retired...), nil
}

// FillKeys makes the keys if the Secret is empty. It leaves even a damaged Secret
// alone, because new keys would lose what a backup could still bring back.
func FillKeys(ctx context.Context, c client.Client, namespace string) error {
	var secret corev1.Secret
	if err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: KeysSecret}, &secret); err != nil {
		return fmt.Errorf("reading Secret %s, which the installation creates: %w", KeysSecret, err)
	}
	if len(secret.Data) > 0 {
		return nil
	}
	random := make([]byte, 2*keySize)
	rand.Read(random)
	secret.Data = map[string][]byte{keyMaster: random[:keySize], keySigning: random[keySize:]}
	if err := c.Update(ctx, &secret); err != nil {
		return fmt.Errorf("writing Secret %s: %w", KeysSecret, err)
	}
	return nil
}

// ReadKeys fails until FillKeys has run.
func ReadKeys(ctx context.Context, reader client.Reader, namespace string) (Keys, error) {
	var secret corev1.Secret
	name := client.ObjectKey{Namespace: namespace, Name: KeysSecret}
	if err := reader.Get(ctx, name, &secret); err != nil {
		return Keys{}, fmt.Errorf("reading Secret %s: %w", name, err)
	}
	master, seed := secret.Data[keyMaster], secret.Data[keySigning]
	if len(master) != keySize || len(seed) != keySize {
		return Keys{}, fmt.Errorf("the Secret %s needs %s and %s, of %d bytes each: restore it from a backup, or empty it for the manager to fill",
			name, keyMaster, keySigning, keySize)
	}
	formerly := map[string]string{}
	for key, value := range secret.Data {
		uid, ok := strings.CutPrefix(key, keyFormerly)
		if !ok {
			continue
		}
		// It becomes a name in the store.
		if formerly[uid] = strings.TrimSpace(string(value)); len(validation.IsDNS1123Label(formerly[uid])) > 0 {
			return Keys{}, fmt.Errorf("%s in Secret %s must be a namespace's UID", key, name)
		}
	}
	return Keys{formerly: formerly, Master: master, Signing: ed25519.NewKeyFromSeed(seed), retired: secret.Data[keyRetired]}, nil
}
