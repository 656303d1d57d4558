package signature

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const minRSABits = 2048

// Lines returns the lines of a key file or of pins, whatever editor saved them.
func Lines(data []byte) []string {
	lines := strings.Split(text.LF(text.Valid(text.Decode(data))), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines
}

// Key is an owner's public key.
type Key struct {
	ssh.PublicKey
	Comment string
}

func (k Key) String() string {
	return strings.TrimSpace(k.Comment + " " + ssh.FingerprintSHA256(k.PublicKey))
}

// ParseKey reads one public key, as a line of a .pub file or as a PEM block.
// Its errors never repeat the text, which may be a private key.
func ParseKey(written string) (Key, error) {
	if strings.HasPrefix(written, pemBegin) {
		key, err := parsePEMKey(written)
		if err != nil {
			return Key{}, err
		}
		return Key{PublicKey: key}, acceptable(key)
	}
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(written))
	switch {
	case err != nil:
		return Key{}, errors.New("not a public key; write it on one line, as in its .pub file")
	case len(options) > 0:
		return Key{}, errors.New("options and principals before a key have no effect here; remove them")
	}
	return Key{key, comment}, acceptable(key)
}

func parsePEMKey(written string) (_ ssh.PublicKey, err error) {
	var key any
	switch block, _ := pem.Decode([]byte(written)); {
	case block == nil:
		err = errors.New("the PEM block is damaged or has no END line")
	case block.Type == "RSA PUBLIC KEY":
		key, err = x509.ParsePKCS1PublicKey(block.Bytes)
	case block.Type == "PUBLIC KEY":
		key, err = x509.ParsePKIXPublicKey(block.Bytes)
	default:
		err = fmt.Errorf("the PEM block is a %.40s, and must be a PUBLIC KEY", block.Type)
	}
	if err != nil {
		return nil, err
	}
	return ssh.NewPublicKey(key)
}

func acceptable(key ssh.PublicKey) error {
	switch key.Type() {
	case ssh.KeyAlgoED25519, ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521, ssh.KeyAlgoSKED25519, ssh.KeyAlgoSKECDSA256:
		return nil
	case ssh.KeyAlgoRSA:
		// An agent's key is only its bytes until it is parsed.
		parsed, err := ssh.ParsePublicKey(key.Marshal())
		if err != nil {
			return err
		}
		if bits := parsed.(ssh.CryptoPublicKey).CryptoPublicKey().(*rsa.PublicKey).N.BitLen(); bits < minRSABits {
			return fmt.Errorf("the RSA key has %d bits, and needs at least %d", bits, minRSABits)
		}
		return nil
	}
	return fmt.Errorf("a key of type %s is not accepted; use a plain Ed25519, ECDSA or RSA key", key.Type())
}
