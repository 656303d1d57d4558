package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/judge"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/policyfile"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const exitDenied = 1

func newCheckCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var (
		files []string
		base  string
	)
	cmd := &cobra.Command{
		Use:   "check -f FILE [--base REF]",
		Short: "Judge a local checkout against a policy, with no cluster",
		Long: `Judge the working tree of the checkout that you are in, untracked files
included, against a commit. Nothing in the checkout changes.

FILE is a BackpressureContract, or a bare policy with forbid and require at the
top. The exit status is 0 for pass, 1 for denied and 2 for an error.`,
		Example: `  # Judge what is not committed yet
  kubectl lane check -f policy.yaml

  # Judge a whole branch by the contract in force
  kubectl get contract shop -o yaml | kubectl lane check -f - --base "$(git merge-base main HEAD)"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(files) == 0 {
				return errors.New("name the policy with -f FILE, or -f - for standard input")
			}
			var contracts []*v1alpha1.BackpressureContract
			for _, file := range files {
				found, err := readPolicyFile(file, streams.In, policyfile.Load)
				if err != nil {
					return err
				}
				contracts = append(contracts, found...)
			}
			return checkWorkingTree(cmd.Context(), contracts, base, streams.Out)
		},
	}
	cmd.Flags().StringArrayVarP(&files, "filename", "f", nil, "The contract or policy file, or - for standard input. Several add up.")
	cmd.Flags().StringVar(&base, "base", "HEAD", "The commit to compare the working tree with.")
	return cmd
}

func readPolicyFile(name string, in io.Reader, load func([]byte) ([]*v1alpha1.BackpressureContract, error)) ([]*v1alpha1.BackpressureContract, error) {
	data, err := readInput(name, in, policyfile.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("reading the policy: %w", err)
	}
	if name == "-" {
		name = "standard input"
	}
	contracts, err := load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return contracts, nil
}

func checkWorkingTree(ctx context.Context, contracts []*v1alpha1.BackpressureContract, ref string, out io.Writer) error {
	compiled, err := policy.Compile(contract.Rules(contracts...))
	if err != nil {
		return err
	}
	repo, base, tree, cleanup, err := git.Local(ctx, ".", ref)
	if err != nil {
		return err
	}
	defer cleanup()
	result, err := judge.Tree(ctx, repo, compiled, base, tree, nil)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(out, checkReport(result, contracts, ref)); err != nil {
		return err
	}
	if len(result.Violations) > 0 {
		return ExitError{Code: exitDenied}
	}
	return nil
}

func checkReport(result judge.Result, contracts []*v1alpha1.BackpressureContract, ref string) string {
	var b strings.Builder
	for _, v := range result.Violations {
		fmt.Fprintln(&b, v)
	}
	for _, review := range result.Reviews {
		fmt.Fprintf(&b, "Needs a sign-off by %s: %s\n", review.Role, review.Why)
	}
	for _, c := range contracts {
		for _, rule := range c.Spec.Policy.Require {
			if rule.TestCoverageDelta != "" {
				fmt.Fprintf(&b, "Not judged here: test coverage delta %s (this command runs no tests)\n", rule.TestCoverageDelta)
			}
		}
		if len(c.Spec.Scenarios)+len(c.Spec.Escalations) > 0 {
			fmt.Fprintf(&b, "Not judged here: the checks and sign-offs that the scenarios and escalations of %s add\n", text.Line(c.Name, 253))
		}
	}
	compared := text.Count(len(result.Changes), "changed file") + " against " + text.Line(ref, 200)
	if n := len(result.Violations); n > 0 {
		fmt.Fprintf(&b, "Denied: %s in %s.\n", text.Count(n, "violation"), compared)
	} else {
		fmt.Fprintf(&b, "Passed: no violations in %s.\n", compared)
	}
	return b.String()
}
