package signature

import (
	"crypto/rand"
	"crypto/sha512"
	"errors"

	"golang.org/x/crypto/ssh"
)

// Purpose is what OpenSSH calls the signature's namespace. It keeps a key's
// signature of a commit or a file from passing for one of a policy.
const Purpose = "policy@lanekeeper.dev"

const hashName = "sha512"

var magic = [6]byte([]byte("SSHSIG"))

// envelope, like preimage, is laid out in OpenSSH's PROTOCOL.sshsig.
type envelope struct {
	Magic                   [6]byte
	Version                 uint32
	Key                     []byte
	Purpose, Reserved, Hash string
	Signature               []byte
}

func preimage(message []byte) []byte {
	sum := sha512.Sum512(message)
	return ssh.Marshal(struct {
		Magic                   [6]byte
		Purpose, Reserved, Hash string
		Sum                     []byte
	}{magic, Purpose, "", hashName, sum[:]})
}

func signMessage(signer ssh.Signer, message []byte) (blob []byte, err error) {
	var signature *ssh.Signature
	if chooser, ok := signer.(ssh.AlgorithmSigner); ok && signer.PublicKey().Type() == ssh.KeyAlgoRSA {
		signature, err = chooser.SignWithAlgorithm(rand.Reader, preimage(message), ssh.KeyAlgoRSASHA512) // the default is SHA-1
	} else {
		signature, err = signer.Sign(rand.Reader, preimage(message))
	}
	if err != nil {
		return nil, err
	}
	return ssh.Marshal(envelope{
		Magic: magic, Version: 1, Key: signer.PublicKey().Marshal(), Purpose: Purpose, Hash: hashName, Signature: ssh.Marshal(signature),
	}), nil
}

func signerOf(blob []byte) (ssh.PublicKey, error) {
	var e envelope
	if err := ssh.Unmarshal(blob, &e); err != nil {
		return nil, err
	}
	if e.Magic != magic || e.Version != 1 || e.Purpose != Purpose || e.Reserved != "" || e.Hash != hashName {
		return nil, errors.New("not a signature of a policy")
	}
	return ssh.ParsePublicKey(e.Key)
}

func verifyMessage(key ssh.PublicKey, blob, message []byte) error {
	var (
		e         envelope
		signature ssh.Signature
	)
	if err := ssh.Unmarshal(blob, &e); err != nil {
		return err
	}
	if err := ssh.Unmarshal(e.Signature, &signature); err != nil {
		return err
	}
	if signature.Format == ssh.KeyAlgoRSA {
		return errors.New("SHA-1 is not accepted")
	}
	return key.Verify(preimage(message), &signature)
}
