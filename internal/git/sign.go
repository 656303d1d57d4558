package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ErrSigningKey means that a key cannot sign.
var ErrSigningKey = errors.New("the signing key cannot be used")

// Signer is an SSH private key, and optionally whose it is. Forges show a
// signature as verified only if the key belongs to the committer's address.
type Signer struct{ Key, Name, Email string }

// SignedBy returns the same repository, in which Commit signs. The key goes into a file in scratch.
func (r *Repo) SignedBy(ctx context.Context, signer Signer, scratch string) (*Repo, error) {
	tidy := func(s string) string { return text.Trim(text.LF(s)) }
	key := filepath.Join(scratch, "signing-key")
	if err := os.WriteFile(key, []byte(tidy(signer.Key)+"\n"), 0o600); err != nil {
		return nil, err
	}
	// Git would have ssh-keygen ask for a passphrase.
	out, err := exec.CommandContext(ctx, "ssh-keygen", "-y", "-P", "", "-f", key).CombinedOutput()
	if _, refused := errors.AsType[*exec.ExitError](err); refused && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %s", ErrSigningKey, text.Line(strings.ReplaceAll(string(out), key, "ssh-privatekey"), 200))
	}
	if err != nil {
		return nil, err
	}
	signing := r.with(nil, []string{"gpg.format=ssh", "user.signingKey=" + key})
	signing.signer = &Signer{Name: cmp.Or(tidy(signer.Name), committerName), Email: cmp.Or(tidy(signer.Email), committerEmail)}
	return signing, nil
}
