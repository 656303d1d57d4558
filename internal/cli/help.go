package cli

import (
	"cmp"
	"embed"
	"strings"

	"github.com/spf13/cobra"
)

// details holds what a command's help says after its introduction, in files such as help/memory-list.txt.
//
//go:embed help
var details embed.FS

func addDetails(cmd *cobra.Command) {
	name := strings.ReplaceAll(strings.TrimPrefix(cmd.CommandPath(), "kubectl lane "), " ", "-")
	if text, err := details.ReadFile("help/" + name + ".txt"); err == nil {
		cmd.Long = strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short+".")) + "\n\n" + string(text)
	}
	for _, child := range cmd.Commands() {
		addDetails(child)
	}
}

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
