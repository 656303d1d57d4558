package scaffold

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const defaultNode = "24"

type nodeCheck struct {
	name    string
	scripts []string
}

// nodeChecks are cheapest first.
var nodeChecks = []nodeCheck{
	{"format", []string{"format:check", "fmt:check", "prettier:check", "format"}},
	{"lint", []string{"lint"}},
	{"types", []string{"typecheck", "type-check", "check-types"}},
	{"build", []string{"build"}},
	{"test", []string{"test", "test:unit", "test-unit"}},
}

var (
	// nodeVersion is a major version or, as in lts/jod, the name of one. The image has a tag for each.
	nodeVersion = regexp.MustCompile(`(?m)^\s*(?:v|lts/)?(\d+|\b(?:gallium|hydrogen|iron|jod|krypton)\b)`)
	// boundedEngine is the last alternative of a range, unless that is open-ended.
	boundedEngine = regexp.MustCompile(`"node"\s*:\s*"(?:[^"]*\|\|)?\s*[~^=v]?(\d+)[^"|]*"`)
	bunTest       = regexp.MustCompile(`["']bun:test["']`)
	formatCheck   = regexp.MustCompile(`\s(?:--check|-c|--list-different)\b`)
	// proseTools read documentation.
	proseTools = regexp.MustCompile(`prettier|dprint|markdown|remark|spell|docusaurus|vitepress|vuepress|eleventy|astro|\bdocs?\b|\bmdx?\b`)
)

func node(p *project, coverage bool) toolchain {
	var manifest packageJSON
	p.fail("package.json", json.Unmarshal([]byte(p.text("package.json")), &manifest))
	version := p.find(nodeVersion, ".nvmrc", ".node-version")
	if m := boundedEngine.FindSubmatch(manifest.Engines); m != nil {
		version = cmp.Or(version, string(m[1]))
	}
	manager := packageManagerOf(p, manifest.PackageManager)
	t := toolchain{
		name:       "Node with " + manager.name,
		image:      "node:" + cmp.Or(version, defaultNode),
		setup:      manager.install,
		registries: manager.registries,
		mentioned:  p.hosts(".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock"),
		hasNPM:     true,
	}
	if manager.name == "npm" && p.has("deno.lock") {
		t.notes = append(t.notes, "The project has a lockfile of Deno, which npm does not read: to use that tool, change the image, setup and checks.")
	}

	for _, kind := range nodeChecks {
		var command string
		script := kind.script(p, manifest, &t)
		switch {
		case script != "":
			command = " run " + script
		case kind.name == "test" && manager.name == "bun" && p.anyHolds(bunTest, p.matching("**/*[._]{test,spec}.{js,jsx,ts,tsx}")):
			command = " test"
		default:
			continue
		}
		lines := manifest.reach(script)
		check := v1alpha1.Check{Name: kind.name, Command: words(manager.program + command)}
		if coverage && kind.name == "test" && manager.name != "bun" {
			measureNode(&check, lines)
		}
		if kind.name == "format" || proseTools.MatchString(lines) {
			t.readProse = append(t.readProse, v1alpha1.Name(kind.name))
		}
		t.checks = append(t.checks, check)
	}
	return t
}

// script picks a script that the project can pass, by preference one that its CI runs. The toolchain is told why not another.
func (kind nodeCheck) script(p *project, manifest packageJSON, t *toolchain) string {
	inCI := manifest.called(strings.Join(p.gates(), "\n"))
	calledInCI := func(name string) bool { return slices.Contains(inCI, name) }
	first := slices.DeleteFunc(slices.Clone(kind.scripts), func(name string) bool { return !calledInCI(name) })
	rest := slices.DeleteFunc(slices.Clone(kind.scripts), calledInCI)
	for _, name := range append(first, rest...) {
		lines := manifest.reach(name)
		if lines == "" || name == "format" && !formatCheck.MatchString(lines) {
			continue
		}
		why := whyUnfit(lines)
		switch {
		case why != "":
		case kind.name == "build" && p.matches("dist"):
			why = "it would change the tracked files in dist"
		// A project cannot do without these two. Any other script decays unless CI, where there is one, runs it.
		case kind.name != "build" && kind.name != "test" && len(p.jobs()) > 0 && !calledInCI(name):
			why = notInCI
		default:
			return name
		}
		t.omit("The script "+name, why)
	}
	return ""
}

// measureNode leaves Jest and Vitest alone, which transform code where V8's coverage cannot follow.
func measureNode(check *v1alpha1.Check, lines string) {
	if strings.Contains(lines, "jest") || strings.Contains(lines, "vitest") {
		return
	}
	check.Command = append(words("npx --yes c8@10 --reporter=lcovonly"), check.Command...)
	check.Reports.Coverage = "coverage/lcov.info"
}
