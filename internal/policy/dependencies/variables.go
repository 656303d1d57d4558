package dependencies

import (
	"fmt"
	"regexp"
	"strings"
)

// maxExpansion bounds the bytes that one file's variables may expand to.
const maxExpansion = 16 << 20

// variables expands the properties of a build file. A name keeps every value
// it is given, because which one applies depends on profiles and conditions.
type variables struct {
	*collector
	// reference matches a use, and its first group is the name.
	reference *regexp.Regexp
	normalise func(name string) string
	values    map[string][]string
	spent     int
}

func newVariables(c *collector, reference *regexp.Regexp, normalise func(string) string) *variables {
	return &variables{collector: c, reference: reference, normalise: normalise, values: map[string][]string{}}
}

func (v *variables) define(name, value string) {
	name = v.normalise(name)
	v.values[name] = append(v.values[name], value)
}

// expand returns every text that this one may stand for. A variable that the file does not define stays as it is.
func (v *variables) expand(line int, text string) []string {
	return v.expandInto(nil, line, "", text, 0)
}

func (v *variables) expandInto(results []string, line int, done, text string, depth int) []string {
	use := v.reference.FindStringSubmatchIndex(text)
	if use == nil {
		return append(results, done+text)
	}
	written, name := text[use[0]:use[1]], v.normalise(text[use[2]:use[3]])
	v.Reads[name] = true
	values, done, rest := v.values[name], done+text[:use[0]], text[use[1]:]
	if values == nil {
		values, done = []string{""}, done+written
	}
	for _, value := range values {
		if v.spent += len(done) + len(text) + len(value); v.spent > maxExpansion || depth > maxDepth {
			v.failf(line, "%s expands too far; write the package name out", quote(written))
			break
		}
		results = v.expandInto(results, line, done, value+rest, depth+1)
	}
	return results
}

// undefined says why an expanded name cannot be told, or nothing if it can.
func (v *variables) undefined(name string) string {
	if use := v.reference.FindString(name); use != "" {
		return fmt.Sprintf("%s is not defined in this file; define it here or write the package name out", quote(use))
	}
	return ""
}

// share records a value that other files can use.
func (c *collector) share(name, value string) {
	c.Defines[name] = append(c.Defines[name], value)
}

var (
	propertyLine = regexp.MustCompile(`(?m)^[ \t]*([^#!\s=:][^\s=:]*)[ \t=:]*((?:.*\\\n)*.*)`)
	mavenOption  = regexp.MustCompile(`(?:-D|--define[=\s])\s*"?([^\s=]+)=(\S*)`)
	// constant is one in the code that Gradle compiles before its scripts.
	constant     = regexp.MustCompile(`(\w+)(?:\s*:\s*[\w?]+)?\s*=\s*(.+)`)
	variableName = regexp.MustCompile(`[\w.-]+`)
)

// definitions reads a file in which each match is a variable's name and its value.
func definitions(pattern *regexp.Regexp, normalise func(name string) string) func(*collector, string) {
	return func(c *collector, text string) {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			c.share(normalise(match[1]), match[2])
		}
	}
}

// VariablesIn returns the variables that a value of Defines may be made of, in the spelling of every format.
func VariablesIn(value string) (names []string) {
	for _, name := range variableName.FindAllString(value, -1) {
		names = append(append(names, name, strings.ToLower(name)), nameWord.FindAllString(name, -1)...)
	}
	return names
}
