package dependencies

import (
	"regexp"
	"slices"
	"strings"
)

var (
	setupKeys = []string{"install_requires", "extras_require", "setup_requires", "tests_require"}
	// gatherers return the strings that they are given, or that their receiver holds.
	gatherers = strings.Fields("chain copy dict from_iterable frozenset list set sorted sum tuple values")
	// What follows the operator cannot change the name.
	pinnedName = regexp.MustCompile(`^\s*[\w.-]+\s*(\[[^\]]*\])?\s*[<>=!~;@]`)
)

// setupScript follows the lists that a setup.py passes to setuptools, as far as they are only gathered.
type setupScript struct {
	*program
	seen map[setupVisit]bool
}

type setupVisit struct {
	variable
	added bool
}

func readSetupPy(c *collector, ts tokens) {
	depth := 0
	for _, t := range ts {
		if t.is(")]}") {
			depth--
		} else if t.is("([{") {
			if depth++; depth > maxDepth {
				c.failf(t.line, "%v", errTooDeep)
				return
			}
		}
	}
	s := setupScript{newProgram(c, python, ts), map[setupVisit]bool{}}
	found := false
	for at, statement := range s.statements {
		for i, ts := 0, statement.tokens; i < len(ts); i++ {
			var values []tokens
			switch t, next := ts[i], ts.at(i+1); {
			case t.is("*") && next.is("*") && ts.at(i-1).is("(,") && slices.ContainsFunc(ts[:min(len(ts), 4)], func(t token) bool { return t.method() == "setup" }):
				s.readKeywords(at, ts[i+2:].until(","))
			case !slices.Contains(setupKeys, t.method()) && (t.kind != literal || !slices.Contains(setupKeys, t.text)):
			case ts.assigns(i + 1), t.kind == literal && (next.is(":") || next.is(",") && ts.at(i-1).is("(")):
				values = []tokens{ts[i+2:].until(",")}
				i += 1 + len(values[0])
			case t.kind == literal && next.is("]"):
				values, i = valuesSetBy(ts), len(ts)
			}
			for _, value := range values {
				found = true
				s.gather(at, value, false, 0)
			}
		}
	}
	if found {
		c.keepStrings(ts)
	}
}

// readKeywords covers setup(**x). The keys of a dictionary that is written out are found where they stand.
func (s setupScript) readKeywords(at int, code tokens) {
	written := func(value tokens) bool { return value.at(0).is("{") || value.at(0).isWord("dict") }
	name := code.at(0).text
	setters := slices.Concat(s.setters[variable{s.statements[at].scope, name}], s.setters[variable{-1, name}])
	if !written(code) && (len(setters) == 0 || !slices.ContainsFunc(valuesSetBy(s.statements[setters[0]].tokens), written)) {
		s.computed(at, code, unknownFormat, "the arguments of setup are computed; write them out")
	}
}

// valuesSetBy returns what a statement assigns, appends and the like.
func valuesSetBy(ts tokens) (values []tokens) {
	if parts := ts.split(ts.assigns); len(parts) > 1 {
		return parts[len(parts)-1:]
	}
	for i := 0; i < len(ts); i++ {
		if method := ts[i].method(); slices.Contains(mutators, method) && ts.at(i+1).is("(") {
			call := ts[i+2:].until("")
			arguments := call.splitAt(",")
			if method == "insert" || method == "setdefault" {
				arguments = arguments[1:]
			}
			values, i = append(values, arguments...), i+len(call)
		}
	}
	return values
}

// gather records the requirements in an expression. added says that it is an
// operand of +, where a string would be only a part of a name.
func (s setupScript) gather(at int, code tokens, added bool, depth int) {
	for code.at(0).is("*") {
		code = code[1:]
	}
	if len(code) == 0 || len(code) == 1 && code[0].isWord("None") {
		return
	}
	parts, partsAdded, ok := partsOf(code, added)
	switch first, next := code[0], code.at(1); {
	case depth > maxDepth:
	case first.kind == literal && pinnedName.MatchString(first.text) && (next.is("+%") || next.isWord(".format")) && len(code.splitAt(",:")) == 1 &&
		!slices.ContainsFunc(code, func(t token) bool { return t.isWord("else") }):
		s.add(nameLike.FindString(first.text))
		return
	case ok:
		for _, part := range parts {
			s.gather(at, part, partsAdded, depth+1)
		}
		return
	case !added && !slices.ContainsFunc(code, func(t token) bool { return t.kind != literal }):
		s.gatherStrings(code)
		return
	case len(code) == 1 && first.kind == word && s.gatherVariable(at, first.text, added, depth):
		return
	}
	s.computed(at, code, unknownFormat, "the requirement "+quote(code.String())+" is computed; write it as a plain string")
}

// gatherStrings reads strings that stand side by side, which Python joins.
func (s setupScript) gatherStrings(code tokens) {
	var text strings.Builder
	for _, t := range code {
		text.WriteString(t.text)
	}
	for line := range strings.SplitSeq(strings.ReplaceAll(text.String(), `\n`, "\n"), "\n") {
		if line = strings.TrimSpace(withoutComment(line)); line == "" {
			continue
		}
		if name, ok := requirementName(line); ok && !strings.Contains(line, `\`) {
			s.add(name)
		} else {
			s.computed(s.statementAt(code[0].line), code, unknownFormat, "cannot tell which package "+quote(line)+" installs")
			return
		}
	}
}

func (s setupScript) gatherVariable(at int, name string, added bool, depth int) bool {
	scope := s.statements[at].scope
	if s.binder(at, name) >= 0 {
		return false
	}
	visit := setupVisit{variable{scope, name}, added}
	if gathered, seen := s.seen[visit]; seen {
		return gathered
	}
	setters := slices.Concat(s.setters[variable{scope, name}], s.setters[variable{-1, name}])
	s.seen[visit] = len(setters) > 0 && !slices.ContainsFunc(setters, func(at int) bool {
		return s.statements[at].function() != "" || valuesSetBy(s.statements[at].tokens) == nil
	})
	if s.seen[visit] {
		for _, setter := range setters {
			ts := s.statements[setter].tokens
			target := ts.split(ts.assigns)
			for _, value := range valuesSetBy(ts) {
				s.gather(setter, value, len(target) > 1 && (added || target[0].at(len(target[0])-1).is("+")), depth+1)
			}
		}
	}
	return s.seen[visit]
}
