package offline

import (
	"cmp"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
	"github.com/lanekeeper/lanekeeper/internal/contract/signature"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

func NewSignCommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	var file, keyFile, part string
	cmd := &cobra.Command{
		Use:   "sign -f FILE --key KEY",
		Short: "Sign the policy of each contract in a file, with no cluster",
		Long: "Sign the policy of each contract in a file, and write the signature into it as spec.policySignature.\n" +
			"The signature also covers the contract's namespace, name and repositories.",
		Example: "  kubectl lane sign -n demo -f contract.yaml --key ~/.ssh/id_ed25519\n" +
			"  kubectl kustomize . | kubectl lane sign -f - --key ~/.ssh/id_ed25519.pub > signed.yaml",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if file == "" || (keyFile == "") == (part == "") {
				return errors.New("name the contract's file with -f, and either a key with --key or a part with --print")
			}
			var data []byte
			contracts, err := readPolicyFile(file, streams.In, func(read []byte) ([]*v1alpha1.BackpressureContract, error) {
				data = read
				return contractsToSign(read, *flags.Namespace)
			})
			if err != nil {
				return err
			}
			if part != "" {
				return printSigned(streams.Out, contracts, part)
			}
			signer, release, err := openSigner(cmd.Context(), keyFile, streams)
			if err != nil {
				return fmt.Errorf("the key %s: %w", keyFile, err)
			}
			defer release()
			return signFile(file, data, contracts, signer, streams)
		},
	}
	cmd.Flags().StringVarP(&file, "filename", "f", "", "the file to sign in place, or - to sign standard input to standard output")
	cmd.Flags().StringVar(&keyFile, "key", "", "an OpenSSH or PEM private key, or the public half of a key in ssh-agent")
	cmd.Flags().StringVar(&part, "print", "", "instead of signing, print a signed contract's statement or signature for ssh-keygen -Y verify")
	return cmd
}

// contractsToSign never takes the kubeconfig's namespace: what a signature is
// good for must not depend on where the signer last worked.
func contractsToSign(data []byte, namespace string) ([]*v1alpha1.BackpressureContract, error) {
	contracts, err := contractfile.Contracts(data)
	if err != nil {
		return nil, err
	}
	if len(contracts) == 0 {
		return nil, errors.New("holds no BackpressureContract")
	}
	for _, c := range contracts {
		switch c.Namespace = cmp.Or(c.Namespace, namespace); {
		case c.Kind == "" || c.Name == "":
			return nil, errors.New("only a BackpressureContract with a metadata.name can be signed")
		case c.Namespace == "":
			return nil, fmt.Errorf("contract %s has no namespace, and a signature is good for only one: name it with -n", c.Name)
		case namespace != "" && c.Namespace != namespace:
			return nil, fmt.Errorf("contract %s is in the namespace %s, not %s: leave out -n", c.Name, c.Namespace, namespace)
		}
	}
	return contracts, nil
}

func signFile(name string, data []byte, contracts []*v1alpha1.BackpressureContract, signer ssh.Signer, streams genericiooptions.IOStreams) error {
	var signatures []string
	for _, c := range contracts {
		sig, err := signature.Sign(c, signer, time.Now())
		if err != nil {
			return err
		}
		signatures = append(signatures, sig)
	}
	signed, err := contractfile.SetSignatures(data, signatures)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if name == "-" {
		_, err = streams.Out.Write(signed)
	} else {
		err = os.WriteFile(name, signed, 0o600) // the file exists, and keeps its mode
	}
	if err != nil {
		return err
	}
	for _, c := range contracts {
		fmt.Fprintf(streams.ErrOut, "Signed %s (%s) with %s\n", text.Line(contract.Name(c), 320),
			text.Count(len(c.Spec.Policy.Forbid)+len(c.Spec.Policy.Require), "rule"), ssh.FingerprintSHA256(signer.PublicKey()))
	}
	return nil
}

func printSigned(out io.Writer, contracts []*v1alpha1.BackpressureContract, part string) error {
	if len(contracts) > 1 {
		return fmt.Errorf("--print takes a file with one contract, and this has %d", len(contracts))
	}
	sig, err := signature.SignatureOf(contracts[0])
	if err != nil {
		return err
	}
	switch part {
	case "signature":
		return pem.Encode(out, &pem.Block{Type: "SSH SIGNATURE", Bytes: sig.Blob})
	case "statement":
		statement, err := signature.Statement(contracts[0], sig.At)
		if err == nil {
			_, err = out.Write(statement)
		}
		return err
	}
	return fmt.Errorf("--print takes statement or signature, not %q", part)
}
