package program

import "strings"

var (
	// decides matches a statement that tests or searches a value.
	decides = pattern(`^(else ?)?(if|elif|elsif|unless|while|until|switch|case|when|match)\b|[\w)\]"] ?\b(if|unless)\b|[=!]=|[=!]~|&&|[)\]]\?[^.?;)]|\w\?.*:|[\w)][<>]=?\d|[=(]!|^return ?(!|not\b)|` +
		`\b(is|instanceof)\b|[")\]]in\b|(=|^return )[\w.]+ in\b|\bnot in\b|\b(any|all|bool|Boolean|isinstance|hasattr|len|matches!)\(|\.(length|size)\b|\.\w+\?|` +
		`\.(?i:contains\w*|includes|(last)?index(of)?|(starts|ends)_?with|has\w*|\w*match\w*|equal\w*|search|r?find\w*|grep|test|some|every|any|filter|count|is_?(ok|err|some|none|present|empty)\w*)\b`)
	declaresFunction = pattern(`\b(?:def|fn|function|func(?:\([^)]*\))?) ?(?:self\.)?(\w+)|(\w+)(?:=(?:async)?)?\(`)
	receives         = pattern(`^(?:[\w<>\[\]]+[ >\]])*[(\[{]?([\w$@.,]+)[)\]}]?(?::[^=(]+)?(?::|\|\||\+)?=[^=>~]|^for[ (](?:\w+ )?([\w,]+)(?: in\b| of\b|:)`)
)

// local is a name within the function that a statement heads, or -1 for the whole file.
type local struct {
	function int
	name     string
}

// steered gives the statements by which what a pattern reads can steer the program: those that read it and those
// that test it, if it is tested at all. It follows the value through the file's variables, blocks and results.
func (u unit) steered(reads lazy) map[statement]string {
	steered := map[statement]string{}
	if !u.has(reads) {
		return steered
	}
	var (
		// origins give the statement that read what a name holds.
		origins   = map[local]int{}
		matches   = make([]string, len(u.statements))
		functions = make([]int, len(u.statements))
		// carried is the origin of what a statement's block is called with, or -1.
		carried = make([]int, len(u.statements))
		// tested is what a statement read or tests, if that steers.
		tested = make([]string, len(u.statements))
	)
	for i, s := range u.statements {
		match := reads().FindString(s.text)
		matches[i], functions[i] = match[:min(len(match), maxAlias)], -1
		if s.head >= 0 && functions[s.head] >= 0 {
			functions[i] = functions[s.head]
		} else if s.body != "" && s.scope != onLoad {
			functions[i] = i
		}
	}
	for range 2 { // again, for a name that is used above its declaration
		for i, s := range u.statements {
			origin := -1
			if s.head >= 0 {
				origin = carried[s.head]
			}
			for _, name := range words(s.text) {
				for _, function := range []int{-1, functions[i]} {
					if from, ok := origins[local{function, name}]; ok {
						origin = from
					}
				}
			}
			if matches[i] != "" {
				origin = i
			}
			if carried[i] = -1; origin < 0 {
				continue
			}
			if decides().MatchString(s.text) || strings.HasPrefix(s.text, "return") && functions[i] >= 0 && strings.HasSuffix(u.statements[functions[i]].text, "bool") {
				tested[i], tested[origin] = matches[origin], matches[origin]
				if s.body == "" { // what follows from a test adds nothing to it
					continue
				}
			} else if functions[i] != i && !control().MatchString(s.text) {
				carried[i] = origin
			}
			for _, name := range u.receivers(i, functions[i]) {
				origins[name] = origin
			}
		}
	}
	for i, match := range tested {
		if match != "" {
			steered[u.statements[i]] = match
		}
	}
	return steered
}

// receivers are the names that get the value of a statement.
func (u unit) receivers(i, function int) (names []local) {
	text := u.statements[i].text
	if m := receives().FindStringSubmatch(text); m != nil {
		for target := range strings.SplitSeq(m[1]+m[2], ",") {
			name := local{function, target[strings.LastIndexAny(target, ".@")+1:]}
			if name.name != target { // a field outlives the call
				name.function = -1
			}
			if !oneOf(name.name, "_", "ok", "err") {
				names = append(names, name)
			}
		}
		return names
	}
	// Ruby and Rust give back the value of a function's only statement without a word.
	if function >= 0 && (strings.HasPrefix(text, "return") || u.statements[function].body == "{"+text+"}") {
		head := u.statements[function].text
		if m := declaresFunction().FindStringSubmatch(head[:min(len(head), maxAlias)]); m != nil {
			return []local{{-1, m[1] + m[2]}}
		}
	}
	return nil
}
