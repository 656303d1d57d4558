package checks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

const (
	installHooks = "preinstall install postinstall prepublish preprepare prepare postprepare"
	// dirOptions name the package to run in, and memberOptions some of a workspace's.
	dirOptions    = "--prefix -C --dir --cwd"
	memberOptions = "-w --workspace -F --filter --scope"
)

// runPackages follows a package manager, or a program that runs several scripts.
func (w *walker) runPackages(dir, manager string, args []string) {
	var words, members []string
	all := among(manager, "turbo lerna nx")
	for i := 0; i < len(args); i++ {
		option, text, joined := strings.Cut(args[i], "=")
		if among(option, dirOptions+" "+memberOptions) && !joined && i+1 < len(args) && (option != "-w" || manager == "npm") {
			i++
			text = args[i]
		}
		switch {
		case among(option, dirOptions):
			dir = path.Join(dir, text)
		case among(option, memberOptions) && text != "":
			members = append(members, text)
		case among(option, "-r --recursive --workspaces -ws --ws") || len(words) == 0 && among(option, "workspaces foreach recursive"):
			all = true
		case option == "workspace" && len(words) == 0 && i+1 < len(args):
			i++
			members = append(members, args[i])
		case !strings.HasPrefix(option, "-"):
			words = append(words, args[i])
		}
	}
	w.configure(dir, "npm")
	w.configure(dir, manager)
	w.options(dir, args)
	dirs := []string{dir}
	if all || len(members) > 0 {
		dirs = w.members(dir, members)
	}
	for _, dir := range dirs {
		w.runScripts(dir, manager, words)
	}
}

func (w *walker) runScripts(dir, manager string, words []string) {
	explicit := len(words) > 1 && among(words[0], "run run-script run-many")
	if explicit {
		words = words[1:]
	}
	switch {
	case !among(manager, "npm pnpm yarn bun"):
		for _, word := range words {
			if !w.packageScripts(dir, strings.TrimPrefix(word, "npm:")) && manager == "concurrently" {
				w.shell(dir, word)
			}
		}
	case len(words) == 0 || !explicit && among(words[0], "install i ci clean-install rebuild"):
		for _, dir := range append(w.members(dir, nil), dir) {
			for hook := range strings.FieldsSeq(installHooks) {
				w.packageScript(dir, hook)
			}
		}
	case explicit && w.packageScripts(dir, words[0]):
	case manager == "bun" && words[0] == "test":
		w.tool(dir, "bun", words)
	case among(words[0], "t tst test it cit"):
		w.packageScripts(dir, "test")
	case !explicit && among(words[0], "config audit cache ls add pack"):
	case w.packageScripts(dir, words[0]):
	case manager == "npm":
		w.unknown = true
	case words[0] == "exec":
		w.run(dir, words[1:])
	case !w.script(dir, words[0], false):
		w.run(dir, words)
	}
}

// packageScripts follows the scripts that match a name, with their hooks, and reports whether there is one.
func (w *walker) packageScripts(dir, name string) (found bool) {
	w.entry = cmp.Or(w.entry, name)
	names := []string{name}
	if prefix, _, wild := strings.Cut(name, "*"); wild {
		names = nil
		for _, script := range at(w.document(path.Join(dir, "package.json")), "scripts.*") {
			if strings.HasPrefix(script.Key, prefix) {
				names = append(names, script.Key)
			}
		}
		w.watch(dir, "package.json", document(func(root *value, f facts) {
			for _, script := range at(root, "scripts.*") {
				if strings.HasPrefix(script.Key, prefix) {
					f.add(altered, "scripts."+script.Key, script.Text)
				}
			}
		}))
	}
	for _, name := range names {
		found = w.packageScript(dir, name) || found
		w.packageScript(dir, "pre"+name)
		w.packageScript(dir, "post"+name)
	}
	return found
}

func (w *walker) packageScript(dir, name string) bool {
	key := "scripts." + name
	line := textAt(w.document(path.Join(dir, "package.json")), key)
	if w.first("package", dir, name) {
		w.watch(dir, "package.json", document(func(root *value, f facts) {
			for _, script := range at(root, key) {
				f.add(altered, key, plainShell(script.Text))
			}
			if strings.Contains(line, "npm_package_config") {
				f.note(altered, root, "config")
			}
		}))
		w.shell(dir, line)
	}
	return line != ""
}

// members gives the directories of a workspace's packages: those that are named, or else all.
func (w *walker) members(dir string, names []string) (all []string) {
	const keys = "workspaces.* workspaces.packages.* packages.*"
	var patterns, named []string
	for _, file := range []string{"package.json", "pnpm-workspace.yaml", "lerna.json"} {
		w.watch(dir, file, document(func(root *value, f facts) {
			for key := range strings.FieldsSeq(keys) {
				for _, v := range at(root, key) {
					if strings.HasPrefix(v.Text, "!") {
						f.add(gained, "workspaces", v.Text)
					} else if v.Text != "" {
						f.add(lost, "workspaces", v.Text)
					}
				}
			}
		}))
		for key := range strings.FieldsSeq(keys) {
			for _, v := range at(w.document(path.Join(dir, file)), key) {
				if pattern := path.Join(escapes.Replace(dir), v.Text, "package.json"); v.Text != "" && glob.Validate(pattern) == nil {
					patterns = append(patterns, pattern)
				}
			}
		}
	}
	if len(patterns) == 0 {
		return []string{dir}
	}
	set := glob.Granting(patterns...)
	for _, member := range slices.Sorted(maps.Keys(w.listing())) {
		if manifest := path.Join(member, "package.json"); slices.Contains(w.dirs[member], "package.json") && set.Has(manifest) {
			all = append(all, member)
			if slices.ContainsFunc(names, func(name string) bool {
				return name == textAt(w.document(manifest), "name") || path.Join(dir, name) == member
			}) {
				named = append(named, member)
			}
		}
	}
	if len(names) > 0 && len(named) == len(names) {
		return named
	}
	return all
}
