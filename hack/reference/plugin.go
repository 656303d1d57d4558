package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func pluginPage(root *cobra.Command) *page {
	p := newPage(root.CommandPath(), "the help texts in internal/cli")
	commands := descendants(root)
	p.table("Command", "Purpose")
	for _, cmd := range commands {
		p.row(link(code(strings.TrimPrefix(cmd.CommandPath(), root.CommandPath()+" ")), cmd.CommandPath()), prose(cmd.Short))
	}
	writeHelp(p, root.Long)
	for _, cmd := range commands {
		p.block("## " + cmd.CommandPath())
		if cmd.Runnable() {
			p.block(code(cmd.UseLine()))
		}
		if cmd.Aliases != nil {
			p.block("Also: " + code(cmd.Aliases...) + ".")
		}
		if cmd.Long == "" {
			p.block(prose(cmd.Short) + ".")
		}
		writeHelp(p, cmd.Long)
		writeVerbatim(p, "sh", cmd.Example)
		flags := cmd.LocalFlags()
		for _, name := range []string{"allow-missing-template-keys", "show-managed-fields", "template"} {
			_ = flags.MarkHidden(name) // these come with kubectl's -o, which not every command has
		}
		writeVerbatim(p, "text", flags.FlagUsagesWrapped(110))
	}
	return p
}

// descendants leaves out the commands under completion, whose help is cobra's own.
func descendants(parent *cobra.Command) (all []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() || cmd.IsAdditionalHelpTopicCommand() {
			all = append(all, cmd)
		}
		if cmd.Name() != "completion" {
			all = slices.Concat(all, descendants(cmd))
		}
	}
	return all
}

// writeHelp keeps the layout of indented paragraphs, which are tables or commands.
func writeHelp(p *page, help string) {
	for paragraph := range strings.SplitSeq(help, "\n\n") {
		if strings.HasPrefix(paragraph, " ") || strings.Contains(paragraph, "\n ") {
			writeVerbatim(p, "text", paragraph)
		} else if strings.TrimSpace(paragraph) != "" {
			p.block(prose(paragraph))
		}
	}
}

func writeVerbatim(p *page, language, text string) {
	if text != "" {
		p.block("```" + language + strings.ReplaceAll("\n"+strings.TrimRight(text, "\n"), "\n  ", "\n") + "\n```")
	}
}
