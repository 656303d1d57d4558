package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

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
