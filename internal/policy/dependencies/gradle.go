package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

const coordinatePart = `((?:[\w.$-]|\$\{[^}]*\})+)`

var (
	gradleCoordinates = regexp.MustCompile(`^\s*` + coordinatePart + `:` + coordinatePart + `(?:@\w+|:(.*))?\s*$`)
	gradleVersion     = regexp.MustCompile(`^(v?\d|[$+\[(]|latest\.)`)
	gradleReference   = regexp.MustCompile(`\$(\{[^}]*\}|[\w.]*\w)`)

	// Calls whose arguments name something that the build does not fetch.
	gradleIgnored = []string{
		"substitute", "because", "project", "files", "fileTree", "println",
		"withModule", "includeModule", "requireCapability", "requireCapabilities", "dependsOn",
	}
)

// gradleScope is the inside of a pair of brackets, with the call being read there.
type gradleScope struct {
	bracket  string
	declares bool // inside a dependencies block
	ignored  bool // inside the arguments of an ignored call

	call       string
	line       int
	positional []string
	named      map[string]string
}

func (s *gradleScope) skipped() bool {
	return s.ignored || strings.HasPrefix(s.call, "exclude") || slices.Contains(gradleIgnored, s.call)
}

// gradleScript finds coordinates by their shape, since a build may declare
// configurations under any name and keep coordinates in variables and lists.
type gradleScript struct {
	*collector
	vars   *variables
	code   *program
	scopes []*gradleScope
	closed string // the call whose ")" came last
}

func readGradle(lang language) func(*collector, tokens) {
	return func(c *collector, ts tokens) { readGradleScript(c, lang, joinConcatenations(ts)) }
}

func readGradleScript(c *collector, lang language, ts tokens) {
	g := gradleScript{collector: c, scopes: []*gradleScope{{bracket: "{"}}, code: newProgram(c, lang, ts)}
	g.vars = newVariables(c, gradleReference, gradleVariable)
	g.shareExtras()
	for i, t := range ts {
		if t.kind == word && ts.at(i+1).is("=") && ts.at(i+2).kind == literal && ts.at(i+3).is("\n;}") {
			g.vars.define(t.text, ts[i+2].text)
		}
	}
	for i := 0; i < len(ts) && c.err == nil; i++ {
		i = g.step(ts, i)
	}
	if len(g.scopes) > 1 {
		c.failf(0, "a %s is never closed", quote(g.scope().bracket))
	}
	if g.endCall(); len(c.Doubts) > 0 {
		c.keepStrings(ts)
	}
}

func (g *gradleScript) scope() *gradleScope { return g.scopes[len(g.scopes)-1] }

// step reads the token at i and returns the index of the last one it used.
func (g *gradleScript) step(ts tokens, i int) int {
	scope, t, next := g.scope(), ts[i], ts.at(i+1)
	switch {
	case t.is("([{"):
		g.open(t, ts.at(i-1))
	case t.is(")]}"):
		g.closed = scope.call
		g.endCall()
		if len(g.scopes) == 1 {
			g.failf(t.line, "%s closes nothing", quote(t.text))
			break
		}
		g.scopes = g.scopes[:len(g.scopes)-1]
	case t.is(";"), t.is("\n") && scope.bracket == "{" && !ts.at(i-1).is(",:\n"):
		g.endCall()
	case isGradleKey(t, next, scope) && ts.at(i+2).kind != symbol:
		if scope.named == nil {
			scope.named = map[string]string{}
		}
		scope.named[t.text], scope.line = asTemplate(ts[i+2]), t.line
		return i + 2
	case t.kind == word && scope.bracket == "{" && (next.kind == word || next.kind == literal):
		g.endCall() // a call without parentheses starts
		scope.call = t.method()
	case t.kind == literal && !scope.skipped():
		scope.positional, scope.line = append(scope.positional, t.text), t.line
		g.readLiteral(t)
	}
	return i
}

func isGradleKey(t, next token, scope *gradleScope) bool {
	return (t.text == "group" || t.text == "name" || t.text == "version") &&
		(next.is(":") || next.text == "to" || next.is("=") && scope.bracket == "(")
}

func (g *gradleScript) open(bracket, previous token) {
	parent := g.scope()
	scope := &gradleScope{bracket: bracket.text, declares: parent.declares}
	if bracket.text == "{" {
		owner := previous.method()
		if previous.is(")") {
			owner = g.closed
		}
		scope.declares = scope.declares || owner == "dependencies"
	} else {
		scope.call, scope.ignored = previous.method(), parent.skipped()
		scope.declares = scope.declares || previous.text == "dependencies.add" || previous.text == "dependencies.create"
	}
	if g.scopes = append(g.scopes, scope); len(g.scopes) > maxDepth {
		g.failf(bracket.line, "%v", errTooDeep)
	}
}

// readLiteral records "group:artifact:version". Outside a dependencies block it
// must look the part, or every "task:name" and "host:port" would be a package.
func (g *gradleScript) readLiteral(t token) {
	match := gradleCoordinates.FindStringSubmatch(t.text)
	if match != nil && (g.scope().declares || gradleVersion.MatchString(match[3]) || strings.Contains(match[1], ".")) {
		g.addCoordinates(t.line, match[1], match[2])
	}
}

// endCall records a call that gives its coordinates as separate arguments.
func (g *gradleScript) endCall() {
	s := g.scope()
	args := s.positional
	switch {
	case s.skipped():
	case s.named["group"] != "" && s.named["name"] != "" && (s.declares || s.named["version"] != ""):
		g.addCoordinates(s.line, s.named["group"], s.named["name"])
	case len(args) == 0 || slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, ":") }):
	case s.call == "id":
		g.addGradlePlugin(args[0])
	case s.call == "kotlin" && s.declares:
		g.addCoordinates(s.line, "org.jetbrains.kotlin", "kotlin-"+args[0])
	case s.call == "kotlin":
		g.addGradlePlugin("org.jetbrains.kotlin." + args[0])
	case s.call == "plugin" && len(args) == 2:
		g.addGradlePlugin(args[1])
	case s.call == "library" && len(args) == 3:
		g.addCoordinates(s.line, args[1], args[2])
	case s.declares && s.bracket == "(" && len(args) >= 2 && !strings.HasSuffix(s.call, "Of"):
		g.addCoordinates(s.line, args[0], args[1])
	}
	s.call, s.positional, s.named = "", nil, nil
}

// joinConcatenations rewrites "a:" + b + ":1" as the one string "a:${b}:1".
func joinConcatenations(ts tokens) tokens {
	joined := make(tokens, 0, len(ts))
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if t.kind == literal || t.kind == word && ts.at(i+1).is("+") && ts.at(i+2).kind == literal {
			var text strings.Builder
			text.WriteString(asTemplate(t))
			for ts.at(i+1).is("+") && (ts.at(i+2).kind == literal || ts.at(i+2).kind == word) {
				i += 2
				text.WriteString(asTemplate(ts[i]))
			}
			t.kind, t.text = literal, text.String()
		}
		joined = append(joined, t)
	}
	return joined
}

func asTemplate(t token) string {
	if t.kind == word {
		return "${" + t.text + "}"
	}
	return t.text
}
