package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// laneName also takes a lane as -o name prints it, or as kubectl would name it.
func laneName(arg string) string {
	resource, name, ok := strings.Cut(arg, "/")
	resource = strings.TrimSuffix(resource, "."+v1alpha1.GroupVersion.Group)
	if ok && containsFold([]string{"agentlane", "agentlanes"}, resource) {
		return name
	}
	return arg
}

func oneLane(cmd *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("name one lane, as in `%s fix-redirect`", cmd.CommandPath())
	}
	return nil
}

// addSelector lets -l take the place of the arguments that otherwise name one lane.
func (r *reporter) addSelector(cmd *cobra.Command, one cobra.PositionalArgs) {
	cmd.Flags().StringVarP(&r.selector, "selector", "l", "", "the lanes with these labels, such as task=upgrade, in place of one lane")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch selector, err := labels.Parse(r.selector); {
		case !cmd.Flags().Changed("selector"):
			return one(cmd, args)
		case len(args) > 0:
			return errors.New("give either a lane's name or -l, not both")
		case err != nil:
			return fmt.Errorf("-l takes labels, as in task=upgrade: %w", err)
		case selector.Empty(): // a script's unset variable must not select every lane
			return errors.New("-l is empty: give labels, as in task=upgrade")
		}
		return nil
	}
}

// refuseRepeats keeps a flag that takes one value from dropping all but its last. kubectl's own flags
// only get a warning, because aliases and wrappers rely on the last one winning there.
func refuseRepeats(root *cobra.Command, args []string, warnings io.Writer) (repeats error) {
	cmd, args, err := root.Find(args)
	if err != nil {
		return nil //nolint:nilerr // running the command reports it
	}
	cmd.InitDefaultHelpFlag()
	given := map[string]string{}
	_ = cmd.Flags().ParseAll(args, func(flag *pflag.Flag, value string) error { // this sets nothing
		earlier, again := given[flag.Name]
		given[flag.Name] = value
		switch _, addsUp := flag.Value.(pflag.SliceValue); {
		case !again || addsUp || earlier == value:
		case root.PersistentFlags().Lookup(flag.Name) == flag:
			fmt.Fprintf(warnings, "Warning: --%s is given more than once, and as in kubectl only the last counts.\n", flag.Name)
		default:
			repeats = fmt.Errorf("--%s takes one value, and is given both %q and %q: leave one out", flag.Name, earlier, value)
		}
		return nil
	})
	return repeats
}

// laneAndNoNote knows the mistake of giving a decision's note as an argument.
func laneAndNoNote(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("name one lane and give any note with -m, as in `%s fix-redirect -m \"A note.\"`", cmd.CommandPath())
	}
	return oneLane(cmd, args)
}

func laneAndCheck(cmd *cobra.Command, args []string) error {
	if len(args) != 2 {
		return fmt.Errorf("name a lane and a check, as in `%s fix-redirect staging`", cmd.CommandPath())
	}
	return nil
}
