package offline

import (
	"bytes"
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
)

const maxKeyFileSize = 64 << 10

// openSigner takes a key as ssh-keygen does: a public one stands for its private
// half in ssh-agent, and a locked one is looked for there before anyone is asked.
func openSigner(ctx context.Context, name string, streams genericiooptions.IOStreams) (signer ssh.Signer, release func(), err error) {
	written, err := readKeyFile(name)
	if err != nil {
		return nil, nil, err
	}
	block, rest := pem.Decode([]byte(written))
	if block != nil && block.Type == "EC PARAMETERS" { // openssl ecparam writes them before the key
		block, _ = pem.Decode(rest)
	}
	switch {
	case written == "":
		return nil, nil, errors.New("the file is empty")
	case block == nil || !strings.HasSuffix(block.Type, "PRIVATE KEY"):
		key, err := signature.ParseKey(written)
		if err != nil {
			return nil, nil, fmt.Errorf("not an OpenSSH or PEM private key, and as a public one: %w", err)
		}
		return agentSigner(ctx, key.PublicKey)
	case block.Type == "ENCRYPTED PRIVATE KEY":
		return nil, nil, errors.New("encrypted PKCS #8 is not read: add the key to ssh-agent with ssh-add, and name its public key")
	}

	private := pem.EncodeToMemory(block)
	signer, err = ssh.ParsePrivateKey(private)
	if locked, ok := errors.AsType[*ssh.PassphraseMissingError](err); ok {
		if locked.PublicKey != nil {
			if signer, release, err := agentSigner(ctx, locked.PublicKey); err == nil {
				return signer, release, nil
			}
		}
		var passphrase []byte
		if passphrase, err = askPassphrase(ctx, name, streams); err == nil {
			signer, err = ssh.ParsePrivateKeyWithPassphrase(private, passphrase)
		}
	}
	return signer, func() {}, err
}

func readKeyFile(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFileSize))
	return strings.TrimSpace(strings.Join(signature.Lines(data), "\n")), err
}

func askPassphrase(ctx context.Context, name string, streams genericiooptions.IOStreams) ([]byte, error) {
	in, ok := streams.In.(*os.File)
	if !ok || !term.IsTerminal(int(in.Fd())) {
		return nil, errors.New("it has a passphrase, and there is no terminal to ask at: add it to ssh-agent with ssh-add")
	}
	before, err := term.GetState(int(in.Fd()))
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(streams.ErrOut, "Passphrase for %s: ", name)
	defer fmt.Fprintln(streams.ErrOut)

	// An interrupt does not end the read, and must not leave the terminal without its echo.
	passphrase, err := command.Interruptible(ctx, func() ([]byte, error) { return term.ReadPassword(int(in.Fd())) })
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), term.Restore(int(in.Fd()), before))
	}
	return passphrase, err
}

func agentSigner(ctx context.Context, key ssh.PublicKey) (signer ssh.Signer, release func(), err error) {
	socket := os.Getenv("SSH_AUTH_SOCK")
	if socket == "" {
		return nil, nil, errors.New("it is a public key, and SSH_AUTH_SOCK names no ssh-agent: name the private key")
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return nil, nil, fmt.Errorf("reaching ssh-agent: %w", err)
	}
	release = func() { _ = conn.Close() }
	signers, err := agent.NewClient(conn).Signers()
	if i := slices.IndexFunc(signers, func(s ssh.Signer) bool { return bytes.Equal(s.PublicKey().Marshal(), key.Marshal()) }); i >= 0 {
		return signers[i], release, nil
	}
	release()
	if err != nil {
		return nil, nil, fmt.Errorf("asking ssh-agent: %w", err)
	}
	return nil, nil, errors.New("ssh-agent does not hold it: add its private key with ssh-add")
}
