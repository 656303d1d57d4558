package dependencies

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	jinjaStatement  = regexp.MustCompile(`(?s)\{%.*?%\}|\{#.*?#\}`)
	jinjaExpression = regexp.MustCompile(`\$?\{\{.*?\}\}`)
	jinjaSets       = regexp.MustCompile(`^\{%[-+]?\s*(?:set\s+_\s*=|set|for|do|with|macro)\s*(\w+(?:\s*,\s*\w+)*)`)
	jinjaPin        = regexp.MustCompile(`^\$?\{\{\s*(pin_compatible|pin_subpackage|compiler|stdlib|cdt)\(\s*(?:["']([\w.-]+)["']\s*[,)])?`)
	jinjaHole       = regexp.MustCompile(`jinja(\d+)jinja`)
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
	root := c.condaYAML(plain, "requirements")
	r.read(root, false)
	if len(c.Reads) == 0 {
		return
	}
	sources := map[string][]string{}
	for _, statement := range jinjaStatement.FindAllString(text, -1) {
		if match := jinjaSets.FindStringSubmatch(statement); match != nil {
			for _, name := range nameWord.FindAllString(match[1], maxDepth) {
				sources[name] = append(sources[name], statement)
			}
		}
	}
	for _, entry := range root.at("context", "*") {
		sources[entry.key] = append(sources[entry.key], entry.key+": "+r.restore(entry.text))
	}
	for names := slices.Sorted(maps.Keys(c.Reads)); len(names) > 0 && c.err == nil; names = names[1:] {
		for _, source := range sources[names[0]] {
			c.doubtf(0, withoutVersions(source), source, "a computed package name depends on %s", quote(source))
			for _, name := range nameWord.FindAllString(source, -1) {
				if !c.Reads[name] {
					c.Reads[name], names = true, append(names, name)
				}
			}
		}
	}
}

// readCondaVariants reads the file that gives a recipe's variables their values.
func readCondaVariants(c *collector, root *node) {
	for _, variable := range root.children {
		walk(variable, func(n *node) {
			for _, value := range append(n.at("*"), n) {
				c.share(variable.key, value.text)
			}
		})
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
