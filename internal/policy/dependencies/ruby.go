package dependencies

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	gemName    = regexp.MustCompile(`^[\w.-]+$`)
	gemMethods = []string{"gem", "add_dependency", "add_runtime_dependency", "add_development_dependency"}
)

// readGems reads a Gemfile or a gemspec.
func readGems(c *collector, ts tokens) {
	code := sync.OnceValue(func() *program {
		c.keepStrings(ts)
		return newProgram(c, ruby, ts)
	})
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		method := t.method()
		if method != "eval_gemfile" && !slices.Contains(gemMethods, method) || ts.at(i-1).is(":") && !ts.at(i+1).is(",") {
			continue
		}
		next := i + 1
		if ts.at(next).is("(") || ts.at(i-1).is(":") { // gem("x"), send(:gem, "x")
			for next++; next < len(ts) && ts[next].is("\n"); {
				next++
			}
		} else if !startsArgument(ts, next) { // a variable called gem, or a key
			continue
		}
		argument, ok := rubyLiteral(ts, next)
		switch {
		case ok && method == "eval_gemfile":
			c.include(t.line, argument, gemfile, "name it NAME.gemfile")
		case ok && gemName.MatchString(argument):
			c.add(argument)
		default:
			opens := unknownFormat
			if method == "eval_gemfile" {
				opens = gemfile
			}
			argument := ts[min(next, len(ts)):].until(",;\n")
			code().computed(code().statementAt(t.line), argument, opens, "the name given to "+method+" is computed; write it as a plain string")
			i += len(argument)
		}
	}
}

func startsArgument(ts tokens, i int) bool {
	t := ts.at(i)
	if t.kind == word {
		return !slices.Contains([]string{"do", "end", "if", "unless", "in", "and", "or", "then"}, t.text)
	}
	return t.kind != symbol || t.is("*@")
}

// rubyLiteral returns the argument at i, if it is one string and nothing more.
func rubyLiteral(ts tokens, i int) (string, bool) {
	t, next := ts.at(i), ts.at(i+1)
	if next.text == ".freeze" {
		next = ts.at(i + 2)
	}
	ends := next.is(",);}\n") || next.kind == word && !strings.HasPrefix(next.text, ".")
	return t.text, t.kind == literal && ends && !strings.Contains(t.text, "#{")
}

func readGemfileLock(c *collector, text string) {
	section := ""
	for number, line := range c.lines(text) {
		entry := strings.TrimSpace(line)
		name, _, _ := strings.Cut(entry, " ")
		switch indent := len(line) - len(strings.TrimLeft(line, " ")); {
		case entry == "":
		case indent == 0 && strings.Trim(entry, "ABCDEFGHIJKLMNOPQRSTUVWXYZ ") == "":
			section = entry
		case indent == 0 || section == "":
			c.failf(number, "%s is not part of a Bundler lockfile; regenerate the file with bundle lock", quote(line))
		case section == "PATH" && indent == 4: // the repository's own gem
		case slices.Contains([]string{"GEM", "GIT", "PATH", "PLUGIN SOURCE"}, section) && !strings.HasSuffix(name, ":"):
			c.add(name)
		case section == "DEPENDENCIES" && !strings.HasSuffix(entry, "!"): // "!" marks a gem from a section above
			c.add(name)
		}
	}
}
