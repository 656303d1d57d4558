package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// In "${module}:${version}:classifier", the second part is no artifact.
	moduleAndVersion = regexp.MustCompile(`^(\$\{[^}]*\}|\$[\w.]+):\$(?i:\{[^}]*version[^}]*\}|[\w.]*version[\w.]*)$`)
	// A version catalog is read in its own right.
	catalogModule = regexp.MustCompile(`^\$\{\w*[lL]ibs\.[\w.]+\.get\(\)\.module\}$`)
)

func gradleVariable(name string) string {
	return strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "{} ")
}

func (g *gradleScript) addCoordinates(line int, group, artifact string) {
	name := group + ":" + artifact
	if match := moduleAndVersion.FindStringSubmatch(name); match != nil && catalogModule.MatchString(match[1]) {
		return
	}
	for _, name := range g.vars.addArtifact(line, name) {
		if g.scope().declares {
			g.code.computed(g.code.statementAt(line), tokens{{literal, line, name}}, unknownFormat, g.vars.undefined(name))
		}
	}
}

// shareExtras records the extra properties, which the scripts of other projects can use.
func (g *gradleScript) shareExtras() {
	extra := func(at int) bool {
		return at >= 0 && slices.ContainsFunc(g.code.statements[at].tokens[:min(8, len(g.code.statements[at].tokens))], func(t token) bool {
			return t.kind == word && slices.ContainsFunc(strings.Split(t.text, "."), func(part string) bool { return part == "ext" || part == "extra" })
		})
	}
	for at, s := range g.code.statements {
		if assigned, changed := s.sets(); extra(at) || extra(s.parent) || len(changed) > 0 {
			value := s.String()
			for _, name := range append(assigned, changed...) {
				if g.vars.spent += len(value); g.vars.spent > maxExpansion {
					g.failf(s.tokens[0].line, "sets too many variables at once; split the statement")
					return
				}
				g.share(name, value)
			}
		}
	}
}
