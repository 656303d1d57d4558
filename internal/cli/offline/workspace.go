package offline

import (
	"errors"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/cli/grants"
)

func NewWorkspaceCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var w grants.Workspace
	cmd := &cobra.Command{
		Use:   "workspace NAME --owner WHO",
		Short: "Write a workspace's namespace and role bindings",
		Long: `Print a namespace and the bindings that say who may do what in it, for a
cluster administrator to apply. It needs no cluster.

WHO is user:NAME, group:NAME or serviceaccount:[NAMESPACE:]NAME. Repeat a flag
to name several.`,
		Example: `  kubectl lane workspace shop --owner group:platform --author group:developers \
    --reviewer security=group:security-team | kubectl apply -f -`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one workspace, as in: kubectl lane workspace shop --owner group:platform")
			}
			w.Name = args[0]
			manifest, err := w.Manifest()
			if err != nil {
				return err
			}
			_, err = streams.Out.Write(manifest)
			return err
		},
	}
	f := cmd.Flags()
	f.StringArrayVar(&w.Owners, "owner", nil, "`WHO` writes contracts and Secrets, and runs lanes.")
	f.StringArrayVar(&w.Authors, "author", nil, "`WHO` runs lanes.")
	f.StringArrayVar(&w.Reviewers, "reviewer", nil, "`ROLE=WHO` signs off and rejects in that role.")
	f.StringArrayVar(&w.Viewers, "viewer", nil, "`WHO` reads lanes, their logs and their diffs.")
	return cmd
}
