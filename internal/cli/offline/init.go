package offline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/scaffold"
	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

// maxProjectFile leaves room for the lockfile of a large monorepo.
const maxProjectFile = 64 << 20

func NewInitCommand(flags *genericclioptions.ConfigFlags, streams genericiooptions.IOStreams) *cobra.Command {
	var (
		request     scaffold.Request
		policyFiles []string
	)
	cmd := &cobra.Command{
		Use:   "init [DIR] (--model MODEL | --command SCRIPT)",
		Short: "Write a first contract for a checkout",
		Long: `Print a contract for the last commit of a checkout: its image, setup, checks
and egress, and an agent. Standard error says which Secret to create.

It knows Node, Bun, Go, Python, Rust, Maven, Gradle and Ruby. For anything else,
or a project without tests, it prints a skeleton for you to finish.

It needs no cluster, and runs nothing from the checkout.`,
		Example: `  # From an installed operator to a running lane
  kubectl create secret generic shop --from-file password=git-token.txt --from-file api-key=model-key.txt
  kubectl lane init --name shop --model MODEL | kubectl apply -f -
  kubectl lane run "Fix the rounding of the cart's total" --wait

  # Keep the contract in a file, with rules that you already have
  kubectl lane init --command ./tools/codemod --policy policy.yaml >contract.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, file := range policyFiles {
				if err := addPolicy(&request.Policy, file, streams.In); err != nil {
					return err
				}
			}
			request.Namespace = *flags.Namespace
			draft, err := draftContract(cmd.Context(), append(args, ".")[0], request)
			if err != nil {
				return err
			}
			manifest, err := draft.YAML()
			if err != nil {
				return err
			}
			if _, err := streams.Out.Write(manifest); err != nil {
				return err
			}
			_, err = io.WriteString(streams.ErrOut, initAdvice(draft, *flags.Context))
			return err
		},
	}
	f := cmd.Flags()
	f.StringVar(&request.Name, "name", "", "The contract's name. The default is the repository's.")
	f.StringVar(&request.Repository, "repository", "", "The repository's address. The default is that of the remote origin.")
	f.StringVar(&request.GitSecret, "git-secret", "", "The Secret with the git credentials. The default is the contract's name.")
	f.StringVar(&request.Forge, "forge", "", "GitHub, GitLab or Gitea, for pull requests, which a lane follows until they are merged. Without it, a lane only pushes a branch.")
	f.StringVar(&request.Ecosystem, "ecosystem", "", "For a project that has several: "+strings.Join(scaffold.Ecosystems(), ", ")+".")
	f.StringVar(&request.Image, "image", "", "The image for setup and the checks. The default is the ecosystem's official one.")
	f.StringSliceVar(&request.Egress, "egress", nil, "Hosts that the sandbox may reach, besides the ecosystem's public registry.")
	f.StringArrayVar(&policyFiles, "policy", nil, "A file with forbid and require at the top, or - for standard input. Several add up.")
	f.StringVar(&request.Agent.Harness, "harness", "", "ClaudeCode, Codex, Cline or Custom. The default is ClaudeCode, or Custom with --command.")
	f.StringVar(&request.Agent.Command, "command", "", "The shell script of a Custom agent.")
	f.StringVar(&request.Agent.Image, "agent-image", "", "An image with your toolchain and the agent CLI. Without one, each attempt installs it with npm.")
	f.StringVar(&request.Agent.Model, "model", "", "The model's ID, as its API knows it.")
	f.StringVar(&request.Agent.BaseURL, "model-url", "", "The base URL of the model's API, if it is not Anthropic's or OpenAI's own.")
	f.StringVar(&request.Agent.API, "model-api", "", "Messages, Responses or Chat, for a Custom agent with a model.")
	f.StringVar(&request.Agent.Secret, "model-secret", "", "The Secret whose api-key is the model's key. The default is the contract's name.")
	return cmd
}

func addPolicy(policy *v1alpha1.Policy, file string, in io.Reader) error {
	contracts, err := readPolicyFile(file, in, contractfile.Load)
	for _, c := range contracts {
		if len(c.Spec.Repositories) > 0 {
			// Its scenarios, definedBy and the like would be lost without a word.
			return fmt.Errorf("%s is a whole contract: apply it as it is, or give --policy only what is under spec.policy", file)
		}
		policy.Forbid, policy.Require = append(policy.Forbid, c.Spec.Policy.Forbid...), append(policy.Require, c.Spec.Policy.Require...)
	}
	return err
}

func draftContract(ctx context.Context, dir string, request scaffold.Request) (*scaffold.Draft, error) {
	repo, commit, err := git.Head(ctx, dir)
	if err != nil {
		return nil, err
	}
	if request.Repository == "" {
		if request.Repository, err = repo.Origin(ctx); err != nil {
			return nil, fmt.Errorf("%w: give the repository's address with --repository", err)
		}
	}
	files, err := repo.Files(ctx, commit)
	if err != nil {
		return nil, err
	}
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	defer blobs.Close()

	ids := make(map[string]string, len(files))
	tree := scaffold.Tree{Read: func(path string) ([]byte, error) {
		data, err := blobs.Read(ids[path], maxProjectFile)
		if errors.Is(err, git.ErrTooLarge) {
			err = fmt.Errorf("is larger than %d MiB", maxProjectFile>>20)
		}
		return data, err
	}}
	for _, file := range files {
		tree.Paths, ids[file.Path] = append(tree.Paths, file.Path), file.ID
	}
	return scaffold.New(tree, request)
}
