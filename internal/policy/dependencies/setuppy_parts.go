package dependencies

import (
	"slices"
	"strings"
)

// partsOf takes apart a Python expression that holds the strings of its parts
// and makes no new one. It also says whether the parts are operands of +.
func partsOf(code tokens, added bool) (parts []tokens, partsAdded, ok bool) {
	atWords := func(words ...string) []tokens {
		return code.split(func(i int) bool { return slices.ContainsFunc(words, code[i].isWord) })
	}
	if clauses := atWords("for"); len(clauses) > 1 {
		parts, ok = iterables(clauses)
		return parts, false, ok
	}
	if parts = code.splitAt(","); len(parts) > 1 {
		return parts, added && len(code.splitAt(":=")) > 1, true // an item of a dictionary can be picked out
	}
	if parts = code.split(func(i int) bool { return code[i].is(":") || code.assigns(i) }); len(parts) == 2 && !code[0].isWord("lambda") {
		return parts[1:], added, true // a key or a keyword, and its value
	}
	if branches := atWords("else"); len(branches) > 1 {
		parts = nil
		for _, branch := range branches {
			parts = append(parts, branch.split(func(i int) bool { return branch[i].isWord("if") })[0])
		}
		return parts, added, true
	}
	if parts = code.splitAt("+|"); len(parts) > 1 {
		return parts, true, !slices.ContainsFunc(parts, func(part tokens) bool { return part.at(0).kind == literal })
	}

	first := code[0]
	enclosed := func(from int) bool { return len(code) > from+1 && len(code[from+1:].until("")) == len(code)-from-2 }
	switch {
	case first.is("([{") && enclosed(0):
		return []tokens{code[1 : len(code)-1]}, added && first.is("({"), true
	case first.kind != word || !enclosed(1):
	case code[1].is("[") && len(code) == 4 && code[2].kind == literal:
		return []tokens{code[:1]}, added, true
	case code[1].is("(") && slices.Contains(gatherers, first.method()):
		if owner, _, isMethod := strings.Cut(first.text, "."); isMethod && len(code) == 3 {
			return []tokens{{{word, first.line, owner}}}, false, true
		}
		return []tokens{code[2 : len(code)-1]}, false, true
	}
	return nil, false, false
}

// iterables returns what a comprehension goes through, if it yields the items as they are.
func iterables(clauses []tokens) (found []tokens, ok bool) {
	own := map[string]bool{}
	for _, clause := range clauses[1:] {
		if len(clause) < 3 || !clause[1].isWord("in") {
			return nil, false
		}
		source := clause[2:]
		if source = source.split(func(i int) bool { return source[i].isWord("if") })[0]; len(source) != 1 || !own[source[0].text] {
			found = append(found, source)
		}
		own[clause[0].text] = true
	}
	return found, len(clauses[0]) == 1 && clauses[0][0].kind == word && own[clauses[0][0].text]
}
