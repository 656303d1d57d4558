package roster

import (
	"path"
	"slices"
	"strings"
)

var (
	python = lazy(`^(?:python|pypy)[\d.]*$|^coverage$`)
	// launchers run the rest of their command line, after the word "run".
	launchers = []string{"uv", "poetry", "pipenv", "pdm", "rye"}

	goNamesAlready       = lazy(`^--?(?:v|json|test\.v)(?:=|$)`)
	pytestNamesAlready   = lazy(`^(?:-v+|--verbose|--verbosity.*)$`)
	unittestNamesAlready = lazy(`^(?:-v|--verbose|-q|--quiet)$`)
)

// Naming returns a command that also names the tests that pass, where a flag does only that. Any other stays as it is.
func Naming(command []string) []string {
	at := runnerAt(command)
	if at >= len(command) {
		return command
	}
	args := command[at+1:]
	with := func(flag string, position int, unless pattern) []string {
		if unless.all(args) != nil {
			return command
		}
		return slices.Insert(slices.Clone(command), at+1+position, flag)
	}
	switch path.Base(command[at]) {
	case "go":
		if i := afterChdir(args, 0); i < len(args) && args[i] == "test" {
			return with("-v", afterChdir(args, i+1), goNamesAlready)
		}
	case "pytest", "py.test", "pytest-3":
		// Unlike -v, this is not cancelled by an earlier -q, such as one in the configuration.
		return with("--verbosity=1", slices.Index(append(slices.Clone(args), "--"), "--"), pytestNamesAlready)
	case "unittest":
		if len(args) > 0 && args[0] == "discover" {
			return with("-v", 1, unittestNamesAlready)
		}
		return with("-v", 0, unittestNamesAlready)
	}
	return command
}

// runnerAt finds the word that names the program or module. An option with a separate value is taken for it, and so ends the search.
func runnerAt(command []string) (at int) {
	for at < len(command) {
		word := path.Base(command[at])
		switch {
		case slices.Contains(launchers, word) && at+1 < len(command) && command[at+1] == "run":
			for at += 2; at < len(command) && strings.HasPrefix(command[at], "-"); at++ {
				if slices.Contains([]string{"--with", "--group", "--extra", "--python", "-p", "--project", "--directory", "--package"}, command[at]) {
					at++
				}
			}
		case word == "env":
			for at++; at < len(command) && strings.Contains(command[at], "="); {
				at++
			}
		case python(word) != nil:
			for at++; at < len(command) && command[at] != "-m"; at++ {
				if command[at] == "-W" || command[at] == "-X" {
					at++
				} else if command[at] == "-c" || !strings.HasPrefix(command[at], "-") && (word != "coverage" || command[at] != "run") {
					return len(command)
				}
			}
			at++
		default:
			return at
		}
	}
	return at
}

// afterChdir steps over Go's -C, which must be the first flag.
func afterChdir(args []string, i int) int {
	switch {
	case i+1 < len(args) && args[i] == "-C":
		return i + 2
	case i < len(args) && strings.HasPrefix(args[i], "-C="):
		return i + 1
	}
	return i
}
