package cli

import (
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

const contractToSign = `apiVersion: lanekeeper.dev/v1alpha1
kind: BackpressureContract
metadata: {name: shop}
spec:
  policy:
    forbid: [{paths: [legacy/**]}]
`

// signingDesk is a directory with contract.yaml, and no ssh-agent.
type signingDesk struct{ *testing.T }

func newSigningDesk(t *testing.T, script string) signingDesk {
	t.Helper()
	testenv.RequireProgram(t, "ssh-keygen")
	testenv.RequireProgram(t, "openssl")
	t.Chdir(t.TempDir())
	t.Setenv("SSH_AUTH_SOCK", "")
	d := signingDesk{t}
	expect.NoError(d, os.WriteFile("contract.yaml", []byte(contractToSign), 0o600))
	if output, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return d
}

func (d signingDesk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(name)
	expect.NoError(d, err)
	return string(data)
}

// sign wants a refusal with those words, or none if they are empty. It returns standard output.
func (d signingDesk) sign(stdin, args, refusal string) string {
	d.Helper()
	streams, in, out, errOut := genericiooptions.NewTestIOStreams()
	in.WriteString(stdin)
	if code := Run(d.Context(), strings.Fields("sign "+args), streams); (code == 0) != (refusal == "") || !strings.Contains(errOut.String(), refusal) {
		d.Fatalf("sign %s exited %d with %q, want the refusal %q", args, code, errOut, refusal)
	}
	return out.String()
}

// verify holds a signed file against key.pub, as the cluster would.
func (d signingDesk) verify(signed string) {
	d.Helper()
	contracts, err := contractfile.Contracts([]byte(signed))
	expect.NoError(d, err)
	contracts[0].Namespace = "demo"
	_, err = signature.Parse(&corev1.ConfigMap{Data: map[string]string{"demo": d.read("key.pub")}}, "demo").Verify(contracts[0])
	expect.NoError(d, err)
}

func TestSignWithOpenSSHKeys(t *testing.T) {
	for _, kind := range []string{"ed25519", "ecdsa -b 384", "rsa -b 2048", "rsa -b 2048 -m PEM"} {
		t.Run(kind, func(t *testing.T) {
			d := newSigningDesk(t, `ssh-keygen -q -N "" -f key -t `+kind+`; echo "owner $(cat key.pub)" > allowed`)
			d.sign("", "-n demo -f contract.yaml --key key", "")
			signed := d.read("contract.yaml")
			d.verify(signed)

			expect.NoError(d, os.WriteFile("signature", []byte(d.sign(signed, "-n demo -f - --print signature", "")), 0o600))
			for file, valid := range map[string]bool{signed: true, strings.Replace(signed, "legacy", "other", 1): false} {
				cmd := exec.CommandContext(t.Context(), "ssh-keygen", "-Y", "verify", "-f", "allowed", "-I", "owner", "-n", signature.Purpose, "-s", "signature")
				cmd.Stdin = strings.NewReader(d.sign(file, "-n demo -f - --print statement", ""))
				if output, err := cmd.CombinedOutput(); (err == nil) != valid {
					t.Errorf("ssh-keygen: %v: %s, want valid = %t", err, output, valid)
				}
			}
		})
	}
}

func TestSignWithPEMKeys(t *testing.T) {
	for _, generate := range []string{"genpkey -algorithm ed25519", "genpkey -algorithm rsa", "ecparam -genkey -name prime256v1"} {
		t.Run(generate, func(t *testing.T) {
			d := newSigningDesk(t, "openssl "+generate+" -out key; openssl pkey -in key -pubout -out key.pub")
			expect.NoError(d, os.WriteFile("key", []byte("\uFEFF"+strings.ReplaceAll(d.read("key"), "\n", "\r\n")), 0o600))
			d.verify(d.sign(contractToSign, "-n demo -f - --key key", ""))
		})
	}
}

func TestSignThroughAnAgent(t *testing.T) {
	d := newSigningDesk(t, "ssh-keygen -q -a 1 -N secret -f key -t rsa -b 2048")
	d.sign("", "-n demo -f contract.yaml --key key", "it has a passphrase")
	d.sign("", "-n demo -f contract.yaml --key key.pub", "names no ssh-agent")

	socket, keyring := "agent", agent.NewKeyring()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "unix", socket)
	expect.NoError(d, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = agent.ServeAgent(keyring, conn) // it ends when the client hangs up
			_ = conn.Close()
		}
	}()
	t.Setenv("SSH_AUTH_SOCK", socket)
	d.sign("", "-n demo -f contract.yaml --key key.pub", "does not hold it")

	private, err := ssh.ParseRawPrivateKeyWithPassphrase([]byte(d.read("key")), []byte("secret"))
	expect.NoError(d, err)
	expect.NoError(d, keyring.Add(agent.AddedKey{PrivateKey: private}))
	d.verify(d.sign(contractToSign, "-n demo -f - --key key", ""))
	d.verify(d.sign(contractToSign, "-n demo -f - --key key.pub", ""))
}

func TestSignRefuses(t *testing.T) {
	d := newSigningDesk(t, "openssl genpkey -algorithm ed25519 -out key; openssl pkey -in key -aes128 -passout pass:secret -out locked")
	d.sign("", "-f contract.yaml", "--key")
	d.sign("", "-f contract.yaml --key key", "name it with -n")
	d.sign("", "-n demo -f contract.yaml --key contract.yaml", "not an OpenSSH or PEM private key")
	d.sign("", "-n demo -f contract.yaml --key locked", "PKCS #8")
	d.sign("", "-n demo -f contract.yaml --print signature", "not signed")
	d.sign("forbid: [{paths: [a]}]", "-n demo -f - --key key", "only a BackpressureContract")
	d.sign("kind: Namespace", "-n demo -f - --key key", "holds no BackpressureContract")
	d.sign(strings.Replace(contractToSign, "shop", "shop, namespace: prod", 1), "-n demo -f - --key key", "in the namespace prod")
	d.sign(strings.Replace(contractToSign, "forbid", "forbids", 1), "-n demo -f - --key key", "line 6")
	if got := d.read("contract.yaml"); got != contractToSign {
		t.Errorf("a refusal changed the file to:\n%s", got)
	}
}
