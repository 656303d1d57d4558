package scan

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	formatCall   = regexp.MustCompile(`(?i)(printf|format!?)\(\s*(?:[&\w.()]+,\s*){0,2}$`)
	formatMethod = regexp.MustCompile(`^(?:\s*\))?\s*(?:(\.format\()|\.formatted\(|%\s*[(\[{]|(%)\s*[\w@])`)

	// In both, a group holds the name or the number of the argument.
	percentField = regexp.MustCompile(`%%|%(?:\((\w+)\)|\[(\d+)\]|(\d+)\$)?[-+#0-9.]*l{0,2}[a-zA-Z]`)
	braceField   = regexp.MustCompile(`\{\{|\{(\w*)(?:[.\[!:][^{}\x01]*)?\}`)

	numberField   = regexp.MustCompile(`^%.*[diuftxX]$|:.*[df]\}$`)
	namedArgument = regexp.MustCompile(`^["']?(\w+)["']?\s*[=:]\s*([^=:](?s:.*))`)
)

// format marks the fields of a string that is formatted. before is what precedes the expression.
func (e *expression) format(before, made string) string {
	rest, fields := e.text[e.at:], percentField
	var list []string
	if m := formatMethod.FindStringSubmatch(rest); m != nil {
		if m[1] != "" {
			fields = braceField
		}
		if m[2] != "" { // one argument, without brackets
			lone := expression{language: e.language, text: rest, at: len(m[0]) - 1}
			list = []string{lone.operand()}
		} else {
			list = arguments(rest[len(m[0]):])
		}
	} else if m := formatCall.FindStringSubmatch(before); m != nil {
		// Java's format takes %s, and C#'s takes {0}.
		if m[1] == "format!" || strings.EqualFold(m[1], "format") && !strings.Contains(made, "%s") {
			fields = braceField
		}
		list = arguments(rest)[1:]
	} else {
		return made
	}

	named := map[string]string{}
	for _, argument := range list {
		if m := namedArgument.FindStringSubmatch(argument); m != nil {
			named[m[1]] = m[2]
		}
	}
	next := 0
	return fields.ReplaceAllStringFunc(made, func(field string) string {
		if field == "%%" || field == "{{" {
			return field[:1]
		}
		name := strings.Join(fields.FindStringSubmatch(field)[1:], "")
		if n, err := strconv.Atoi(name); err == nil {
			if next = n; fields == percentField { // which counts from 1
				next--
			}
		} else if value, ok := named[name]; ok {
			return e.field(field, value)
		} else if name != "" {
			return e.field(field, name)
		}
		argument := field
		if next >= 0 && next < len(list) {
			argument = list[next]
		}
		next++
		return e.field(field, argument)
	})
}

// field leaves no mark where the field can only print a number or a truth value.
func (e *expression) field(field, argument string) string {
	if numberField.MatchString(field) {
		return "0"
	}
	return e.mark(argument)
}

// arguments splits a list at its commas, up to the bracket that closes it.
func arguments(text string) (list []string) {
	start, depth, quote := 0, 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			if depth--; depth < 0 {
				return append(list, strings.TrimSpace(text[start:i]))
			}
		case c == ',' && depth == 0:
			list, start = append(list, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(list, strings.TrimSpace(text[start:]))
}
