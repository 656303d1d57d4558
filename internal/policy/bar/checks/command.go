package checks

import (
	"path"
	"slices"
	"strings"
)

var (
	assignment  = lazy(`^[A-Za-z_]\w*=`)
	programWord = lazy(`^[\w-]+$`)
)

// programName drops a program's directory and version.
func programName(word string) string {
	name, _, _ := strings.Cut(path.Base(word), "@")
	if strings.HasPrefix(name, "python") || strings.HasPrefix(name, "pip3") {
		return strings.TrimRight(name, "0123456789.")
	}
	return name
}

// run follows one command.
func (w *walker) run(dir string, args []string) {
	for len(args) > 0 && assignment().MatchString(args[0]) {
		name, text, _ := strings.Cut(args[0], "=")
		w.assign(dir, name, text)
		args = args[1:]
	}
	if len(args) == 0 || !w.first("run", dir, strings.Join(args, "\x00")) {
		return
	}
	if w.steps++; w.steps > maxSteps {
		return
	}
	name, rest := programName(args[0]), args[1:]
	own := strings.Contains(args[0], "/") && w.script(dir, args[0], false)
	if command, ok := w.unwrap(dir, name, rest); ok {
		w.run(dir, command)
		return
	}
	switch {
	case among(name, "sh bash dash zsh ash source ."):
		w.runShell(dir, rest)
	case among(name, "npm pnpm yarn bun turbo lerna nx run-s run-p npm-run-all concurrently"):
		w.runPackages(dir, name, rest)
	case among(name, "make gmake"):
		w.runMake(dir, rest)
	case name == "rake":
		w.runRake(dir, rest)
	case name == "tox":
		w.runTox(dir, rest)
	case among(name, "node tsx ts-node babel-node python ruby perl"):
		w.interpret(dir, name, rest)
	case w.tool(dir, name, rest), own, among(name, inert):
	default:
		// An unknown program may keep its settings where most do, and may be a wrapper.
		w.unknown = true
		if w.first("unknown", dir, name) && programWord().MatchString(name) && !among(name, "version name dependencies") {
			w.watch(dir, "{."+name+"rc*,"+name+".config.*,"+name+".conf.*,."+name+".{yml,yaml,toml,json}}", whole)
			w.watch(dir, "package.json", parts(name))
			w.watch(dir, "pyproject.toml", parts("tool."+name))
		}
		w.options(dir, rest)
		if i := slices.IndexFunc(rest, isProgram); i >= 0 {
			w.run(dir, rest[i:])
		}
	}
}

func isProgram(word string) bool {
	return tools()[word] != nil || among(word, "npm pnpm yarn bun make rake tox node python ruby sh bash") || hasExt(word, ".sh")
}

// unwrap gives the command that a wrapper starts.
func (w *walker) unwrap(dir, name string, args []string) (command []string, ok bool) {
	valued, ok := wrappers[name]
	if !ok && len(args) > 0 {
		valued, ok = wrappers[name+" "+args[0]]
		args = args[1:]
	}
	if !ok {
		return nil, false
	}
	w.configure(dir, name)
	for len(args) > 0 && args[0] != "" && strings.ContainsAny(args[0][:1], "-0123456789") {
		if among(args[0], valued) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	switch {
	case len(args) == 1 && strings.Contains(args[0], " "):
		return []string{"sh", "-c", args[0]}, true
	case len(args) > 0 && hasExt(args[0], ".py"):
		return append([]string{"python"}, args...), true
	}
	return args, true
}

func (w *walker) runShell(dir string, args []string) {
	inline := false
	for i, arg := range args {
		switch {
		case arg == "-n": // it only reads the script, for its syntax
			return
		case strings.HasPrefix(arg, "-") || strings.HasPrefix(arg, "+"):
			inline = inline || !strings.HasPrefix(arg, "--") && strings.Contains(arg, "c")
		case i > 0 && strings.HasPrefix(args[i-1], "-") && strings.HasSuffix(args[i-1], "o"):
		case inline:
			w.shell(dir, arg)
			return
		default:
			w.unknown = !w.script(dir, arg, true) || w.unknown
			return
		}
	}
}

// interpret follows a command such as node FILE or python -m MODULE.
func (w *walker) interpret(dir, name string, args []string) {
	if len(args) > 0 && name != "python" && among(args[0], "--check -c -wc -cw") {
		return // it only reads the files, for their syntax
	}
	w.options(dir, args)
	for i, arg := range args {
		switch {
		case arg == "--test":
			w.tool(dir, "node", nil)
			return
		case arg == "--run" && i+1 < len(args):
			w.runPackages(dir, "npm", []string{"run", args[i+1]})
			return
		case among(arg, "-m -S") && i+1 < len(args):
			// A file with the module's name stands in for it.
			w.watch(dir, escapes.Replace(args[i+1])+"{.py,/__init__.py,/__main__.py}", appears)
			if !w.script(dir, strings.ReplaceAll(args[i+1], ".", "/")+".py", false) {
				w.run(dir, args[i+1:])
			}
			return
		case strings.HasPrefix(arg, "-") || i > 0 && among(args[i-1], fileOptions+" -W -X -I"):
		case strings.Contains(arg, "node_modules/") || path.Base(arg) == "manage.py":
			w.script(dir, arg, false)
			w.run(dir, append([]string{strings.TrimSuffix(path.Base(arg), ".js")}, args[i+1:]...))
			return
		default:
			if name == "ruby" && strings.Contains(arg+w.read(path.Join(dir, arg)).text, "test") {
				w.tool(dir, "minitest", nil)
			}
			w.unknown = true
			if !w.script(dir, arg, false) && name == "node" {
				w.script(dir, arg+".js", false)
			}
			return
		}
	}
}
