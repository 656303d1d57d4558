// Command reference writes docs/reference from the CRDs, the plugin's commands, the metrics and api/reason.
// Run it in the repository's root. Its argument is the tree to read the CRDs from and write the pages to.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/internal/metrics"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference TREE")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(tree string) error {
	api, err := apiPage(os.DirFS(filepath.Join(tree, "config/crd/bases")))
	if err != nil {
		return err
	}
	source, err := os.ReadFile("api/reason/reason.go")
	if err != nil {
		return err
	}
	reasons, err := reasonsPage(source)
	if err != nil {
		return err
	}
	dir := filepath.Join(tree, "docs/reference")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	plugin := pluginPage(cli.NewCommand(genericiooptions.IOStreams{}))
	for name, p := range map[string]*page{"api.md": api, "reasons.md": reasons, "plugin.md": plugin, "metrics.md": metricsPage()} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(p.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func metricsPage() *page {
	p := newPage("Metrics", "internal/metrics")
	p.block("The manager exports these metrics, and the usual ones of controller-runtime and Go.")
	p.table("Metric", "Type", "Labels", "Meaning")
	for _, d := range metrics.Descriptors() {
		p.row(code(string(d.Name)), d.Type, code(d.Labels...), prose(d.Help))
	}
	p.block("## Limits")
	p.block(fmt.Sprintf(metricLimits, metrics.MaxWorkspaces, metrics.MaxNames, metrics.Other))
	return p
}

const metricLimits = `<!-- test: metric-limits -->
A replica names the first %d workspaces that it sees, and in each the first %d checks and the first %[2]d rules. It counts the rest under %q. Names are cut at 128 bytes, and a restart frees them. A workspace has at most 873 series.

A lane names 16 rules for its tool calls, and counts further ones under %[3]q. Of the rules that one revision breaks, 16 are counted.`

// page is Markdown that is being written.
type page struct{ strings.Builder }

func newPage(title, source string) *page {
	p := &page{}
	fmt.Fprintf(p, "<!-- Generated from %s by make generate. Do not edit. -->\n", source)
	p.block("# " + title)
	return p
}

func (p *page) block(text string) { fmt.Fprintf(p, "\n%s\n", text) }

func (p *page) table(columns ...string) {
	p.WriteString("\n")
	p.row(columns...)
	p.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(p, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	p.WriteString("|\n")
}

// prose puts a comment on one line, and keeps Markdown from reading a glob or a <placeholder> in it as markup.
func prose(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i := 0; i < len(parts); i += 2 { // the odd parts are code
		parts[i] = markup.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

var markup = strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`, "[", `\[`, "$", `\$`, "~", `\~`, "__", `\_\_`)

// code lists words as code.
func code(words ...string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

// link leads to a heading of the same page, by the anchor that GitHub gives it.
func link(text, heading string) string {
	return fmt.Sprintf("[%s](#%s)", text, strings.NewReplacer(" ", "-", ".", "").Replace(strings.ToLower(heading)))
}
