package offline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/localrun"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/git"
)

type checkOptions struct {
	files          []string
	base, scenario string
	run            bool
	history        int
	format         command.DataFormat
}

func NewCheckCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check -f FILE [--base REF] [--run | --history N]",
		Short: "Judge a local checkout, or its history, by a contract, with no cluster",
		Long: `Judge the working tree of the checkout that you are in, untracked files
included, against a commit, as a lane's verify pod would: policy, the security
scan, the sign-offs that it needs and the checks that apply. Nothing in the
checkout changes.

FILE is a BackpressureContract, or a bare policy with forbid and require at the
top. The exit status is 0 for pass, 1 for denied and 2 for an error.`,
		Example: `  # Judge what is not committed yet, and run the checks that apply
  kubectl lane check -f contract.yaml --run

  # Judge a whole branch by the contract in force
  kubectl get contract shop -o yaml | kubectl lane check -f - --base "$(git merge-base main HEAD)"

  # Try a contract on the last 200 commits
  kubectl lane check -f contract.yaml --history 200`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case len(o.files) == 0:
				return errors.New("name the policy with -f FILE, or -f - for standard input")
			case cmd.Flag("history").Changed && o.history < 1:
				return errors.New("--history needs a number of commits, from 1 up")
			case o.history > 0 && o.run:
				return errors.New("--history runs no checks: leave out --run")
			}
			if err := command.RefuseEmpty(cmd, "scenario"); err != nil {
				return err
			}
			err := o.check(cmd.Context(), streams.In, streams.Out)
			if cmd.Context().Err() != nil {
				return command.ExitError{Code: command.ExitInterrupted}
			}
			return err
		},
	}
	cmd.Flags().StringArrayVarP(&o.files, "filename", "f", nil, "The contract or policy file, or - for standard input. Several add up.")
	cmd.Flags().StringVar(&o.base, "base", "HEAD", "The commit to compare the working tree with, or the newest that --history replays.")
	cmd.Flags().StringVar(&o.scenario, "scenario", "", "The scenario that a lane would declare (default the contract's first).")
	cmd.Flags().BoolVar(&o.run, "run", false, "Also run setup, the checks that apply and their trials, as you, in temporary copies of the checkout.")
	cmd.Flags().IntVar(&o.history, "history", 0, "Judge each of the last N commits instead, and count the outcomes by rule.")
	o.format.AddFlag(cmd, "Print the verdict as data.")
	return cmd
}

func (o checkOptions) check(ctx context.Context, in io.Reader, out io.Writer) error {
	var contracts []*v1alpha1.BackpressureContract
	for _, file := range o.files {
		found, err := readPolicyFile(file, in, loadToJudge)
		if err != nil {
			return err
		}
		contracts = append(contracts, found...)
	}
	clone, err := git.OpenLocal(ctx, ".")
	if err != nil {
		return err
	}
	defer clone.Close()
	terms, err := termsFor(ctx, clone, contracts, o.scenario)
	if err != nil {
		return err
	}
	if o.run && len(terms.Contract.Spec.Checks) == 0 {
		return fmt.Errorf("--run has no checks to run: %s", cmp.Or(terms.unclear, "pass a contract that lists some"))
	}
	base, err := clone.Find(ctx, o.base)
	if err != nil {
		return err
	}
	if o.history > 0 {
		return o.replay(ctx, clone, terms, base, out)
	}
	return o.checkWork(ctx, clone, terms, base, out)
}

func (o checkOptions) checkWork(ctx context.Context, clone *git.LocalClone, terms localTerms, base string, out io.Writer) error {
	tree, err := clone.Work(ctx)
	if err != nil {
		return err
	}
	report := workReport{Base: base, NotJudged: terms.unjudged(o.run)}
	if report.judged, err = terms.judgeChange(ctx, clone, base, tree); err != nil {
		return err
	}
	if o.run {
		report.Trials = nil // Runs tells of each
	}
	// People see each part as soon as it is known. If the output is broken, the last write says so.
	progress := out
	if o.format != "" {
		progress = io.Discard
	}
	_ = terminal.WritePrintable(progress, report.opening())
	if o.run {
		run := localrun.Run{
			Terms: terms.Terms, Choices: report.Checks, Judge: terms.judge,
			Clone: clone, Base: base, Tree: tree, Denied: len(report.Violations) > 0,
		}
		if err := run.Checks(ctx, func(outcome localrun.Outcome) {
			if report.Runs = append(report.Runs, outcome); outcome.Result == localrun.Failed {
				report.Result = resultFailed
			}
			signOffs := report.addSignOffs(terms.judge.Selection.Safeguards.Reviewer, outcome.Moved)
			_ = terminal.WritePrintable(progress, outcome.Summary+"\n"+signOffLines(signOffs)+outcome.Diff)
		}); err != nil {
			return err
		}
	}
	if o.format != "" {
		err = command.WriteData(out, o.format, report)
	} else {
		err = terminal.WritePrintable(out, report.closing(o.base))
	}
	if err == nil && report.Result == resultFailed {
		return command.ExitError{Code: command.ExitDenied}
	}
	return err
}
