package offline

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/audit/match"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	exitNotVerified = 1
	// exitNotPassed is for a genuine record of work that did not pass.
	exitNotPassed = 3
)

type auditVerification struct {
	keyFiles    []string
	commit, dir string
	exact       bool
}

func NewAuditVerifyCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var o auditVerification
	cmd := &cobra.Command{
		Use:   "verify RECORD --key FILE",
		Short: "Check a record against public keys and a commit, with no cluster",
		Long: `Check that one of the keys signed the record, that a commit in a local clone is
the recorded change, and that the lane succeeded. The same patch on a newer base counts,
as after a squash, a merge or a rebase, although the checks ran on the older one.

The exit status is 0 if so, 1 if the signature or the commit does not match, and
3 if the record is genuine but the work did not pass.`,
		Example: `  kubectl lane audit verify record.json --key keys.pem --commit HEAD`,
		Args: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return errors.New("name one file that `kubectl lane audit LANE -o json` wrote, or - for standard input")
			case len(o.keyFiles) == 0:
				return errors.New("give --key FILE: `kubectl lane audit keys` prints the installation's")
			}
			return command.RefuseEmpty(cmd, "commit", "dir")
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			keys, err := o.keys(streams.In)
			if err != nil {
				return err
			}
			envelope, err := readSaved(args[0], streams.In)
			if err != nil {
				return err
			}
			var p terminal.Page
			err = o.verify(cmd.Context(), &p, envelope, keys)
			return cmp.Or(p.Print(streams.Out), err)
		},
	}
	f := cmd.Flags()
	f.StringArrayVar(&o.keyFiles, "key", nil, "A file with one or more public keys in PEM. Several add up.")
	f.StringVar(&o.commit, "commit", "", "The commit to check, as git names it, or a range START..COMMIT. The default is the record's merge commit, or else its commit.")
	f.BoolVar(&o.exact, "exact", false, "Take only the tree that was checked, on the recorded base.")
	f.StringVar(&o.dir, "dir", ".", "A directory of the clone.")
	return cmd
}

func (o *auditVerification) keys(stdin io.Reader) (all []ed25519.PublicKey, err error) {
	for _, file := range o.keyFiles {
		data, err := readSaved(file, stdin)
		if err != nil {
			return nil, err
		}
		keys, err := dsse.ParseKeys(data)
		if err != nil {
			return nil, fmt.Errorf("reading the keys in %s: %w", file, err)
		}
		all = append(all, keys...)
	}
	return all, nil
}

func (o *auditVerification) verify(ctx context.Context, p *terminal.Page, envelope []byte, keys []ed25519.PublicKey) error {
	say := func(format string, args ...any) {
		p.Table("", terminal.Rows{{terminal.Plain(fmt.Sprintf(format, args...))}})
	}
	statement, keyID, err := audit.Verify(envelope, keys)
	if err != nil {
		say("NOT VERIFIED: %v", err)
		return command.ExitError{Code: exitNotVerified}
	}
	r := &statement.Predicate
	say("The key %s signed this record of lane %s/%s.", keyID, r.Lane.Namespace, r.Lane.Name)
	notPassed, ref, code := r.Vouches(), o.commit, exitNotPassed
	// A lane that did not pass may have no commit, or one that is behind its work. One that passed always has.
	if notPassed == nil {
		ref = cmp.Or(ref, r.Source.MergeCommit, r.Source.Commit)
	}
	if ref != "" && r.Source.Tree != "" {
		result, err := o.compare(ctx, r, ref)
		if err != nil {
			return err
		}
		if result.Likeness == match.Same {
			say("%s%s.", strings.ToUpper(result.Why[:1]), result.Why[1:])
		} else {
			say("NOT VERIFIED: %s", result.Why)
			code = exitNotVerified
		}
	}
	for _, gap := range r.Gaps {
		say("Warning: %s.", gap)
	}
	if notPassed != nil {
		say("NOT PASSED: the record is genuine, but %v", notPassed)
	}
	if notPassed != nil || code == exitNotVerified {
		return command.ExitError{Code: code}
	}
	for _, caveat := range r.Outcome.Caveats {
		say("Warning: %s.", caveat)
	}
	say("Verified: the lane succeeded.")
	return nil
}

func (o *auditVerification) compare(ctx context.Context, r *audit.Record, ref string) (match.Result, error) {
	change, err := match.Open(ctx, o.dir, ref)
	if err != nil {
		return match.Result{}, err
	}
	defer change.Close()
	if o.exact {
		return change.Exactly(r), nil
	}
	return change.Compare(ctx, r)
}

// readSaved reads a file, or stdin for "-". It follows a byte order mark, since
// redirection in Windows PowerShell writes UTF-16.
func readSaved(name string, stdin io.Reader) ([]byte, error) {
	const limit = 2 * audit.MaxSize // leaves room for a record that was indented
	// UTF-16 takes up to twice the room, so whatever is cut off here is too large when decoded.
	data, err := command.ReadInput(name, stdin, 2*limit+3)
	if data = []byte(text.Decode(data)); len(data) > limit {
		return nil, fmt.Errorf("%s is larger than any record, which has at most %d bytes", name, audit.MaxSize)
	}
	return data, err
}
