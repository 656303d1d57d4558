package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// addGroup lists commands under one heading of the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// shortenHelp leaves kubectl's flags to `kubectl options`, as kubectl's own help does.
// They would bury a command's few, and hiding them would also stop their completion.
func shortenHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.NewReplacer(
		".LocalFlags.", ".LocalNonPersistentFlags.",
		"{{if .HasAvailableInheritedFlags}}", "{{if or .HasAvailableInheritedFlags .HasAvailablePersistentFlags}}",
		"Global Flags:\n{{.InheritedFlags.FlagUsages | trimTrailingWhitespaces}}",
		"kubectl's flags for reaching a cluster apply too, such as -n, --context and --as: see \"kubectl options\".",
	).Replace(root.UsageTemplate()))
}
