package feedback

import (
	"slices"
	"strings"
)

// arguments are a command's words, as getopt would split them.
type arguments struct {
	flags    []flag
	operands []word
}

type flag struct {
	name  string
	value word
}

// gnu splits the arguments of a program that takes flags after operands too.
func gnu(words []word, valued ...string) arguments { return parseArguments(words, valued, true) }

func parseArguments(words []word, valued []string, permute bool) arguments {
	var a arguments
	for i := 0; i < len(words); i++ {
		w := words[i]
		operand := len(w.text) < 2 || w.text[0] != '-'
		switch {
		case w.text == "--":
			a.operands = append(a.operands, words[i+1:]...)
			return a
		case operand && !permute:
			a.operands = words[i:]
			return a
		case operand:
			a.operands = append(a.operands, w)
		default:
			a.flags = append(a.flags, flagsOf(w, valued)...)
			if last := &a.flags[len(a.flags)-1]; slices.Contains(valued, last.name) && last.value.text == "" && i+1 < len(words) {
				i++
				last.value = words[i]
			}
		}
	}
	return a
}

// flagsOf splits --name=value, or a group such as -rf.
func flagsOf(w word, valued []string) []flag {
	if strings.HasPrefix(w.text, "--") {
		name, value, _ := strings.Cut(w.text, "=")
		return []flag{{name, word{value, w.literal}}}
	}
	var flags []flag
	for i := 1; i < len(w.text); i++ {
		name := "-" + w.text[i:i+1]
		if slices.Contains(valued, name) {
			return append(flags, flag{name, word{w.text[i+1:], w.literal}})
		}
		flags = append(flags, flag{name: name})
	}
	return flags
}

func (a arguments) value(names ...string) (word, bool) {
	for _, f := range slices.Backward(a.flags) {
		if slices.Contains(names, f.name) {
			return f.value, true
		}
	}
	return word{}, false
}

func (a arguments) has(names ...string) bool {
	_, found := a.value(names...)
	return found
}
