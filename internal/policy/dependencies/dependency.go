package dependencies

import (
	"regexp"
	"strings"

	"golang.org/x/mod/module"
)

// Ecosystem is a family of package managers that share one set of package names.
type Ecosystem string

// The ecosystems whose files Parse reads. Maven includes Gradle.
const (
	NPM      Ecosystem = "npm"
	Go       Ecosystem = "go"
	PyPI     Ecosystem = "pypi"
	Cargo    Ecosystem = "cargo"
	Maven    Ecosystem = "maven"
	RubyGems Ecosystem = "rubygems"
	Composer Ecosystem = "composer"
	NuGet    Ecosystem = "nuget"
)

// Ecosystems lists every Ecosystem.
var Ecosystems = []Ecosystem{NPM, Go, PyPI, Cargo, Maven, RubyGems, Composer, NuGet}

// Dependency is a package under its real, normalised name, never under an alias.
type Dependency struct {
	Ecosystem Ecosystem
	Name      string
}

const gradlePluginSuffix = ".gradle.plugin"

var (
	pythonSeparators = regexp.MustCompile(`[-_.]+`)
	scalaSuffix      = regexp.MustCompile(`_(2\.\d+|3)$`)
)

// Keys returns the normalised names under which a rule can name this package,
// the full name first. A rule matches when its RuleKey is among them.
func (d Dependency) Keys() []string {
	name := RuleKey(d.Ecosystem, d.Name)
	keys := []string{name}
	if d.Ecosystem == Go {
		if base, major, ok := module.SplitPathVersion(name); ok && major != "" {
			keys = append(keys, base)
		}
	}
	if group, artifact, ok := strings.Cut(name, ":"); ok && d.Ecosystem == Maven {
		keys = append(keys, artifact)
		if base := scalaSuffix.ReplaceAllString(artifact, ""); base != artifact {
			keys = append(keys, group+":"+base, base)
		}
		if artifact == group+gradlePluginSuffix {
			keys = append(keys, group)
		}
	}
	return keys
}

// RuleKey normalises a package name as a rule or a lane wrote it.
//
// Letter case is folded everywhere. npm, Go, Maven and RubyGems tell cases
// apart, but a name that differs only in case is far more often the same code
// or a slip in the rule than an unrelated package.
func RuleKey(e Ecosystem, written string) string {
	name := strings.ToLower(strings.TrimSpace(written))
	if e == PyPI && strings.ContainsAny(name, "-_.") {
		return pythonSeparators.ReplaceAllString(name, "-")
	}
	if e == Cargo {
		return strings.ReplaceAll(name, "_", "-")
	}
	return name
}
