package checks

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

var (
	// rakeName finds what a top-level statement defines: a task, a method or a constant.
	rakeName    = lazy(`^(?:(?:(?:multi)?task|namespace|file|def)[\s(]+[:"']?|[\w:]*Task\.(?:new|create)[\s(]+[:"'])(\w+)|^([A-Z]\w*)\s*=[^=]|^(?:\w+::)*?(\w+)(?:::Core)?(?:::Rake)?Task\.(?:new|create)`)
	rakeCommand = lazy(`\b(?:sh|system|exec)[\s(]+["']([^"'\n]+)`)
	rakeWord    = lazy(`\w+`)
	rakeInert   = lazy(`^(desc|require)[\s(]+["'][^.]`)
)

// rakeBlocks splits a Rakefile into its top-level statements, under the names that they define. Those that just run have none.
func rakeBlocks(text string) map[string][]string {
	blocks, name := map[string][]string{}, ""
	for _, line := range codeLines(text) {
		if !strings.ContainsAny(line[:1], " \t})]") && !among(strings.Fields(line)[0], "end else elsif rescue ensure") {
			if name = ""; rakeInert().MatchString(line) {
				continue
			}
			if m := rakeName().FindStringSubmatch(line); m != nil {
				name = m[1] + m[2] + strings.Replace(strings.ToLower(m[3]), "rspec", "spec", 1)
			}
		}
		blocks[name] = append(blocks[name], strings.ReplaceAll(strings.TrimSpace(line), "'", `"`))
	}
	return blocks
}

func operands(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, "-") || strings.Contains(arg, "=") })
}

func (w *walker) runRake(dir string, args []string) {
	goals := cmp.Or(strings.Join(operands(args), " "), "default")
	w.entry, w.unknown = cmp.Or(w.entry, goals), true
	files := []string{w.read(path.Join(dir, "Rakefile")).text}
	for _, sub := range []string{"rakelib", "tasks", "lib/tasks"} {
		for _, name := range w.listing()[path.Join(dir, sub)] {
			if hasExt(name, ".rake") {
				files = append(files, w.read(path.Join(dir, sub, name)).text)
			}
		}
	}
	blocks, reached := rakeBlocks(strings.Join(files, "\n")), map[string]bool{"": true}
	for texts := []string{goals, strings.Join(blocks[""], "\n")}; len(texts) > 0; texts = texts[1:] {
		for _, word := range rakeWord().FindAllString(texts[0], -1) {
			if name, ok := map[string]string{"RSpec": "rspec", "TestTask": "minitest", "RuboCop": "rubocop"}[word]; ok {
				w.tool(dir, name, nil)
			}
			if !reached[word] {
				reached[word], texts = true, append(texts, strings.Join(blocks[word], "\n"))
			}
		}
		for _, m := range rakeCommand().FindAllStringSubmatch(texts[0], -1) {
			w.shell(dir, m[1])
		}
	}
	w.watch(dir, "{Rakefile,Rakefile.rb,{rakelib,tasks,lib/tasks}/*.rake}", func(s source, f facts) error {
		for name, lines := range rakeBlocks(s.text) {
			if reached[name] {
				f.add(altered, "the definition of "+cmp.Or(name, "its tasks"), strings.Join(lines, "\n"))
			}
		}
		return nil
	})
	w.watch(dir, "rakefile", appears)
}

// toxHarmless are the keys that only say what to install.
const toxHarmless = "deps extras dependency_groups description labels requires minversion min_version basepython base_python constraints"

var toxSubstitution = lazy(`\{posargs:([^{}]*)\}|\{[^{}]*\}`)

func (w *walker) runTox(dir string, args []string) {
	var chosen []string
	for i, arg := range args {
		if envs, ok := strings.CutPrefix(arg, "-e"); ok {
			chosen = append(chosen, strings.Split(cmp.Or(envs, args[min(i+1, len(args)-1)]), ",")...)
		}
	}
	w.entry = cmp.Or(w.entry, strings.Join(chosen, " "))
	w.configure(dir, "pip")
	w.watch(dir, "tox.{ini,toml}", appears)
	for _, file := range []string{"tox.ini", "setup.cfg", "tox.toml", "pyproject.toml"} {
		keys := func(root *value, visit func(label string, v *value)) {
			if file == "pyproject.toml" {
				root = cmp.Or(append(at(root, "tool.tox"), &value{})...)
			}
			list := at(root, "env_list.*")
			envs := strings.Join(chosen, " ")
			if envs == "" {
				envs = textAt(root, "tox.envlist") + textAt(root, "tox.env_list") + canonical(&value{Children: list}, "")
			}
			sections := at(root, "env.*")
			for _, s := range root.Children {
				if among(s.Key, "tox tox:tox testenv env_run_base") || strings.HasPrefix(s.Key, "testenv:") {
					sections = append(sections, s)
				}
			}
			for _, s := range sections {
				if name, _, _ := strings.Cut(strings.TrimPrefix(s.Key, "testenv:"), "{"); !among(name, "tox tox:tox testenv env_run_base") && !strings.Contains(envs, name) {
					continue
				}
				for _, v := range s.Children {
					if among(v.Key, "envlist env_list") {
						list = append(list, v)
					} else if !among(v.Key, toxHarmless) {
						visit(s.Key+"."+v.Key, v)
					}
				}
			}
			// The versions of Python come and go.
			for _, v := range list {
				for _, env := range toxEnv().FindAllString(v.Text, -1) {
					if len(chosen) == 0 {
						visit("envlist", &value{Text: env})
					}
				}
			}
		}
		w.watch(dir, file, document(func(root *value, f facts) {
			keys(root, func(label string, v *value) {
				if label == "envlist" {
					f.add(lost, label, v.Text)
				} else {
					f.add(altered, label, canonical(v, ""))
				}
			})
		}))
		keys(w.document(path.Join(dir, file)), func(_ string, v *value) {
			if !strings.HasPrefix(v.Key, "commands") {
				return
			}
			w.shell(dir, toxSubstitution().ReplaceAllString(strings.NewReplacer("{envpython}", "python", "{toxinidir}", ".").Replace(v.Text), "$1"))
			for _, command := range v.Children {
				var words []string
				for _, word := range command.Children {
					words = append(words, word.Text)
				}
				w.run(dir, words)
			}
		})
	}
	w.unknown = true
}

var toxEnv = lazy(`[A-Za-z]+`)
