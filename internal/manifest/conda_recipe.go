package manifest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	jinjaStatement  = regexp.MustCompile(`(?s)\{%.*?%\}|\{#.*?#\}`)
	jinjaExpression = regexp.MustCompile(`\$?\{\{.*?\}\}`)
	jinjaSet        = regexp.MustCompile(`^\{%-?\s*set\s+(\w+)`)
	jinjaPin        = regexp.MustCompile(`^\$?\{\{\s*(pin_compatible|pin_subpackage|compiler|stdlib|cdt)\(\s*(?:["']([\w.-]+)["']\s*[,)])?`)
	jinjaHole       = regexp.MustCompile(`jinja(\d+)jinja`)
	releaseVariable = regexp.MustCompile(`(?i)version|sha|hash|md5|build|number`)
	recipeLists     = []string{"requirements", "build", "host", "run", "requires"}
)

// recipe is a meta.yaml or recipe.yaml, which is YAML only once its Jinja is filled in.
type recipe struct {
	*collector
	expressions []string
}

func readCondaRecipe(c *collector, text string) {
	r := recipe{collector: c}
	plain := jinjaStatement.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat("\n", strings.Count(s, "\n")) })
	plain = jinjaExpression.ReplaceAllStringFunc(plain, func(expression string) string {
		r.expressions = append(r.expressions, expression)
		return "jinja" + strconv.Itoa(len(r.expressions)-1) + "jinja"
	})
	root, err := decodeYAML(plain)
	if err != nil {
		if strings.Contains(text, "requirements") {
			c.failf(0, "%v", err)
		}
		return
	}
	r.read(root, false)
	if len(c.Doubts) == 0 {
		return
	}
	// A computed name may read any variable, but for those that each release sets.
	sources := jinjaStatement.FindAllString(text, -1)
	for _, entry := range root.at("context", "*") {
		sources = append(sources, "{% set "+entry.key+" = "+r.restore(entry.text))
	}
	for _, source := range sources {
		if set := jinjaSet.FindStringSubmatch(source); set == nil || !releaseVariable.MatchString(set[1]) || c.Reads[set[1]] {
			c.doubtf(0, withoutVersions(source), source, "a computed package name may depend on %s", quote(source))
		}
	}
}

func (r recipe) read(parent *node, inside bool) {
	for _, n := range parent.children {
		switch {
		case n.kind != scalar:
			listed := n.kind == list && slices.Contains(recipeLists, n.key)
			r.read(n, listed || inside && (n.key == "" || n.key == "then" || n.key == "else"))
		case inside && n.key != "if":
			r.readSpec(n)
		}
	}
}

func (r recipe) readSpec(n *node) {
	name := nameLike.FindString(n.text[strings.LastIndex(n.text, "::")+1:])
	if !jinjaHole.MatchString(name) {
		r.addConda(n.line, n.text)
		return
	}
	name = r.restore(name)
	pin := jinjaPin.FindStringSubmatch(name)
	switch {
	case pin != nil && pin[1] != "pin_compatible": // the recipe's own outputs, and the toolchain
	case pin != nil && pin[2] != "":
		r.add(pin[2])
	default:
		r.doubtf(n.line, withoutVersions(name), "", "the name %s is computed; write it out", quote(name))
		for _, word := range nameWord.FindAllString(name, -1) {
			r.Reads[word] = true
		}
	}
}

func (r recipe) restore(text string) string {
	return jinjaHole.ReplaceAllStringFunc(text, func(hole string) string {
		if i, err := strconv.Atoi(strings.Trim(hole, "jina")); err == nil && i < len(r.expressions) {
			return clip(r.expressions[i], maxName)
		}
		return hole
	})
}
