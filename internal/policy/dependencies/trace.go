package dependencies

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	interpolation = regexp.MustCompile(`[#$]?\{[^}]*\}|\$[\w.]+`)
	rubyBuiltins  = strings.Fields("Bundler Dir ENV File Gem Pathname RUBY_ENGINE RUBY_PLATFORM RUBY_VERSION")
)

// String is the same for code that differs only in blanks, comments and quotation marks.
func (ts tokens) String() string {
	var text strings.Builder
	for _, t := range ts {
		if t.kind == literal || t.kind == opaque {
			text.WriteString(`"` + t.text + `" `)
		} else {
			text.WriteString(t.text + " ")
		}
	}
	return strings.TrimSpace(text.String())
}

// key leaves out the versions in strings. A number in the code itself may choose among names.
func (ts tokens) key() string {
	ts = slices.Clone(ts)
	for i, t := range ts {
		if t.kind == literal || t.kind == opaque {
			ts[i].text = withoutVersions(t.text)
		}
	}
	return ts.String()
}

func (ts tokens) strings() (texts []string) {
	for _, t := range ts {
		if t.kind == literal || t.kind == opaque {
			texts = append(texts, interpolation.ReplaceAllString(t.text, "_"))
		}
	}
	return texts
}

// reads returns the words that may be variables or functions.
func (ts tokens) reads() (names []string) {
	for i, t := range ts {
		switch {
		case t.kind == word && !slices.Contains(keywords, t.text) && (!ts.at(i-1).is("(,") || !ts.assigns(i+1)):
			names = append(names, nameWord.FindAllString(t.text, -1)...)
		case t.kind == literal || t.kind == opaque:
			for _, code := range interpolation.FindAllString(t.text, -1) {
				names = append(names, nameWord.FindAllString(code, -1)...)
			}
		}
	}
	return names
}

// step is code whose value goes into a package's name.
type step struct {
	at   int
	code tokens
}

// computed records an expression that gives names of packages, or files of the
// format opens. Every statement that its value comes from is a doubt too, so that
// a change to a list or a variable counts as a change to the name.
func (p *program) computed(at int, code tokens, opens *format, why string) {
	p.doubtf(code.at(0).line, code.key(), strings.Join(code.strings(), "\n"), "%s", why)
	for queue := []step{{at, code}}; len(queue) > 0; queue = queue[1:] {
		for _, t := range queue[0].code {
			if t.kind == literal {
				p.mayOpen(t.text, opens)
				p.Reads[gradleVariable(t.text)] = true // as in property("name")
			}
		}
		for _, name := range queue[0].code.reads() {
			p.Reads[name] = true
			for _, source := range p.sources(queue[0].at, name) {
				if s := p.statements[source]; !p.traced[source] {
					code := p.unconditional(s.tokens)
					p.traced[source], queue = true, append(queue, step{source, code})
					p.doubtf(s.tokens[0].line, s.key(), strings.Join(code.strings(), "\n"), "a computed package name depends on this statement")
					p.mayLoad(s.tokens)
				}
			}
		}
	}
}

// unconditional drops the if at the end of a Ruby statement, which gives it no value.
func (p *program) unconditional(ts tokens) tokens {
	if p.language != ruby || slices.ContainsFunc(ts, func(t token) bool { return t.isWord("end") || t.isWord("then") }) {
		return ts
	}
	return ts.split(func(i int) bool { return i > 0 && !ts[i-1].is("=<") && (ts[i].isWord("if") || ts[i].isWord("unless")) })[0]
}

// sources returns the statements that give a name its values, but for those that it has returned before.
func (p *program) sources(at int, name string) (found []int) {
	first := func(v variable) bool {
		seen := p.followed[v]
		p.followed[v] = true
		return !seen
	}
	if binder := p.binder(at, name); binder >= 0 {
		found = append(found, binder)
		// Where a name comes from a call, that call has given the arguments.
		if f := p.statements[binder].function(); f != "" && !p.followed[variable{-1, f}] && first(variable{binder, "(callers)"}) {
			found = append(found, p.users[f]...)
		}
	}
	for _, v := range []variable{{p.statements[at].scope, name}, {-1, name}} {
		if !first(v) {
			continue
		}
		for _, setter := range p.setters[v] {
			if !first(variable{setter, "(block)"}) {
				continue
			}
			end := p.statements[setter].end
			if slices.ContainsFunc([]string{"case", "if", "unless", "while"}, p.statements[setter].tokens[0].isWord) {
				end = setter + 1 // the block is not the value
			}
			for i := setter; i < end; i++ {
				found = append(found, i)
			}
		}
	}
	foreign := p.language == ruby && name[0] >= 'A' && name[0] <= 'Z' && p.setters[variable{-1, name}] == nil && !slices.Contains(rubyBuiltins, name)
	if foreign && first(variable{-1, "(required)"}) {
		found = slices.Concat(found, p.users["require"], p.users["require_relative"], p.users["load"])
	}
	return found
}

// mayLoad records the files of code that an import could mean.
func (p *program) mayLoad(s tokens) {
	for _, t := range s {
		switch {
		case p.language == ruby && t.kind == literal && strings.HasPrefix(s[0].text, "require"):
			p.mayOpen(t.text+".rb", unknownFormat)
		case p.language == python && t.kind == word && (s[0].isWord("import") || s[0].isWord("from")):
			module := strings.ReplaceAll(t.text, ".", "/")
			for _, file := range []string{module + ".py", module + "/__init__.py", s.at(1).text + "/" + module + ".py"} {
				p.input(Input{Path: path.Join(path.Dir(p.path), file)})
				p.input(Input{Path: path.Join(path.Dir(p.path), "src", file)})
			}
		}
	}
}

// keepStrings is for a program whose names do not all stand where they are used.
func (c *collector) keepStrings(ts tokens) {
	for i, t := range ts {
		if t.kind == opaque && !strings.Contains(t.text, "\n") || t.kind == literal && !strings.Contains(t.text, " ") {
			c.Strings = append(c.Strings, ts[i:i+1].strings()...)
		}
	}
}
