// Package command holds what the plugin's commands share: exit statuses, flags, input and output as data.
package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// ExitError ends the program with Code. The command has said all there is to say.
type ExitError struct{ Code int }

func (e ExitError) Error() string { return fmt.Sprintf("exit status %d", e.Code) }

// ExitDenied is the status of a verdict against a change or a request.
const ExitDenied = 1

// ExitInterrupted is what a shell reports for a program that SIGINT ended.
const ExitInterrupted = 130

// RefuseEmpty keeps a script's unset variable from getting the answer for a flag's default.
func RefuseEmpty(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty: give it a value, or leave it out", name)
		}
	}
	return nil
}

// Choices takes names newest first, and lists the newest few, oldest first.
func Choices(names []string) string {
	const most = 20
	var list []string
	for _, name := range names {
		if len(list) <= most && !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	if len(list) > most {
		list[most] = "…"
	}
	slices.Reverse(list)
	return cmp.Or(strings.Join(list, ", "), "none")
}

func FixedNames(names []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
}

func CompleteFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(name, complete) // it fails if there is no such flag, or it is done already
}
