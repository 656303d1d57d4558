package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/audit"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/offline"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
)

const defaultOperatorNamespace = "lanekeeper-system"

type auditOptions struct {
	plugin
	operator, lane, commit string
	dir                    string
	record, log, output    string
	former                 bool
}

func (k plugin) auditCommand() *cobra.Command {
	o := auditOptions{plugin: k}
	cmd := &cobra.Command{
		Use:   "audit (LANE | --commit SHA)",
		Short: "Show the sealed record of a lane that has ended, also after its deletion",
		Example: `  kubectl lane audit fix-redirect
  kubectl lane audit --commit "$(git rev-parse HEAD)" -o json > record.json
  kubectl lane audit fix-redirect --log test`,
		Args: o.validate,
		RunE: k.inWorkspace(o.run),
	}
	keys := &cobra.Command{
		Use:   "keys",
		Short: "Print the public keys that verify records, newest first",
		Args:  cobra.NoArgs,
		RunE: k.inWorkspace(func(ctx context.Context, ws *laneclient.Client, _ []string) error {
			keys, err := ws.Records(o.operator, false).Keys(ctx)
			if err != nil {
				return err
			}
			encoded, err := dsse.EncodeKeys(keys)
			if err == nil {
				_, err = k.Out.Write(encoded)
			}
			return err
		}),
	}
	for _, c := range []*cobra.Command{cmd, keys} {
		c.Flags().StringVar(&o.operator, "operator-namespace", defaultOperatorNamespace, "The namespace that Lanekeeper is installed in.")
	}
	f := cmd.Flags()
	f.StringVar(&o.commit, "commit", "", "Find the lane whose change is the commit with this full ID, also after a squash, merge or rebase.")
	f.StringVar(&o.dir, "dir", ".", "A directory of a clone, in which --commit reads a commit that no record names.")
	f.StringVar(&o.record, "record", "", "Take the record with this ID, and not the newest.")
	f.StringVar(&o.log, "log", "", "Print the log of this check, or the artifact of this name.")
	f.StringVarP(&o.output, "output", "o", "", "Print the signed envelope in this format: json.")
	command.CompleteFlag(cmd, "output", command.FixedNames([]string{"json"}))
	f.BoolVar(&o.former, "former", false, "Also look in deleted namespaces of this name. It takes the right to read lanes in all namespaces.")
	cmd.AddCommand(keys, offline.NewAuditVerifyCommand(k.IOStreams))
	return cmd
}

func (o *auditOptions) validate(cmd *cobra.Command, args []string) error {
	typed := strings.TrimSpace(o.commit)
	o.commit = strings.ToLower(typed)
	switch byCommit := cmd.Flags().Changed("commit"); {
	case o.output != "" && o.output != "json":
		return fmt.Errorf("unknown output format %q: use -o json, or leave it out", o.output)
	case o.output != "" && o.log != "":
		return errors.New("--log prints a log as it was, so leave out -o")
	case byCommit == (len(args) > 0) || len(args) > 1:
		return fmt.Errorf("name one lane or --commit SHA, as in `%s fix-redirect`", cmd.CommandPath())
	case byCommit && !audit.CommitID.MatchString(o.commit):
		return fmt.Errorf("%q is not a full commit ID: `git rev-parse` gives that", typed)
	case !byCommit:
		o.lane = laneName(args[0])
	}
	return command.RefuseEmpty(cmd, "record", "log", "dir")
}

func (o *auditOptions) run(ctx context.Context, ws *laneclient.Client, _ []string) error {
	records := ws.Records(o.operator, o.former)
	found, err := records.Find(ctx, o.lane, o.commit)
	if err == nil && len(found) == 0 && o.commit != "" {
		var remark string
		if found, remark, err = findLanded(ctx, records, o.dir, o.commit); remark != "" {
			err = terminal.WritePrintable(o.ErrOut, remark+"\n")
		}
	}
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return fmt.Errorf("namespace %s has no record of %s: a lane gets one when it ends, and --former looks in deleted namespaces too", ws.Namespace, cmp.Or(o.lane, o.commit))
	}
	ids := pluck(found, func(ref audit.Reference) string { return ref.ID })
	i := slices.Index(ids, cmp.Or(o.record, ids[0]))
	if i < 0 {
		return fmt.Errorf("there is no record %q; records: %s", o.record, command.Choices(ids))
	}
	if o.record == "" && len(found) > 1 {
		if err := terminal.WritePrintable(o.ErrOut, fmt.Sprintf("This is the newest of %d records. --record takes an older one: %s\n", len(ids), command.Choices(ids[1:]))); err != nil {
			return err
		}
	}
	envelope, err := records.Envelope(ctx, found[i])
	if err != nil {
		return err
	}
	onTerminal := printers.IsTerminal(o.Out)
	if o.output == "json" {
		return terminal.WritePatch(o.Out, append(envelope, '\n'), onTerminal)
	}
	keys, err := records.Keys(ctx)
	if err != nil {
		return err
	}
	statement, keyID, err := audit.Verify(envelope, keys)
	if err != nil {
		return fmt.Errorf("%w\nWith -o json it is printed as it is stored", err)
	}
	if o.log == "" {
		_, err := fmt.Fprint(o.Out, recordView(&statement.Predicate, keyID, printers.AllowsColorOutput(o.Out)))
		return err
	}
	artifact, remark, err := citedLog(&statement.Predicate, o.log)
	if err != nil {
		return err
	}
	if err := terminal.WritePrintable(o.ErrOut, remark); err != nil {
		return err
	}
	log, err := records.Artifact(ctx, found[i], artifact)
	if err != nil {
		return err
	}
	return terminal.WritePatch(o.Out, log, onTerminal)
}

// citedLog finds a check's newest log, or any artifact by its name. The remark
// keeps a reader from taking the log for that of the check's last result.
func citedLog(r *audit.Record, name string) (log v1alpha1.Artifact, remark string, err error) {
	var checks, artifacts []string
	superseded := false
	for _, e := range slices.Backward(r.Evidence) {
		switch {
		case e.Spec.Log == nil:
			superseded = superseded || e.Spec.Check == name
		case e.Spec.Check != name:
			checks = append(checks, e.Spec.Check)
		case superseded || e.Spec.Revision != r.Source.Revision:
			return *e.Spec.Log, fmt.Sprintf("This is the log of an earlier result: %s, at revision %s.\n", e.Spec.Result, e.Spec.Revision), nil
		default:
			return *e.Spec.Log, "", nil
		}
	}
	for _, a := range slices.Backward(r.Artifacts) {
		if a.Name == name {
			return a, "", nil
		}
		artifacts = append(artifacts, a.Name)
	}
	return log, "", fmt.Errorf("the record has no log or artifact %q; checks with a log: %s; artifacts: %s", name, command.Choices(checks), command.Choices(artifacts))
}
