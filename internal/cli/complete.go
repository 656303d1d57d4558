package cli

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/scaffold"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// completionPatience keeps a cluster that does not answer from freezing a shell.
const completionPatience = 5 * time.Second

// Arguments gives Run's arguments for a command line. To complete a plugin, kubectl
// runs kubectl_complete-lane, so a link of that name to this program is all it takes.
func Arguments(line []string) []string {
	if strings.TrimSuffix(filepath.Base(line[0]), ".exe") == "kubectl_complete-lane" {
		return append([]string{cobra.ShellCompRequestCmd}, line[1:]...)
	}
	return line[1:]
}

// nameSource asks the cluster what may follow the arguments so far.
type nameSource func(ctx context.Context, ws *laneclient.Client, args []string) ([]string, error)

// addCompletions goes by the words in capitals of each command's usage, and by the names of its flags.
func addCompletions(root *cobra.Command, flags *genericclioptions.ConfigFlags) {
	ask := func(source nameSource) cobra.CompletionFunc {
		return func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
			ctx, cancel := context.WithTimeout(cmd.Context(), completionPatience)
			defer cancel()
			var names []string
			if ws, err := laneclient.Connect(flags); err == nil && source != nil {
				names, _ = source(ctx, ws, args) // a shell has no place for an error
			}
			return matching(names, prefix)
		}
	}
	byWord := map[string]nameSource{"LANE": laneNames, "CHECK": checkNames, "CONTRACT": fromContracts(func(n view.Names) []string { return n.Contracts })}
	byFlag := map[string]cobra.CompletionFunc{
		"role": ask(roleNames), "check": ask(requirementNames), "depends-on": ask(laneNames),
		"repository": ask(fromContracts(func(n view.Names) []string { return n.Repositories })),
		"agent":      ask(fromContracts(func(n view.Names) []string { return n.Agents })),
		"scenario":   ask(fromContracts(func(n view.Names) []string { return n.Scenarios })),
		"mode":       command.FixedNames(v1alpha1.Strings(laneModes)), "phase": command.FixedNames(lanePhases), "result": command.FixedNames(slices.Sorted(maps.Keys(attestable))),
		"ecosystem": command.FixedNames(scaffold.Ecosystems()), "harness": command.FixedNames(scaffold.Harnesses()), "model-api": command.FixedNames(scaffold.ModelAPIs()),
		"forge": command.FixedNames(scaffold.Forges()),
	}
	for _, cmd := range root.Commands() {
		for name, complete := range byFlag {
			command.CompleteFlag(cmd, name, complete)
		}
		words := strings.Fields(cmd.Use)[1:]
		cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
			if len(args) >= len(words) {
				return matching(nil, prefix)
			}
			word := strings.Trim(words[len(args)], "[(|)]")
			if word == "DIR" {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return ask(byWord[word])(cmd, args, prefix)
		}
	}
	command.CompleteFlag(root, "namespace", ask(namespaceNames))
	command.CompleteFlag(root, "context", func(_ *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
		config, _ := flags.ToRawKubeConfigLoader().RawConfig() // an unreadable one has no contexts
		return matching(slices.Collect(maps.Keys(config.Contexts)), prefix)
	})
}

// matching leaves out a name that a shell would not take as one plain word.
func matching(names []string, prefix string) ([]string, cobra.ShellCompDirective) {
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) || text.ShellWord(name) != name })
	return slices.Compact(slices.Sorted(slices.Values(names))), cobra.ShellCompDirectiveNoFileComp
}
