package starter

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const defaultNode = "24"

type packageJSON struct {
	Scripts        map[string]json.RawMessage `json:"scripts"` // some keep a list of comments there
	PackageManager string                     `json:"packageManager"`
	Engines        json.RawMessage            `json:"engines"`
	Workspaces     json.RawMessage            `json:"workspaces"`
}

func (m packageJSON) script(name string) (line string) {
	_ = json.Unmarshal(m.Scripts[name], &line) // absent or not text: no script
	return line
}

// nodeChecks are cheapest first. Each lists the configuration of its usual tools
// whether or not the project has any, since adding a file changes as much as editing one.
var nodeChecks = []struct {
	name               string
	scripts, definedBy []string
}{
	{"format", []string{"format:check", "fmt:check", "prettier:check"}, []string{"**/.prettier*", "**/prettier.config.*", "**/biome.json*", "**/.editorconfig"}},
	{"lint", []string{"lint"}, []string{"**/.eslint*", "**/eslint.config.*", "**/biome.json*", "**/.oxlintrc*"}},
	{"types", []string{"typecheck", "type-check", "check-types"}, []string{"**/tsconfig*.json"}},
	{"build", []string{"build"}, []string{"**/tsconfig*.json"}},
	{"test", []string{"test"}, []string{"**/jest.config.*", "**/vitest.*", "**/vite.config.*", "**/.mocharc*"}},
}

var (
	// nodeVersion is a major version or, as in lts/jod, the name of one. The image has a tag for each.
	nodeVersion = regexp.MustCompile(`(?m)^\s*(?:v|lts/)?(\d+|\b(?:gallium|hydrogen|iron|jod|krypton)\b)`)
	// boundedEngine is the last alternative of a range, unless that is open-ended.
	boundedEngine = regexp.MustCompile(`"node"\s*:\s*"(?:[^"]*\|\|)?\s*[~^=v]?(\d+)[^"|]*"`)
	// noVerdict is a script that rewrites files, never ends, or is the one of npm init.
	noVerdict  = regexp.MustCompile(`\s--(?:fix|write|watch|watchAll)(?:\s|$)|no test specified`)
	scriptWord = regexp.MustCompile(`[\w./:@-]+`)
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
		mentioned:  p.hosts(".npmrc", ".yarnrc", ".yarnrc.yml", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock"),
	}
	if manager.name == "npm" && p.has("bun.lock", "bun.lockb", "deno.lock") {
		t.notes = append(t.notes, "The project has a lockfile of Bun or Deno, which npm does not read: to use that tool, change the image, setup and checks.")
	}
	manifests := "package.json"
	if manifest.Workspaces != nil || p.has("pnpm-workspace.yaml") {
		manifests = "**/package.json"
	}

	for _, kind := range nodeChecks {
		i := slices.IndexFunc(kind.scripts, func(name string) bool { return manifest.script(name) != "" })
		if i < 0 {
			continue
		}
		script := kind.scripts[i]
		lines, programs := manifest.reach(p, script)
		if noVerdict.MatchString(lines) || kind.name == "build" && p.matches("dist") {
			t.notes = append(t.notes, fmt.Sprintf("The script %s is not a check: it would change tracked files, never end, or always fail.", script))
			continue
		}
		check := v1alpha1.Check{
			Name:      kind.name,
			Command:   words(manager.program + " run " + script),
			DefinedBy: globs(slices.Concat([]string{manifests, ".npmrc", "node_modules"}, manager.settings, kind.definedBy, programs)...),
		}
		if coverage && kind.name == "test" {
			measureNode(&check, lines)
		}
		t.checks = append(t.checks, check)
	}
	return t
}

// reach follows a script into those that it calls. It returns their text, and the project's own programs that they start.
func (m packageJSON) reach(p *project, script string) (lines string, programs []string) {
	for names, i := []string{script}, 0; i < len(names); i++ {
		line := m.script(names[i])
		if line == "" {
			continue
		}
		lines += line + "\n"
		called, previous := []string{"pre" + names[i], "post" + names[i]}, ""
		for _, word := range scriptWord.FindAllString(line, -1) {
			if slices.Contains([]string{"npm", "run", "yarn", "pnpm", "run-s", "run-p"}, previous) {
				called = append(called, word)
			}
			starts := strings.HasPrefix(word, "./") || slices.Contains([]string{"", "node", "sh", "bash", "tsx", "ts-node"}, previous)
			if starts && p.has(path.Clean(word)) {
				programs = append(programs, path.Clean(word))
			}
			previous = word
		}
		for _, name := range called {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return lines, programs
}

// measureNode leaves Jest and Vitest alone, which transform code where V8's coverage cannot follow.
func measureNode(check *v1alpha1.Check, lines string) {
	if strings.Contains(lines, "jest") || strings.Contains(lines, "vitest") {
		return
	}
	check.Command = append(words("npx --yes c8@10 --reporter=lcovonly"), check.Command...)
	check.DefinedBy = append(check.DefinedBy, ".c8rc*", ".nycrc*")
	check.Reports.Coverage = "coverage/lcov.info"
}
