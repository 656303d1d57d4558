package program

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// speller writes code one way, whatever its layout or disguise. Only two words have a space between them.
// Strings have double quotes, and hold none. a["b"], a?.b, a::b and getattr(a, "b") are a.b, "a" + "b" is "ab",
// and a name that was imported, or given a telling value, is replaced by that.
type speller struct {
	file    *source.File
	aliases map[string]alias
	// declared holds the names that are the file's own, and so no runner's globals.
	declared map[string]bool
	// budget is how many bytes aliases and bodies may still add.
	budget int
}

// alias is what a name stands for, up to the token until.
type alias struct {
	text  string
	until int
}

const maxAlias = 200

func newSpeller(f *source.File) speller {
	s := speller{file: f, aliases: map[string]alias{}, declared: map[string]bool{}, budget: 16*len(f.Text) + 1<<16}
	for i, t := range f.Tokens {
		if f.Language == source.JavaScript && t.Kind == source.Word && !oneOf(f.At(i-1), "typeof", ".") && oneOf(f.At(i+1), "=", ",", ")", "}", ":", "=>", "of") {
			s.declared[t.Text] = true
		}
	}
	return s
}

// spell writes the tokens from start to end. What they declare holds up to the token until.
func (s *speller) spell(prefix string, start, end, until int) string {
	f, out, target := s.file, []byte(prefix), s.target(start, end)
	for i := start; i < end; i++ {
		t := f.Tokens[i]
		text := t.Text
		switch a, ok := s.aliases[text]; {
		case t.Kind == source.String:
			text = literal(t)
		case text == "::", text == "?.":
			text = "."
		case t.Kind != source.Word, i < target, oneOf(f.At(i-1), ".", "?.", "::"), f.At(i+1) == "=":
		case ok && i <= a.until && s.budget >= 0:
			text, s.budget = a.text, s.budget-len(a.text)
		case f.At(i-1) == "typeof" && !s.declared[text]:
			text = "globalThis." + text
		}
		if n := len(out); n > 0 && text != "" {
			switch {
			case text[0] == '"' && n > 1 && string(out[n-2:]) == `"+`:
				out, text = out[:n-2], text[1:]
			case text[0] == '"' && out[n-1] == '"':
				out, text = out[:n-1], text[1:]
			case inWord(text[0]) && inWord(out[n-1]):
				out = append(out, ' ')
			}
		}
		out = append(out, text...)
	}
	text := string(out)
	for _, r := range respellings {
		if strings.Contains(text, r.hint) {
			text = r.from().ReplaceAllString(text, r.to)
		}
	}
	text = spelledOut(joined(text))
	s.bind(text, until)
	return text
}

// target is the token after the names that a statement declares, which must stay as they are.
func (s *speller) target(start, end int) int {
	if oneOf(s.file.At(start), "import", "from", "use") {
		return end
	}
	for i := start; i < end; i++ {
		switch text := s.file.At(i); {
		case text == "=", text == ":=", oneOf(text, "in", "of", ":") && s.file.At(start) == "for":
			return i
		case oneOf(text, ".", "[", "::"), text == "(" && s.file.At(i-1) != "for":
			return start
		}
	}
	return start
}

var respellings = []struct {
	hint string
	from lazy
	to   string
}{
	{` as `, pattern(`(^|[^\w)\]])\(([\w.]+) as [^()]+\)([.\[])`), `$1$2$3`}, // a cast in TypeScript
	{`return(`, pattern(`\breturn\(([\w.]+) as [^()]+\)`), `return $1`},
	{`"node:`, pattern(`"node:(assert|process)`), `"$1`},
	{`import`, pattern(`(?:__import__|(?:importlib\.)?import_module)\("([\w.]+)"\)`), `$1`},
	{`import("`, pattern(`\(await import(\("[^"]*"\))\)|(?:await )?\bimport(\("[^"]*"\))`), `require$1$2`},
	{`"process"`, pattern(`require\("process"\)`), `process`},
	{`["`, pattern(`([\w)\]])\.?\["([A-Za-z_]\w*)"\]`), `$1.$2`},
	{`["`, pattern(`(\w)\["([A-Za-z_]\w*)"\]`), `$1.$2`}, // again, for a["b"]["c"]
	{`et`, pattern(`\b(?:getattr|Reflect\.get)\(([\w.]+),"(\w+)"(?:,\w+)?\)`), `$1.$2`},
	{`setattr(`, pattern(`\bsetattr\(([\w.]+),(?:"(\w+)"|(\w+)),`), `$1.$2$3=(`},
}

var join = pattern(`\[((?:"[^"]*",?)+)\]\.(?:join|concat)(?:\((?:"([^"]*)")?\))?|"([^"]*)"\.join\([\[(]((?:"[^"]*",?)+)[\])]\)`)

// joined makes one string of a list of them that is joined.
func joined(text string) string {
	if !strings.Contains(text, `].`) && !strings.Contains(text, `".join(`) {
		return text
	}
	return join().ReplaceAllStringFunc(text, func(call string) string {
		m := join().FindStringSubmatch(call)
		separator := m[2] + m[3]
		return strings.ReplaceAll(strings.TrimSuffix(m[1]+m[4], ","), `","`, separator[:min(len(separator), 4)])
	})
}

var interpolation = pattern(`\{[^{}]*\}`)

// literal keeps a string that could be a name or a path. Of a sentence, it keeps only the code within.
func literal(t source.Token) string {
	value := t.Value()
	if plain, err := strconv.Unquote(`"` + value + `"`); err == nil {
		value = plain
	}
	switch {
	case strings.HasPrefix(t.Text, "%w") && len(value) > 3:
		return `("` + strings.Join(strings.Fields(strings.ReplaceAll(value[3:len(value)-1], `"`, "")), `","`) + `")`
	case strings.Contains(value, "{") && (strings.Contains(value, "${") && t.Text[0] == '`' || strings.Contains(value, "#{") || t.Text[0] == 'f'):
		code := strings.Join(interpolation().FindAllString(value, -1), "")
		if code = strings.ReplaceAll(code, "'", `"`); strings.Count(code, `"`)%2 == 0 {
			return "(" + quote(interpolation().ReplaceAllString(value, "")) + code + ")"
		}
	}
	if strings.Contains(value, "native code") { // what a built-in function prints as
		return `"native-code"`
	}
	return quote(revealed(value))
}

func quote(value string) string {
	if len(value) > maxAlias || strings.ContainsAny(value, " \n\"") {
		return `"…"`
	}
	return `"` + strings.ReplaceAll(value, `\`, "") + `"`
}

func inWord(c byte) bool {
	return c == '_' || c == '$' || c == '?' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

var (
	// These give the names and their owner.
	imports = pattern(`^import ?(?P<names>.+?) ?from(?P<module>"[^"]+")$|^from ?(?P<owner>[\w.]+) import ?(?P<names>.+)|` +
		`^(?:const|let|var)(?P<names>\{.*?\})=(?P<owner>.+)|^(?:use|import static) (?P<owner>[\w.]+)\.(?P<names>.+)`)
	renamed = pattern(`(?P<name>[\w.]+) as (?P<local>\w+)|^import (?P<local>\w+)"(?P<name>[^"]+)"`)
	// assignment gives the names and their value. A loop's variable stands for what it ranges over.
	assignment = pattern(`^(?:[\w<>\[\]]+[ >\]])*([\w$]+(?:,[\w$]+)*)(?::[^=(]+)?:?=([^=>~].*)|^for[ (](?:\w+ )?([\w,]+)(?: in | of |:)(.+)`)
	// telling values are worth following. To follow every value would multiply the text.
	telling = pattern(`^(0|"[^"]*"|[\w.]+|require\("[^"]*"\)[\w.]*)$|(?i:env|arg[sv]|exe|modules|getProperty)|"[^"]*(test|spec)`)
)

// bind notes the aliases that a statement declares.
func (s *speller) bind(text string, until int) {
	set := func(name, value string) {
		if delete(s.aliases, name); len(value) <= maxAlias && name != "_" && value != "" {
			s.aliases[name] = alias{value, until}
		}
	}
	if len(text) > 8*maxAlias {
		return
	}
	var m map[string]string
	if strings.Contains(text, "import") || strings.Contains(text, "}=") || strings.HasPrefix(text, "use ") {
		m = groups(imports, text)
	}
	if m != nil {
		owner, names := m["owner"], m["names"]
		if module := m["module"]; module != "" {
			var whole string
			owner = strings.Replace("require("+module+")", `require("process")`, "process", 1)
			whole, names, _ = strings.Cut(names, "{")
			set(strings.Trim(strings.TrimPrefix(whole, "*as "), ","), owner)
		}
		for item := range strings.SplitSeq(strings.Trim(names, "(){}"), ",") {
			item, _, _ = strings.Cut(item, "=")
			name, local, _ := strings.Cut(strings.Replace(item, " as ", ":", 1), ":")
			if name != "self" {
				set(cmp.Or(local, name), strings.TrimSuffix(owner, ".")+"."+name)
			}
		}
	} else if strings.HasPrefix(text, "import ") {
		for item := range strings.SplitSeq(text, ",") {
			if m := groups(renamed, item); m != nil {
				set(m["local"], path.Base(m["name"]))
			}
		}
	} else if names, value := assigned(text); value != "" {
		if !telling().MatchString(value) {
			value = ""
		}
		for _, name := range names {
			set(name, strings.TrimPrefix(value, "range "))
		}
	}
}

// assigned returns the names that a statement gives a value, and that.
func assigned(text string) (names []string, value string) {
	if !strings.Contains(text, "=") && !strings.HasPrefix(text, "for") {
		return nil, ""
	}
	if m := assignment().FindStringSubmatch(text); m != nil {
		return strings.Split(m[1]+m[3], ","), m[2] + m[4]
	}
	return nil, ""
}

// groups gives a match's named groups, of which several may share a name.
func groups(p lazy, text string) map[string]string {
	m := p().FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	named := map[string]string{}
	for i, name := range p().SubexpNames() {
		named[name] += m[i]
	}
	return named
}
