package scan

import (
	"regexp"
	"strconv"
	"strings"
)

// language is how a programming language builds strings.
type language struct {
	// joins matches what stands between two operands.
	joins *regexp.Regexp
	// double and single match the values in a string in those quotes that has no prefix.
	double, single *regexp.Regexp
	// templates is set if backquotes interpolate.
	templates bool
}

var (
	plus   = regexp.MustCompile(`^[\s\\]*(?:\+|\)\s*\.[aA]ppend\(|\.concat\()[\s\\]*`)
	dot    = regexp.MustCompile(`^\s*\.\.?\s*`)
	symbol = regexp.MustCompile(`^\s*(?:\+|&|<>|<<|\|\|)[\s_]*`)

	dollar       = regexp.MustCompile(`\\\$|\$\{[^}]*\}|\{\$[^}]*\}|\$[A-Za-z_]\w*(?:->\w+|\[\w+\])?`)
	dollarBraces = regexp.MustCompile(`\$\{[^}]*\}`)
	hashBraces   = regexp.MustCompile(`#\{[^}]*\}`)
	parentheses  = regexp.MustCompile(`\\\([^)]*\)`)
	braces       = regexp.MustCompile(`\{\{|\{[^{}]*\}`)

	// prefix is what touches a string's opening quote: a letter such as Python's f, or a tag.
	prefix     = regexp.MustCompile(`(?:[\w$@.]+(?:<[^<>]*>)?)?$`)
	nextString = regexp.MustCompile(`^(?:[fFrRs$@]{0,2})["'` + "`]")
	// mark stands for an operand, by its number, while a string is being read.
	mark = regexp.MustCompile(`\x01\d+\x02`)
)

func languageOf(extension string) language {
	switch extension {
	case ".go":
		return language{joins: plus}
	case ".php", ".phtml", ".pl", ".pm":
		return language{joins: dot, double: dollar}
	case ".lua":
		return language{joins: dot}
	case ".kt", ".kts", ".groovy", ".sh", ".bash", ".ps1":
		return language{joins: plus, double: dollar}
	case ".dart":
		return language{joins: plus, double: dollar, single: dollar}
	case ".rb", ".rake", ".ex", ".exs", ".cr":
		return language{joins: symbol, double: hashBraces}
	case ".swift":
		return language{joins: plus, double: parentheses}
	case ".vb", ".sql":
		return language{joins: symbol}
	}
	return language{joins: plus, templates: true}
}

// expression reads a string and all that is joined to it.
type expression struct {
	language
	text string
	at   int
	// operands are numbered by the marks.
	operands []string
}

// read returns the text that the expression makes, with a hole for each operand.
func (e *expression) read() (made string, operands []string) {
	before := e.text[max(0, e.at-96):e.at]
	var shape strings.Builder
	for more := e.literal(&shape); more; {
		rest := e.text[e.at:]
		join := e.joins.FindString(rest)
		gap := len(join)
		if join == "" { // Python and C join strings that only follow each other
			gap = len(rest) - len(strings.TrimLeft(rest, " \t\r\n\\"))
		}
		switch opening := nextString.FindString(rest[gap:]); {
		case opening != "":
			e.at += gap + len(opening) - 1
			more = e.literal(&shape)
		case join != "":
			e.at += gap
			value := e.operand()
			if more = value != ""; more {
				shape.WriteString(e.mark(value))
			}
		default:
			more = false
		}
	}
	made = e.format(before, escapes.Replace(shape.String()))
	made = mark.ReplaceAllStringFunc(made, func(m string) string {
		n, _ := strconv.Atoi(m[1 : len(m)-1]) // mark wrote it
		operands = append(operands, e.operands[n])
		return hole
	})
	return made, operands
}

var escapes = strings.NewReplacer(`\n`, "\n", `\r`, " ", `\t`, " ", `\'`, "'", `\"`, `"`, "\\`", "`")

func (e *expression) mark(operand string) string {
	e.operands = append(e.operands, strings.TrimSpace(operand))
	return hole + strconv.Itoa(len(e.operands)-1) + "\x02"
}

// interpolated marks what stands in the delimiters of ${a}, #{a}, {a} or \(a).
func (e *expression) interpolated(s string) string {
	if s == `\$` || s == "{{" {
		return s
	}
	if i := strings.IndexAny(s, "{("); i >= 0 {
		s = s[i+1 : len(s)-1]
	}
	return e.mark(s)
}

// literal reads the string that starts here, and reports whether it has an end.
func (e *expression) literal(shape *strings.Builder) bool {
	quote := e.text[e.at : e.at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(e.text[e.at:], triple) {
		quote = triple
	}
	values := e.values(prefix.FindString(e.text[max(0, e.at-48):e.at]), quote[0])
	start := e.at + len(quote)
	for i := start; i < len(e.text); i++ {
		if e.text[i] == '\\' {
			i++
		} else if strings.HasPrefix(e.text[i:], quote) {
			content := strings.ReplaceAll(e.text[start:i], hole, "")
			if values != nil {
				content = values.ReplaceAllStringFunc(content, e.interpolated)
			}
			shape.WriteString(content)
			e.at = i + len(quote)
			return true
		}
	}
	e.at = start
	return false
}

// values returns what matches the values in a string, or nil if it takes none.
func (e *expression) values(prefix string, quote byte) *regexp.Regexp {
	if quote == '`' {
		// Any other tag gets the values apart from the text, and makes parameters of them.
		if e.templates && (prefix == "" || prefix == "return" || prefix == "String.raw") {
			return dollarBraces
		}
		return nil
	}
	switch strings.ToLower(prefix) {
	case "f", "rf", "fr", "$", "$@", "@$":
		return braces
	case "s":
		return dollar
	}
	if quote == '"' {
		return e.double
	}
	return e.single
}

// operand reads a name, with any members, calls and indexes.
func (e *expression) operand() string {
	start, depth := e.at, 0
	for ; e.at < len(e.text); e.at++ {
		switch c := e.text[e.at]; {
		case c == '(' || c == '[':
			depth++
		case depth > 0:
			if c == ')' || c == ']' {
				depth--
			}
		case c == '.' && e.joins == dot, strings.IndexByte(" \t\r\n+,;:)]}\"'`&|<", c) >= 0:
			return e.text[start:e.at]
		}
	}
	return e.text[start:]
}
