package feedback

import (
	"path"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy"
)

// wrappers run the command that follows them. Each lists its flags that take a value.
var wrappers = map[string][]string{
	"env":     {"-u", "--unset", "-C", "--chdir", "-S", "--split-string"},
	"sudo":    {"-u", "--user", "-g", "--group", "-D", "--chdir"},
	"nice":    {"-n", "--adjustment"},
	"timeout": {"-s", "--signal", "-k", "--kill-after"},
	"exec":    {"-a"},
	"command": nil, "nohup": nil,
}

func (s *shell) command(words []word) {
	if len(words) == 0 {
		return
	}
	program, args := path.Base(words[0].text), words[1:]
	if valued, wraps := wrappers[program]; wraps {
		s.wrapped(program, parseArguments(args, valued, false))
		return
	}
	switch program {
	case "cd", "pushd", "popd":
		s.chdir(append(gnu(args).operands, word{})[0])
	case "sh", "bash", "dash", "ash", "zsh":
		if a := parseArguments(args, []string{"-o", "-O"}, false); a.has("-c") && len(a.operands) > 0 && a.operands[0].literal {
			(&shell{plan: s.plan, dir: s.dir, depth: s.depth + 1}).script(a.operands[0].text)
		}
	case "git":
		s.fork().git(parseArguments(args, []string{"-C", "-c", "--git-dir", "--work-tree"}, false))
	case "tee":
		s.each(gnu(args).operands, true, s.rewrite)
	case "sed":
		s.sed(gnu(args, "-e", "--expression", "-f", "--file", "-l", "--line-length"))
	case "rm", "unlink":
		s.each(gnu(args).operands, false, s.plan.remove)
	case "mkdir":
		s.each(gnu(args, "-m", "--mode").operands, true, s.plan.mkdir)
	case "touch":
		s.touch(gnu(args, "-d", "--date", "-r", "--reference", "-t"))
	case "cp", "mv":
		s.transfer(gnu(args, "-t", "--target-directory", "-S", "--suffix"), program == "mv")
	default:
		s.install(words)
	}
}

func (s *shell) wrapped(program string, a arguments) {
	if a.has("-S", "--split-string") || program == "command" && a.has("-v", "-V") {
		return
	}
	if dir, ok := a.value("-C", "-D", "--chdir"); ok {
		s = s.fork()
		s.chdir(dir)
	}
	rest := a.operands
	if program == "timeout" && len(rest) > 0 {
		rest = rest[1:]
	}
	for len(rest) > 0 && strings.Contains(rest[0].text, "=") {
		rest = rest[1:]
	}
	s.command(rest)
}

func (s *shell) install(words []word) {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	ecosystem, names := policy.InstalledPackages(texts)
	if len(names) == 0 {
		return
	}
	elsewhere := []string{"--prefix", "--cwd", "--dir", "--directory", "--working-dir"}
	if dir, ok := gnu(words, elsewhere...).value(elsewhere...); ok {
		s = s.fork()
		s.chdir(dir)
	}
	if s.dir != "" {
		s.plan.install(s.dir, ecosystem, names)
	}
}

func (s *shell) each(words []word, followLast bool, do func(name string)) {
	for _, w := range words {
		if name, known := s.locate(w, followLast); known {
			do(name)
		}
	}
}

func (s *shell) rewrite(name string) { s.plan.write(name, nil) }

func (s *shell) sed(a arguments) {
	if !a.has("-i", "--in-place") {
		return
	}
	files := a.operands
	if !a.has("-e", "--expression", "-f", "--file") && len(files) > 0 {
		files = files[1:]
	}
	s.each(files, a.has("--follow-symlinks"), s.rewrite)
}

func (s *shell) touch(a arguments) {
	s.each(a.operands, true, func(name string) {
		if !s.plan.exists(name) && !a.has("-c", "--no-create") { // git does not see times
			s.plan.write(name, new(""))
		}
	})
}

func (s *shell) git(a arguments) {
	if len(a.operands) == 0 || a.has("--git-dir", "--work-tree") {
		return
	}
	for _, f := range a.flags {
		if f.name == "-C" {
			s.chdir(f.value)
		}
	}
	switch sub := gnu(a.operands[1:]); {
	case sub.has("-n", "--dry-run", "--cached"):
	case a.operands[0].text == "rm":
		s.each(sub.operands, false, s.plan.remove)
	case a.operands[0].text == "mv":
		s.transfer(sub, true)
	}
}

// transfer is cp, or mv, which neither follows a last link nor leaves the source.
func (s *shell) transfer(a arguments, move bool) {
	sources := a.operands
	target, into := a.value("-t", "--target-directory")
	if !into {
		if len(sources) < 2 {
			return
		}
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
		dir, _ := s.locate(target, true)
		into = len(sources) > 1 || s.plan.isDir(dir) && !a.has("-T", "--no-target-directory")
	}
	for _, source := range sources {
		destination := target
		if into {
			destination = word{text: target.text + "/" + path.Base(source.text), literal: target.literal && source.literal}
		}
		from, fromKnown := s.locate(source, !move)
		to, toKnown := s.locate(destination, !move)
		switch {
		case a.has("--parents"), toKnown && a.has("-n", "--no-clobber") && s.plan.exists(to):
			continue
		case toKnown && fromKnown && s.plan.exists(from):
			s.plan.copy(from, to)
		case toKnown && !strings.HasSuffix(destination.text, "/"):
			s.rewrite(to)
		}
		if move && fromKnown && from != to {
			s.plan.remove(from)
		}
	}
}
