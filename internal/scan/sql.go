package scan

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// hole stands for a value that is put into a string at run time.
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

// findSQL finds statements that take in a value by concatenation, interpolation or formatting.
func findSQL(file, text string) (found []match) {
	extension := strings.ToLower(path.Ext(file))
	if slices.Contains(proseFiles, extension) {
		return nil
	}
	for at := 0; ; {
		i := strings.IndexAny(text[at:], "\"'`")
		if i < 0 {
			return found
		}
		at += i
		if !sqlOpening.MatchString(text[at:min(len(text), at+128)]) || inComment(extension, text[lineStart(text, at, 256):at]) {
			at++
			continue
		}
		e := expression{language: languageOf(extension), text: text[:min(len(text), at+reach)], at: at}
		shape := e.read()
		// After a dollar sign, a value numbers a parameter.
		if strings.Contains(strings.ReplaceAll(shape, "$"+hole, ""), hole) && sqlStatement.MatchString(shape) {
			found = append(found, match{span{at, e.at}, RuleSQL})
		}
		at = max(at+1, e.at)
	}
}
