package dependencies

import (
	"slices"
	"strings"
)

func splitStatements(lang language, ts tokens) (statements []tokens) {
	var current tokens
	var holds []bool // for each open bracket, whether a statement goes on to its end
	held := 0
	for i, t := range ts {
		switch last := current.at(len(current) - 1); {
		case t.is("([{"):
			// Any other brace starts a block.
			hold := !t.is("{") || lang == python || lang == ruby && (last.is("\n=,(") || held > 0)
			if holds = append(holds, hold); hold {
				held++
			}
		case t.is(")]}") && len(holds) > 0:
			if holds[len(holds)-1] {
				held--
			}
			holds = holds[:len(holds)-1]
		case t.is("\n") || t.is(";") && lang == python:
			next := ts.at(i + 1)
			if held == 0 && current != nil && (lang == python || !last.is(",=") && (next.kind != word || !strings.HasPrefix(next.text, "."))) {
				statements, current = append(statements, current), nil
			}
			continue
		}
		current = append(current, t)
	}
	if current != nil {
		statements = append(statements, current)
	}
	return statements
}

// split cuts at the tokens, outside all brackets, for which at is true.
func (ts tokens) split(at func(i int) bool) (parts []tokens) {
	depth, start := 0, 0
	for i, t := range ts {
		switch {
		case t.is("([{"):
			depth++
		case t.is(")]}"):
			depth--
		case depth == 0 && at(i):
			parts, start = append(parts, ts[start:i]), i+1
		}
	}
	return append(parts, ts[start:])
}

func (ts tokens) splitAt(symbols string) []tokens {
	return ts.split(func(i int) bool { return ts[i].is(symbols) })
}

// until returns the tokens before the first of these symbols outside brackets, or before a bracket that closes nothing.
func (ts tokens) until(symbols string) tokens {
	depth := 0
	for i, t := range ts {
		switch {
		case t.is("([{"):
			depth++
		case depth == 0 && (t.is(")]}") || t.is(symbols)):
			return ts[:i]
		case t.is(")]}"):
			depth--
		}
	}
	return ts
}

// assigns reports whether the token at i is an =, and no part of a comparison or an arrow.
func (ts tokens) assigns(i int) bool {
	return ts.at(i).is("=") && !ts.at(i-1).is("=!<>") && !ts.at(i+1).is("=~>")
}

// function returns the name of the function that a statement defines.
func (ts tokens) function() string {
	if (ts[0].isWord("def") || ts[0].isWord("fun")) && !ts.at(2).is("=") {
		return ts.at(1).method()
	}
	return ""
}

// sets returns the variables that a statement assigns or defines, and those whose value it adds to.
func (ts tokens) sets() (assigned, changed []string) {
	if name := ts.function(); name != "" {
		return []string{name}, nil
	}
	imports := ts[0].isWord("import") || ts[0].isWord("from")
	var targets []string
	depth, root, subscript := 0, "", false
	for i, t := range ts {
		switch {
		case t.is("(["):
			depth, subscript = depth+1, subscript || t.is("[")
		case t.is(")]"):
			depth--
		case t.is("{;"):
			targets = nil
		case t.kind == literal && (strings.HasPrefix(root, "ext") && ts.at(i-1).is("[") || ts.at(i-2).method() == "set"):
			changed = append(changed, t.text) // Gradle's extra["name"] and set("name", …)
		case depth == 0 && (ts.assigns(i) || t.isWord("by") || t.is("<") && ts.at(i+1).is("<")):
			if assigned = append(assigned, targets...); subscript {
				changed = append(changed, targets...)
			}
			targets = nil
		case t.kind != word || slices.Contains(keywords, t.text):
		case imports:
			assigned = append(assigned, strings.Split(t.text, ".")...)
		case slices.Contains(mutators, t.method()) && strings.Contains(t.text, "."):
			if owner := (token{kind: word, text: strings.TrimSuffix(t.text, "."+t.method())}).method(); owner != "" {
				root = owner
			}
			changed = append(changed, root)
		case depth == 0:
			root, targets = t.method(), append(targets, t.method())
		}
	}
	return assigned, changed
}

// parametersOf finds the names in def f(a), for a in, with … as a, |a, b| and { a, b ->.
func parametersOf(lang language, ts tokens) map[string]bool {
	names := map[string]bool{}
	add := func(from tokens) {
		for _, t := range from {
			names[t.method()] = true
		}
	}
	if ts.function() != "" {
		add(ts[2:])
	}
	for i, t := range ts {
		// No list of parameters is longer, and the bound keeps this linear.
		rest := ts[i+1 : min(i+24, len(ts))]
		end := -1
		switch {
		case t.isWord("for") && (i == 0 || lang != python):
			end = slices.IndexFunc(rest, func(t token) bool { return t.isWord("in") || t.is(":") })
		case t.isWord("as") && ts[0].isWord("with"):
			end = min(1, len(rest))
		case lang != python && (t.is("{") || t.isWord("do")):
			add(tokens{{kind: word, text: "it"}, {kind: word, text: "_1"}})
			if end = slices.IndexFunc(rest, func(t token) bool { return t.is(">") }); rest.at(0).is("|") {
				end = 1 + slices.IndexFunc(rest[1:], func(t token) bool { return t.is("|") })
			}
		}
		add(rest[:max(end, 0)])
	}
	return names
}
