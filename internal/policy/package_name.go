package policy

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

const maxPackageLength = 256

// toolEcosystems are the other words that people put before a colon. Taken for
// a Maven group, they would make a rule that never matches.
var toolEcosystems = map[string]dependencies.Ecosystem{
	"yarn": dependencies.NPM, "pnpm": dependencies.NPM, "node": dependencies.NPM, "bun": dependencies.NPM, "deno": dependencies.NPM, "jsr": dependencies.NPM,
	"golang": dependencies.Go, "gomod": dependencies.Go,
	"pip": dependencies.PyPI, "python": dependencies.PyPI, "poetry": dependencies.PyPI, "uv": dependencies.PyPI, "pipenv": dependencies.PyPI,
	"conda": dependencies.PyPI, "pixi": dependencies.PyPI,
	"crate": dependencies.Cargo, "crates": dependencies.Cargo, "crates.io": dependencies.Cargo, "rust": dependencies.Cargo,
	"mvn": dependencies.Maven, "gradle": dependencies.Maven, "java": dependencies.Maven,
	"gem": dependencies.RubyGems, "ruby": dependencies.RubyGems, "bundler": dependencies.RubyGems,
	"packagist": dependencies.Composer, "php": dependencies.Composer,
	"dotnet": dependencies.NuGet,
}

var (
	versionStart = regexp.MustCompile(`^(v?[0-9]+([.*x]|$)|$)`)
	secondName   = regexp.MustCompile(`[\w*]([\s,]+(?:- )?)(@?[A-Za-z]\S*)`)
	pythonExtras = regexp.MustCompile(`\[[^\]]*\]`)
)

// ValidatePackage says what is wrong with a package as a rule names it. It
// refuses what no manifest could hold, since that rule would never match.
func ValidatePackage(written string) error {
	e, name := splitEcosystem(written)
	bare, slip := bareName(name), checkSlips(written)
	switch {
	case name == "":
		return errors.New("has no name; write one, as in moment or npm:moment")
	case len(written) > maxPackageLength:
		return fmt.Errorf("is longer than %d characters; write only the package's name", maxPackageLength)
	case strings.TrimSpace(name) != name:
		return errors.New("has a blank at the start or end of its name; remove it")
	case strings.Contains(name, "://") || strings.HasPrefix(name, "pkg:"):
		return errors.New("is a URL; write the package's name, as in npm:moment or github.com/pkg/errors")
	case strings.ContainsAny(name, "?{}|") || strings.Contains(name, "..."):
		return errors.New("has a wildcard that is not supported; write * for any run of characters")
	case slip != nil:
		return slip
	case strings.Contains(name, ":@"):
		return fmt.Errorf("has an unknown prefix; write one of %v", dependencies.Ecosystems)
	case e == "" && meantEcosystem(name) != "":
		return fmt.Errorf("has a prefix that looks like a slip for %q; correct it, or write %q if it is a Maven group", meantEcosystem(name), "maven:"+name)
	case bare != name && bare != "":
		return fmt.Errorf("has more than a name, but a rule covers every version of a package; write %q", bare)
	case strings.ContainsFunc(name, notInName):
		return errors.New("has a character that no package name has; use letters, digits and - _ . ~ + / @ : *")
	case strings.HasSuffix(name, "/") || name[0] == '@' && !strings.ContainsAny(name, "/*"):
		return fmt.Errorf("names a group, not a package; write %q for all that is in it", strings.TrimSuffix(name, "/")+"/*")
	case e != "" && !possibleIn(e, name):
		return fmt.Errorf("cannot be the name of a package in %s; write it as a manifest does", e)
	case !slices.ContainsFunc(dependencies.Ecosystems, func(e dependencies.Ecosystem) bool { return possibleIn(e, name) }):
		return fmt.Errorf("cannot be the name of a package; write it as a manifest does, with no prefix or one of %v", dependencies.Ecosystems)
	}
	return nil
}

// meantEcosystem returns the ecosystem that is one slip of the fingers away from a name's prefix, as in npn:moment.
// It would pass for a Maven group, and protect nothing. A group that the artifact repeats, as in jsp:jsp-api, is meant.
func meantEcosystem(name string) dependencies.Ecosystem {
	prefix, rest, ok := strings.Cut(strings.ToLower(name), ":")
	for _, e := range dependencies.Ecosystems {
		if ok && len(e) > 2 && !strings.HasPrefix(rest, prefix) && oneSlipApart(prefix, string(e)) {
			return e
		}
	}
	return ""
}

// oneSlipApart reports whether two words differ by one letter, or by two that are swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	switch {
	case len(a) <= 1 && len(b) <= 1:
		return true
	case len(a) == len(b) && len(a) <= 3:
		return a[0] == b[len(b)-1] && b[0] == a[len(a)-1] && a[1:len(a)-1] == b[1:len(b)-1]
	}
	return false
}

// checkSlips refuses what a keyboard, a word processor or YAML has done to a
// package, which may have a version.
func checkSlips(written string) error {
	_, spec := splitEcosystem(strings.TrimSpace(written))
	spec, _, _ = strings.Cut(strings.TrimSpace(spec), ";") // a Python marker has quotes and blanks
	for _, r := range spec {
		if r > unicode.MaxASCII || strings.ContainsRune("\"'`", r) {
			return fmt.Errorf("has the character %s, which no package's name has; write the name in plain ASCII, without quotation marks", glob.Spell(r))
		}
	}
	switch second := secondName.FindStringSubmatch(pythonExtras.ReplaceAllString(spec, "")); {
	case strings.HasPrefix(spec, "-"):
		return errors.New("starts with a dash; remove it, or put a blank after the dash of a list item")
	case second == nil || versionStart.MatchString(second[2]):
		return nil
	case strings.Contains(second[1], ","):
		return errors.New("has a comma; make each package its own list item")
	}
	return errors.New("looks like two packages with a blank between them, as when a list item lacks its dash; make each its own item")
}

// splitDependency reads a package that may have a prefix and a version.
func splitDependency(written string) (dependencies.Ecosystem, string) {
	e, spec := splitEcosystem(strings.TrimSpace(written))
	return e, bareName(strings.TrimSpace(spec))
}

func notInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.~+/@:*", r)
}

// possibleIn reports whether a name has the separators that an ecosystem's names have.
func possibleIn(e dependencies.Ecosystem, name string) bool {
	if name == "" || strings.ContainsAny(name[:1], "/:.") || strings.Contains(name, "//") {
		return false
	}
	slashes, colon, scoped := strings.Count(name, "/"), strings.Contains(name, ":"), name[0] == '@'
	wild := strings.Contains(name, "*")
	switch e {
	case dependencies.NPM:
		return !colon && (slashes == 0 || slashes == 1 && (scoped || name[0] == '*'))
	case dependencies.Go:
		host, _, _ := strings.Cut(name, "/")
		return !colon && !scoped && (wild || strings.Contains(host, "."))
	case dependencies.Composer:
		return !colon && !scoped && (slashes == 1 || slashes == 0 && (wild || strings.HasPrefix(name, "ext-")))
	case dependencies.Maven:
		return !scoped && slashes == 0
	}
	return !colon && !scoped && slashes == 0
}

// splitEcosystem takes the prefix off "npm:request", and leaves "junit:junit" whole.
func splitEcosystem(written string) (dependencies.Ecosystem, string) {
	prefix, name, ok := strings.Cut(written, ":")
	prefix = strings.ToLower(prefix)
	if e := cmp.Or(toolEcosystems[prefix], dependencies.Ecosystem(prefix)); ok && slices.Contains(dependencies.Ecosystems, e) {
		return e, name
	}
	return "", written
}

// bareName returns the package that a requirement such as moment@2,
// requests[socks]>=2, junit:junit:4.13 or dates@npm:moment installs.
func bareName(spec string) string {
	if _, target, aliased := strings.Cut(spec, "@npm:"); aliased && !versionStart.MatchString(strings.TrimLeft(target, "^~<>=")) {
		spec = target
	}
	for i, r := range spec {
		// Go module paths have segments such as /~user.
		if unicode.IsSpace(r) || strings.ContainsRune("<>=!^[(;,", r) || i > 0 && (r == '@' || r == '~' && spec[i-1] != '/') {
			spec = spec[:i]
			break
		}
	}
	group, rest, ok := strings.Cut(spec, ":")
	if !ok {
		return spec
	}
	artifact, _, _ := strings.Cut(rest, ":")
	if strings.Contains(group, "/") || versionStart.MatchString(artifact) {
		return group
	}
	return group + ":" + artifact
}
