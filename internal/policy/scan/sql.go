package scan

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// hole stands for an operand: whatever is put into a string at run time.
const hole = "\x01"

var (
	sqlOpening = regexp.MustCompile(`^(?:"""|'''|["'` + "`" + `])(?:[\s(]|\\n)*(?i:select|insert|replace|merge|update|delete|with|drop|alter|create|truncate|where|and|or|order)\b`)

	// In capitals, little more than the keywords is needed. Otherwise a string
	// must have something that a sentence such as "Select a file from " lacks.
	sqlStatement = regexp.MustCompile(`(?s)^[\s(]*(?:` + strings.Join([]string{
		`(?:SELECT|WITH)\s.*\bFROM\s`,
		`(?:DELETE\s+FROM|(?:INSERT|REPLACE|MERGE)(?:\s+[A-Z]+){0,2}\s+INTO|(?:DROP|ALTER|CREATE|TRUNCATE)\s+(?:TABLE|DATABASE|SCHEMA|USER)|ORDER\s+BY)\s`,
		`UPDATE\s+\S+\s+(?:\w+\s+)?SET\s`,
		`(?:WHERE|AND|OR)\s+\(?[\w.\x01]+(?:\s*[=<>!]|\s+(?:I?LIKE|IN)\b)`,
		`(?i:select\s+(?:distinct\s+)?(?:\*|\w+\(\S*\)|[\w.*]+(?:\s*,\s*[\w.*]+)+)\s+from\s)`,
		`(?i:(?:select\s.+\s|delete\s+)from\s+\S+\s+(?:\w+\s+)?(?:where\s+\S+?(?:\s*[=<>!]|\s+(?:like|in)\b)|(?:\w+\s+)?join\s.+\son\s|order\s+by\s))`,
		`(?i:insert\s+into\s+[^\s(]+\s*(?:\([^)]*\)\s*)?(?:values\s*[(\x01]|select\s))`,
		`(?i:update\s+\S+\s+set\s+\S+\s*=)`,
		`(?i:(?:where|and|or)\s+[\w.]+\s*(?:=|like)\s*'%?\x01)`,
		`drop\s+table\s+(?:if\s+exists\s+)?\x01;?$`,
	}, "|") + `)`)

	hashComments = strings.Fields(".py .rb .sh .bash .pl .pm .php .ps1 .r .ex .exs .yaml .yml .toml")
	dashComments = strings.Fields(".lua .sql .hs")
	proseFiles   = []string{".md", ".markdown", ".rst", ".adoc", ".txt"}
)

// inComment reports whether a line that starts so is a comment that is still open.
func inComment(extension, start string) bool {
	start = strings.TrimSpace(start)
	if strings.HasPrefix(start, "/*") || start == "*" || strings.HasPrefix(start, "* ") {
		return !strings.Contains(start, "*/")
	}
	return strings.HasPrefix(start, "//") || strings.HasPrefix(start, "#") && slices.Contains(hashComments, extension) ||
		strings.HasPrefix(start, "--") && slices.Contains(dashComments, extension)
}

// query is a statement that takes in values by concatenation, interpolation or formatting.
type query struct {
	span
	// shape is its text, with a hole for each operand.
	shape string
	// values are the operands that could be an injection, as the source spells them.
	values []string
}

// findSQL finds the queries that start in a part of a text.
func findSQL(file, text string, part span) (found []query) {
	extension := strings.ToLower(path.Ext(file))
	if slices.Contains(proseFiles, extension) {
		return nil
	}
	inTest := testfile.Is(file)
	// It starts early, so as not to take the middle of a query for a start.
	for at := max(0, part.start-reach); at < part.end; {
		i := strings.IndexAny(text[at:part.end], "\"'`")
		if i < 0 {
			break
		}
		at += i
		if !sqlOpening.MatchString(text[at:min(len(text), at+128)]) || inComment(extension, text[lineStart(text, at, 256):at]) {
			at++
			continue
		}
		e := expression{language: languageOf(extension), text: text[:min(len(text), at+reach)], at: at}
		shape, operands := e.read()
		if at >= part.start && len(operands) > 0 && sqlStatement.MatchString(shape) {
			if values := valuesOf(shape, operands, text[max(0, at-lookBehind):at], inTest); len(values) > 0 {
				found = append(found, query{span{at, e.at}, shape, values})
			}
		}
		at = max(at+1, e.at)
	}
	return found
}
