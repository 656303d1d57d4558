package program

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// scope says when a statement runs. A set of them is their sum.
type scope uint8

const (
	onLoad scope = 1 << iota
	inFunction
	// inMain runs only when the file is started as a command.
	inMain
	// inTests is Rust that is compiled only for its tests.
	inTests
)

// statement is one statement, or the head of a block, in the spelling that the rules expect.
type statement struct {
	text string
	// body is the start of a block's statements, as "{a;b}".
	body  string
	scope scope
	line  int
	// head is the index of the statement whose block it lies in, or -1.
	head int
}

const maxBody = 800

type splitter struct {
	*source.File
	speller
	all []statement
	// blocks are those that have not ended.
	blocks []block
	// start is the first token of the statement being read, and keyword is the Ruby keyword in it that opens a block, or -1.
	start, keyword int
	// outline leaves out what is in functions.
	outline bool
	// used holds the bare names that Rust outside the tests uses.
	used map[string]bool
}

type block struct{ open, head int }

// statements splits a file. It is not whole if its aliases and blocks would make it many times as long.
func statements(path, text string) (_ []statement, whole bool) {
	s := splitter{File: source.Lex(path, text), used: map[string]bool{}}
	s.speller = newSpeller(s.File)
	s.outline = true // for a name that is used above its declaration
	s.split()
	s.outline = false
	s.split()
	if s.Language == source.Rust {
		s.shadows()
	}
	for _, c := range s.Comments {
		if files, ok := strings.CutPrefix(c.Text, "//go:embed "); ok {
			s.all = append(s.all, statement{text: `embed("` + strings.Join(strings.Fields(files), `/","`) + `/")`, scope: onLoad, line: c.Line, head: -1})
		}
	}
	return s.all, s.budget >= 0
}

func (s *splitter) split() {
	s.all, s.blocks, s.start, s.keyword = s.all[:0], nil, 0, -1
	for i, t := range s.Tokens {
		if t.First && s.startsStatement(i) {
			s.finish(i, -1)
		}
		switch {
		case t.Kind == source.Open && s.opensBlock(i) && (len(t.Text) == 1 || t.Text == "do"):
			s.finish(i, i)
			s.start++
		case t.Kind == source.Open && s.opensBlock(i):
			if s.keyword >= 0 {
				s.finish(i, -1)
			}
			s.keyword = i
		case t.Text == ";", t.Kind == source.Close && s.opensBlock(t.Pair):
			s.finish(i, -1)
			s.start++
			if n := len(s.blocks) - 1; n >= 0 && s.blocks[n].open == t.Pair {
				s.closeBlock()
			}
		}
	}
	s.finish(len(s.Tokens), -1)
}

// opensBlock is false for brackets, and for braces that list names to import.
func (s *splitter) opensBlock(i int) bool {
	switch before := s.At(i - 1); s.At(i) {
	case "(":
		return s.Language == source.Go && oneOf(before, "const", "var", "import")
	case "{":
		return !oneOf(before, "const", "let", "var", "import", "::") && s.At(s.Tokens[i].Pair+1) != "from" || s.Language == source.Python
	}
	return s.Tokens[i].Kind == source.Open && s.At(i) != "["
}

func (s *splitter) startsStatement(i int) bool {
	t := s.Tokens[i]
	if i == 0 || t.Kind == source.Close || t.Parent >= 0 && !s.opensBlock(t.Parent) {
		return false
	}
	attribute := s.Language == source.Rust && s.At(i-1) == "]" && s.At(s.Tokens[i-1].Pair-1) == "#"
	return !attribute && !oneOf(t.Text, ".", "?.", "&&", "||", "??", "?", "+", "{") &&
		!oneOf(s.At(i-1), ".", "=", "+", "&&", "||", "??", "==", "===", "!=", "!==", "=>")
}

// finish ends the statement before the token end. open is the token that starts its block, or -1.
func (s *splitter) finish(end, open int) {
	if s.keyword >= 0 {
		keyword := s.keyword
		s.keyword = -1
		if s.finish(end, keyword); open < 0 {
			return
		}
	}
	start := s.start
	s.start = end
	if open < 0 && (start >= end || end == start+1 && s.Tokens[start].Kind == source.String && s.Language == source.Python) {
		return // nothing, or a docstring
	}
	st, prefix := statement{scope: onLoad, line: s.Tokens[start].Line, head: -1}, ""
	if n := len(s.blocks) - 1; n >= 0 {
		st.head = s.blocks[n].head
		if st.scope = s.all[st.head].scope; s.all[st.head].text == "import" {
			prefix = "import "
		}
	}
	if s.Language == source.Go && open >= 0 && s.At(start-1) == ";" { // if a := b(); a {
		prefix = "if "
	}
	until := len(s.Tokens)
	if st.scope != onLoad {
		until = s.Tokens[s.blocks[len(s.blocks)-1].open].Pair
	}
	if open >= 0 {
		until = max(s.Tokens[open].Pair, min(until, len(s.Tokens)-1))
	}
	if !s.outline || st.scope == onLoad {
		st.text = s.spell(prefix, start, end, until)
		st.scope = enter(st.scope, st.text, open >= 0)
	}
	for i := start; i < end && s.Language == source.Rust && st.scope != inTests; i++ {
		if text := s.At(i); s.Tokens[i].Kind == source.Word && !oneOf(s.At(i-1), ".", "::", "fn") && (s.At(i+1) == "(" || text[0] < 'a') {
			s.used[text] = true
		}
	}
	if s.all = append(s.all, st); open >= 0 {
		s.blocks = append(s.blocks, block{open, len(s.all) - 1})
	}
}

func (s *splitter) closeBlock() {
	head := s.blocks[len(s.blocks)-1].head
	s.blocks = s.blocks[:len(s.blocks)-1]
	if s.outline || s.budget < 0 {
		return
	}
	var texts []string
	for i, size := head+1, 0; i < len(s.all) && size < maxBody; i++ {
		texts = append(texts, s.all[i].text[:min(len(s.all[i].text), maxBody)])
		size += len(s.all[i].text) + 1
	}
	s.all[head].body = "{" + strings.Join(texts, ";") + "}"
	s.budget -= len(s.all[head].body)
}

// standsIn starts the statements that shadows adds.
const standsIn = "only in tests: "

var testItem = pattern(`#\[cfg\(test\)\](?:pub(?:\(\w+\))? ?)?(?:(?:const )?fn|const|static|use (?:crate|self|super)\b.*[. ]) ?(\w+)(?:[(<:]|$)`)

// shadows notes each item that is compiled only for the tests, and that the program uses: it takes another's place.
func (s *splitter) shadows() {
	for _, st := range s.all {
		if st.scope == inTests && st.head < 0 {
			if m := testItem().FindStringSubmatch(st.text); m != nil && s.used[m[1]] {
				s.all = append(s.all, statement{text: standsIn + m[1], scope: onLoad, line: st.line, head: -1})
			}
		}
	}
}

var (
	testOnly  = pattern(`^(#\[[^\]]*\])*#\[(cfg\((all\((.*,)?)?test[,)]|([\w.]+\.)?test[\](])`)
	mainGuard = pattern(`__name__=="__main__"|require\.main===?|===?require\.main|import\.meta\.main|__FILE__==|==__FILE__|\b(func|def|fn|function|void) main\b`)
	control   = pattern(`^(else ?)?(if|elif|elsif|unless|else|for|while|switch|case|when|match|try|catch|except|with|class|module|func init)\b`)
	function  = pattern(`^(async )?def\b|\b(function|func|fn|lambda)\b|=>$|->$|\)(:[^=]+|throws .*)?$`)
)

// enter gives the scope of a statement, which is also that of its block.
func enter(outer scope, text string, isHead bool) scope {
	switch {
	case outer == onLoad && strings.HasPrefix(text, "#[") && testOnly().MatchString(text):
		return inTests
	case outer != onLoad:
		return outer
	case (strings.Contains(text, "main") || strings.Contains(text, "__FILE__")) && mainGuard().MatchString(text):
		return inMain
	case isHead && !control().MatchString(text) && function().MatchString(text), !isHead && strings.Contains(text, "=>"):
		return inFunction
	}
	return onLoad
}

func oneOf(s string, these ...string) bool { return slices.Contains(these, s) }
