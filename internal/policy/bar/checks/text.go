package checks

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// token is a comment, a string, an escape, a word or a sign. A comment follows a space, so that a regular expression starts none.
	token    = lazy(`(?m)(?:^|[ \t])(?://.*|/\*(?s:.*?)(?:\*/|\z))|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`(?s:[^`\\\\]|\\\\.)*`" + `|\\.|[\w$]+|\n|\S`)
	hashLine = lazy(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\s#(?:\s.*)?$`)
	shebang  = lazy(`^#!.*\b(?:ba|da|z|k)?sh\b`)
)

func hasExt(file, extensions string) bool { return among(path.Ext(file), extensions) }

func among(word, words string) bool {
	return word != "" && strings.Contains(" "+words+" ", " "+word+" ")
}

func isShell(s source) bool { return hasExt(s.path, ".sh .bash") || shebang().MatchString(s.text) }

// plain is a text without its comments and layout.
func plain(s source) string {
	switch {
	case hasExt(s.path, ".js .cjs .mjs .jsx .ts .cts .mts .tsx .json5 .go .gradle .kts .kt .groovy .java .rs"):
		all := tokens(s.text)
		var kept []string
		for i, t := range all {
			if t == "\n" && (i == 0 || all[i-1] != "return") || t == ";" && (i == 0 || all[i-1] != ")" || i+1 == len(all) || all[i+1] == "\n") {
				continue
			}
			if n := len(kept); among(t, ") ] }") && n > 0 && kept[n-1] == "," {
				kept = kept[:n-1]
			}
			kept = append(kept, t)
		}
		return strings.Join(kept, " ")
	case isShell(s):
		first, _, _ := strings.Cut(s.text, "\n")
		if !strings.HasPrefix(first, "#!") {
			first = ""
		}
		return first + "\n" + plainShell(s.text)
	}
	lines := codeLines(s.text)
	if hasExt(s.path, ".py .rb .rake") {
		return strings.ReplaceAll(strings.Join(lines, "\n"), "'", `"`)
	}
	return strings.Join(lines, "\n")
}

// tokens splits a language with C's comments, and drops those.
func tokens(text string) (all []string) {
	for _, t := range token().FindAllString(text, -1) {
		switch bare := strings.TrimLeft(t, " \t"); {
		case strings.HasPrefix(bare, "//") || strings.HasPrefix(bare, "/*") && strings.HasSuffix(bare, "*/"):
		case len(t) > 1 && t[0] == '\'':
			all = append(all, `"`+t[1:len(t)-1]+`"`)
		default:
			all = append(all, t)
		}
	}
	return all
}

func plainShell(text string) string {
	var b strings.Builder
	if file := parseShell(text); file == nil || syntax.NewPrinter(syntax.Minify(true)).Print(&b, file) != nil {
		return text
	}
	return b.String()
}

// codeLines drops blank lines and the comments that start with #.
func codeLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\n")
		if bare := strings.TrimSpace(line); bare == "" || bare[0] == '#' && !strings.HasPrefix(bare, "#!") && !strings.HasPrefix(bare, "#{") {
			continue
		}
		if strings.Contains(line, "#") {
			line = hashLine().ReplaceAllStringFunc(line, func(m string) string {
				if m[0] == '"' || m[0] == '\'' {
					return m
				}
				return ""
			})
		}
		lines = append(lines, strings.TrimRight(line, " \t"))
	}
	return lines
}

// matching sees what a pattern finds first in each line of a file.
func matching(when direction, label string, pattern func() *regexp.Regexp) view {
	return func(s source, f facts) error {
		text := strings.ReplaceAll(strings.Join(codeLines(s.text), "\n"), ",\n", ", ")
		for line := range strings.Lines(text) {
			if found := pattern().FindString(line); found != "" {
				f.add(when, label, strings.Join(strings.Fields(strings.ReplaceAll(found, "'", `"`)), ""))
			}
		}
		return nil
	}
}

// settings sees the lines of a file such as .npmrc, but for those that are known to leave a check alone.
func settings(harmless func() *regexp.Regexp) view {
	return func(s source, f facts) error {
		for _, line := range slices.DeleteFunc(codeLines(s.text), harmless().MatchString) {
			key, rest, _ := strings.Cut(line, "=")
			f.add(altered, wholeFile, strings.TrimSpace(key)+"="+strings.TrimSpace(rest))
		}
		return nil
	}
}
