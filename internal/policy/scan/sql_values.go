package scan

import (
	"regexp"
	"slices"
	"strings"
)

// lookBehind is how far before a query an assignment to one of its operands is seen.
const lookBehind = 2048

// place is what an operand stands for in a statement.
type place int

const (
	// asName is a table, a column or a clause, for which no parameter can stand.
	asName place = iota
	asValue
	inQuotes
)

var (
	beforeValue = regexp.MustCompile(`(?i)(?:[=<>]|\b(?:i?like|glob|regexp|between|limit|offset)\s|\bbetween\s+\S+\s+and\s|\blimit\s+\S+\s*,)(?:[\s(]|\w+\()*$`)
	beforeText  = regexp.MustCompile(`(?i)(?:[=<>]|\bi?like\s)\s*"[^"\s]*$`)
	beforeList  = regexp.MustCompile(`(?i)\b(?:in|values)\s*(?:\((?:[^()]|\([^()]*\))*\)\s*,\s*)*(?:\((?:[^()]|\([^()]*\))*(?:\([^()]*)?)?$`)
	beforeName  = regexp.MustCompile(`(?i)\b(?:from|join|into|update|table|exists|as)\s+'$`)
	subquery    = regexp.MustCompile(`(?i)\bselect\s`)

	// fromRequest matches the usual ways to read an HTTP request.
	fromRequest = regexp.MustCompile(`\b(?:req|request|ctx|Request)\.(?:query|params|body|args|form|values|json|cookies|headers|GET|POST|Query|Form)(?:\b|_)|` +
		`\$_(?:GET|POST|REQUEST|COOKIE)\b|\$request->|\bparams\[:|\.(?:getParameter|getHeader|(?:Post)?FormValue|PathValue|URL\.Query|QueryParam|PostForm)\(|\bc\.(?:Query|Param)\(`)
	constant = regexp.MustCompile(`^(?:\w+(?:\.|::))*[A-Z0-9_]{2,}$|^\d$|^"[^"$#{]*"$|^'[^']*'$`)
	number   = regexp.MustCompile(`^(?:int|float|len|Number|parseInt|parseFloat|intval|strconv\.(?:Itoa|Format[IUFB]\w+)|Integer\.parseInt|Long\.parseLong)\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)$|^\(int\)\s*[^\s.]+$|^\S+\.(?:to_i|length)$`)
	quoted   = regexp.MustCompile(`^(?:[\w.$>-]*(?:(?:\.|->)(?:escape|parameter(?:ize)?)|(?i:quote(?:_?literal)?))\((?:[^()]|\([^()]*\))*\)|[\w.:]*quoted_\w+)$`)
	// fragment matches a name which says that it holds SQL.
	fragment = regexp.MustCompile(`^[\w.$]*(?i:sql|clause|subquery)\w*(?:\(|$)`)
	// parameters matches a list of parameters by its name, or by what it is made of.
	parameters = regexp.MustCompile("(?i:place_?holder|q(?:uestion)?_?marks)|[\"'`][(, ]*(?:(?:\\?|%s)[?, )]*[\"'`]|\\$(?:%d|\\$?\\{|[\"']))")
	plainName  = regexp.MustCompile(`^(?:strings\.Join\(|["'][, ]+["']\.join\(|implode\(["'][, ]+["'],\s*)?(\$?\w+)(?:$|\)$|, *"[, ]+"\)$|\.join\([^()]*\)$)`)
)

// valuesOf picks the operands that stand where a parameter could, and those that
// come from a request, wherever they stand. source is what precedes the query.
// A test makes its own values, so there only a request's count.
func valuesOf(shape string, operands []string, source string, inTest bool) (values []string) {
	var open, comment bool
	for i := range len(shape) {
		switch c := shape[i]; {
		case c == hole[0]:
			where := placeOf(shape[max(0, i-512):i], shape[i+1:], open)
			if injects(operands[0], where, assignments(source, operands[0]), inTest) {
				values = append(values, unspaced(operands[0]))
			}
			operands = operands[1:]
		case comment: // in which an apostrophe opens nothing
			comment = c != '\n'
		case c == '\'':
			open = !open
		case !open:
			comment = strings.HasPrefix(shape[i:], "--")
		}
	}
	return values
}

func placeOf(before, after string, open bool) place {
	switch list := beforeList.FindString(before); {
	case beforeName.MatchString(before):
		return asName
	case strings.HasPrefix(after, ".") && !open, strings.HasPrefix(after, `".`):
		return asName // a table's, before a column's
	case open, beforeText.MatchString(before):
		return inQuotes
	case strings.HasSuffix(before, "$"), strings.HasSuffix(before, ":"), strings.HasSuffix(before, "@"):
		return asName // a parameter's
	case beforeValue.MatchString(before), list != "" && !subquery.MatchString(list):
		return asValue
	}
	return asName
}

func injects(operand string, where place, assigned []string, inTest bool) bool {
	harmless := func(s string) bool {
		return number.MatchString(s) || where != inQuotes && (quoted.MatchString(s) || parameters.MatchString(s))
	}
	requested := func(s string) bool { return fromRequest.MatchString(s) && !harmless(s) }
	switch {
	case constant.MatchString(operand) || harmless(operand):
		return false
	case requested(operand) || slices.ContainsFunc(assigned, requested):
		return true
	case inTest || where == asName || where != inQuotes && fragment.MatchString(operand):
		return false
	}
	return !slices.ContainsFunc(assigned, harmless)
}

var assignment = regexp.MustCompile(`^(?:\[\w*\])?(?:\s*(?::=|[+.]?=)\s*([^=>\s].*)|\.(?:push|append|add)\((.*))`)

// assignments returns what the source gives to an operand that is a variable, or a joined list.
func assignments(source, operand string) (assigned []string) {
	m := plainName.FindStringSubmatch(operand)
	if m == nil {
		return nil
	}
	for {
		head, rest, found := strings.Cut(source, m[1])
		if !found {
			return assigned
		}
		if a := assignment.FindStringSubmatch(rest); a != nil && (head == "" || strings.ContainsAny(head[len(head)-1:], " \t\n;({")) {
			assigned = append(assigned, strings.TrimRight(a[1]+a[2], "; \r"))
		}
		source = rest
	}
}

// unspaced is the same for two spellings that only a formatter would tell apart.
func unspaced(s string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(s, `"`, "'")), "")
}
