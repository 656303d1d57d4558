package checks

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// makefile is the base's, with its includes, and what the goals reach in it.
type makefile struct {
	rules         []*statement
	variables     map[string][]*statement
	values        map[string]string
	targets, used map[string]bool
	goals         []string
	defaulted     bool
}

func (m *makefile) expand(text string) string {
	for range 8 {
		text = makeExpansion().ReplaceAllStringFunc(text, func(ref string) string {
			if ref == "$$" {
				return "\x01"
			}
			if value, ok := m.values[ref[2:len(ref)-1]]; ok && len(text)*len(value) < 16*maxWord {
				return value
			}
			return "\x01_"
		})
	}
	return strings.ReplaceAll(text, "\x01", "$")
}

// use marks the variables that a text refers to.
func (m *makefile) use(text string) {
	for _, ref := range makeReference().FindAllStringSubmatch(text, -1) {
		if name := ref[1] + ref[2] + ref[3]; !m.used[name] {
			m.used[name] = true
			for _, s := range m.variables[name] {
				m.use(s.String())
			}
		}
	}
}

// makes gives a target of a rule that the goals reach.
func (m *makefile) makes(s *statement) string {
	for target := range strings.FieldsSeq(m.expand(strings.Join(s.targets, " "))) {
		if m.targets[target] {
			return target
		}
		if prefix, suffix, pattern := strings.Cut(target, "%"); pattern {
			for reached := range m.targets {
				if strings.HasPrefix(reached, prefix) && strings.HasSuffix(reached, suffix) {
					return target
				}
			}
		}
	}
	return ""
}

func firstTarget(all []*statement) string {
	for _, s := range all {
		if len(s.targets) > 0 && s.targets[0][0] != '.' && !strings.Contains(s.targets[0], "%") {
			return s.targets[0]
		}
	}
	return ""
}

// view sees what the goals reach on the base. Anything else can only come into play through a change to that.
func (m *makefile) view(file source, f facts) error {
	if len(file.text) > 1<<20 {
		return errors.New("it is larger than 1 MiB")
	}
	all := parseMake(file.text)
	if m.defaulted {
		f.add(altered, "its first target", firstTarget(all))
	}
	for _, s := range all {
		switch target := m.makes(s); {
		case s.variable != "":
			if m.used[s.variable] || strings.Contains(s.head, "export") || makeAmbient().MatchString(s.variable) || makeWrites().MatchString(s.head+s.text) {
				f.add(altered, "the variable "+s.variable, s.String())
			}
		case slices.Contains(s.targets, ".PHONY"):
			for name := range strings.FieldsSeq(s.text) {
				if m.targets[name] {
					f.add(lost, ".PHONY", name)
				}
			}
		case target != "":
			f.add(altered, "the target "+target, s.String())
		case len(s.targets) == 0:
			f.add(altered, "a directive", s.String())
		}
	}
	return nil
}

func (w *walker) include(m *makefile, dir, file string, read map[string]bool) {
	if read[file] {
		return
	}
	read[file] = true
	w.watchFile(file, m.view)
	for _, s := range parseMake(w.read(file).text) {
		switch word, rest, _ := strings.Cut(s.text, " "); {
		case s.variable != "":
			m.variables[s.variable] = append(m.variables[s.variable], s)
			if old, set := m.values[s.variable]; strings.HasSuffix(s.head, "+=") {
				m.values[s.variable] = old + " " + s.text
			} else if !set || !strings.HasSuffix(s.head, "?=") {
				m.values[s.variable] = s.text + strings.Join(s.commands(), "\n")
			}
		case len(s.targets) > 0:
			m.rules = append(m.rules, s)
		case among(word, "include -include sinclude"):
			m.rules = append(m.rules, s)
			for name := range strings.FieldsSeq(m.expand(strings.NewReplacer("$(wildcard ", "", "k)", "k").Replace(rest))) {
				name = path.Join(dir, name)
				w.watch(".", name, m.view)
				for _, sibling := range w.listing()[path.Dir(name)] {
					if sibling = path.Join(path.Dir(name), sibling); glob.Match([]string{name}, sibling) {
						w.include(m, dir, sibling, read)
					}
				}
			}
		}
	}
}

func (s *statement) commands() (lines []string) {
	for _, line := range s.recipe {
		_, command, _ := strings.Cut(line, "\t")
		lines = append(lines, strings.TrimLeft(command, "@-+ "))
	}
	return lines
}

func (w *walker) runMake(dir string, args []string) {
	m := &makefile{variables: map[string][]*statement{}, values: map[string]string{"MAKE": "make", "CURDIR": "."}, used: map[string]bool{}, targets: map[string]bool{}}
	files := []string{"GNUmakefile", "makefile", "Makefile"}
	for i, arg := range args {
		switch {
		case i > 0 && among(args[i-1], "-C --directory"):
			dir = path.Join(dir, arg)
		case i > 0 && among(args[i-1], "-f --file"):
			files = []string{arg}
		case arg != "" && !strings.ContainsAny(arg[:1], "-0123456789") && !strings.Contains(arg, "="):
			m.goals = append(m.goals, arg)
		}
	}
	found := slices.IndexFunc(files, func(file string) bool { return w.read(path.Join(dir, file)).exists })
	if found < 0 {
		w.unknown, found = true, len(files)-1
	}
	w.watch(dir, "{GNUmakefile,makefile}", appears)
	w.include(m, dir, path.Join(dir, files[found]), map[string]bool{})
	if m.defaulted = len(m.goals) == 0; m.defaulted {
		m.goals = []string{cmp.Or(m.values[".DEFAULT_GOAL"], firstTarget(m.rules))}
	}
	w.entry = cmp.Or(w.entry, strings.Join(m.goals, " "))
	for _, target := range append(strings.Fields(".IGNORE .ONESHELL .DEFAULT .POSIX .EXPORT_ALL_VARIABLES "+files[found]), m.goals...) {
		m.targets[target] = true
	}
	for name, statements := range m.variables {
		if makeAmbient().MatchString(name) || slices.ContainsFunc(statements, func(s *statement) bool { return strings.Contains(s.head, "export") }) {
			m.use("$(" + name)
		}
	}
	for done, more := map[*statement]bool{}, true; more; {
		more = false
		for _, s := range m.rules {
			if done[s] || len(s.targets) > 0 && m.makes(s) == "" {
				continue
			}
			done[s], more = true, true
			m.use(strings.Join(s.targets, " ") + s.String())
			for prerequisite := range strings.FieldsSeq(m.expand(s.text)) {
				m.targets[prerequisite] = true
			}
			for _, command := range s.commands() {
				w.shell(dir, strings.TrimLeft(m.expand(command), "@-+ "))
			}
		}
	}
	// A file with a goal's name makes it up to date, unless it is phony.
	for _, goal := range m.goals {
		phony := func(s *statement) bool {
			return slices.Contains(s.targets, ".PHONY") && among(goal, m.expand(s.text))
		}
		if goal != "" && !slices.ContainsFunc(m.rules, phony) && !w.isDir(path.Join(dir, goal)) {
			w.watchFile(path.Join(dir, goal), appears)
		}
	}
}
